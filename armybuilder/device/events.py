"""What a device holds of the events that its owner plays in."""

from collections.abc import Iterator
from datetime import timedelta

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from armybuilder.device.entries import Entry, Group, version_of
from armybuilder.events.access import own_entrants
from armybuilder.events.overview import overview_of
from armybuilder.events.own_games import OwnGame
from armybuilder.models import Entrant

MOST_EVENTS = 3
HELD_AFTER_ITS_DATE = timedelta(days=60)  # a league goes on for weeks


def event_entries(request: HttpRequest) -> list[Entry]:
    entered = own_entrants(request).filter(event__date__gte=timezone.localdate() - HELD_AFTER_ITS_DATE)
    return [entry for entrant in entered.order_by("-pk")[:MOST_EVENTS] for entry in _entries_of(entrant)]


def _entries_of(entrant: Entrant) -> Iterator[Entry]:
    """Their game comes first. No army is held until the armies are revealed."""
    event = entrant.event
    for game in overview_of(event).games_of(entrant.slug)[:1]:
        own_game = OwnGame.of(game, entrant, event)
        armies = version_of([player.handed_in for player in game.players], event.rule_pack, event.points_limit)
        if own_game.is_playable:
            yield Entry(reverse("events:battle-setup", args=[entrant.slug, game.slug]), armies)
        for player in game.players:
            if player.army:
                yield Entry(reverse("events:roster", args=[event.share_token, player.slug]), armies)
    yield Entry(entrant.get_absolute_url(), event.revision, title=event.name, group=Group.EVENTS)
