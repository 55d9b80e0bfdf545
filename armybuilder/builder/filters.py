"""Template tags that draw a part of the builder once, and keep it.

Nearly all of a unit's 200 controls, and of the page around them, are as they were before the click.
"""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Protocol

from django import template
from django.template import Context, Engine
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from armybuilder.games.controls import Rows

MOST_CACHED_PARTS = 4_096

Values = tuple[tuple[str, Hashable], ...]

register = template.Library()


class Part(Protocol):
    """A value that holds all that its partial shows."""

    @property
    def partial(self) -> str: ...

    def __hash__(self) -> int: ...


@register.filter
def drawn(parts: Iterable[Part]) -> SafeString:
    language = get_language()
    return mark_safe("".join([_drawn_part(part, language) for part in parts]))


@register.simple_tag
def cached_include(template_name: str, **values: Hashable) -> SafeString:
    """Like {% include ... with ... only %}."""
    return mark_safe(_cached(template_name, tuple(values.items()), get_language()))


def _drawn_part(part: Part, language: str) -> str:
    values = (("part", part),)
    if isinstance(part, Rows) and part.rows:  # these can run to megabytes, so only their cells are kept
        return _rendered(part.partial, values)
    return _cached(part.partial, values, language)


@lru_cache(maxsize=MOST_CACHED_PARTS)
def _cached(template_name: str, values: Values, language: str) -> str:
    """The language is an argument so that each has its own place in the cache."""
    return _rendered(template_name, values)


def _rendered(template_name: str, values: Values) -> str:
    # Numbers are not localised, since many stand in attributes. The `points` filter formats those that are read.
    return Engine.get_default().get_template(template_name).render(Context(dict(values), use_l10n=False))
