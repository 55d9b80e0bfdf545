"""A visitor's events as a list shows them."""

from typing import NamedTuple

from django.http import HttpRequest

from armybuilder.events.access import organised_events, own_entrants
from armybuilder.models import Army, Entrant, Event

RECENT_EVENTS = 3


class Listed(NamedTuple):
    event: Event
    address: str
    player: str  # the visitor's name in it, or "" where they organise it


def events_of(request: HttpRequest, most: int | None = None) -> list[Listed]:
    """The latest date first. One who organises an event and plays in it has it twice."""
    entered = own_entrants(request).order_by("-event__date", "-pk")[:most]
    organised = organised_events(request).order_by("-date", "-pk")[:most]
    listed = [Listed(entrant.event, entrant.get_absolute_url(), entrant.name) for entrant in entered]
    listed += [Listed(event, event.get_absolute_url(), "") for event in organised]
    return sorted(listed, key=lambda each: each.event.date, reverse=True)[:most]


def recent_events(request: HttpRequest) -> list[Listed]:
    return events_of(request, RECENT_EVENTS)


def places_waiting_for(request: HttpRequest, army: Army) -> list[Entrant]:
    """For the army's own page, which then leads back to the event."""
    return list(own_entrants(request).filter(army=army).order_by("-pk")[:RECENT_EVENTS])
