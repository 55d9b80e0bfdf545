"""Template filters for the builder's regions."""

from collections.abc import Hashable, Iterable
from functools import lru_cache

from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from armybuilder.games.regions import render_part

register = template.Library()


@register.filter
def words(name: str) -> str:
    return name.replace("_", " ")


@register.filter
def each_as(views: Iterable[Hashable], template_name: str) -> SafeString:
    """A part for each view. Most chips, lines and rows are the same as on the last click, and are drawn just once."""
    language = get_language()
    return mark_safe("".join([_part(template_name, view, language) for view in views]))


@lru_cache(maxsize=8_192)
def _part(template_name: str, view: Hashable, language: str) -> SafeString:
    return render_part(template_name, view=view)
