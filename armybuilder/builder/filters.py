"""Template filters for the builder's regions."""

from collections.abc import Hashable, Iterable
from functools import lru_cache

from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from armybuilder.games.regions import render_part

MOST_CACHED_PARTS = 8_192

register = template.Library()


@register.filter
def words(field_name: str) -> str:
    return field_name.replace("_", " ")


@register.filter
def each_as(views: Iterable[Hashable], template_name: str) -> SafeString:
    """Renders the template once for each view."""
    language = get_language()
    return mark_safe("".join(_cached_part(template_name, view, language) for view in views))


# Most chips, bill lines and unit rows are as they were on the last click. Drawing them all afresh took a click in an
# army of 20 units from 25 ms to 40.
@lru_cache(maxsize=MOST_CACHED_PARTS)
def _cached_part(template_name: str, view: Hashable, language: str) -> SafeString:
    """The language is an argument so that each has its own place in the cache."""
    return render_part(template_name, view=view)
