"""Template filters for an event's pages, and tags for the pages whose views know nothing of events."""

from functools import lru_cache
from zoneinfo import ZoneInfo

from django import template
from django.template.loader import render_to_string
from django.utils.formats import number_format
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from armybuilder.core.filters import day_and_time
from armybuilder.events.listing import places_waiting_for, recent_events
from armybuilder.events.overview import Line
from armybuilder.games.registry import GAMES
from armybuilder.models import Entrant, Event
from rules.engine.events.documents import Scores, as_written

LINES_REMEMBERED = 2_048

register = template.Library()
register.simple_tag(recent_events)
register.simple_tag(places_waiting_for)


@register.filter
def score(number: float) -> str:
    """With thousands marks, and only the decimal places that it has. A half is written as a battle writes it."""
    sign = "−" if number < 0 else ""
    size = as_written(abs(number))
    if size % 1 != 0.5:
        return sign + number_format(size, force_grouping=True)
    whole = number_format(int(size), force_grouping=True) if size > 1 else ""
    return f"{sign}{whole}½"


@register.filter
def as_typed(number: float) -> str:
    return number_format(as_written(number))


@register.filter
def scoreline(scores: Scores) -> str:
    return " – ".join(map(score, scores))


@register.filter
def game_title(event: Event) -> str:
    return GAMES[event.game].title


@register.filter
def stated_deadline(event: Event) -> str:
    """In the event's own zone, which it names."""
    assert event.deadline is not None
    on_the_wall = event.deadline.astimezone(ZoneInfo(event.time_zone))
    return f"{day_and_time(on_the_wall)} ({event.time_zone.replace('_', ' ')})"


@register.filter
def standing_rows(standings: list[Line], own: Entrant | None) -> SafeString:
    """Each result sends every phone the whole table again, in which few lines have changed.

    Keeping each line's HTML takes a page of 128 players from 140 ms to 25.
    """
    language = get_language()
    own_slug = own.slug if own else ""
    rows = (
        ('<tr class="own">' if line.player.slug == own_slug else "<tr>") + _cells(line, language) + "</tr>"
        for line in standings
    )
    return mark_safe("".join(rows))


@lru_cache(LINES_REMEMBERED)
def _cells(line: Line, _language: str) -> SafeString:
    return render_to_string("events/parts/standing.html", {"line": line})
