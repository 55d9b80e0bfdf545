"""What a device holds for playing."""

from collections.abc import Sequence

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from armybuilder.battles.opponents import GAMES_WITH_PLAY, playable, sample_armies
from armybuilder.core.access import Seat, battles_of, existing_owner, own_armies
from armybuilder.device.entries import Entry, Fallback, Group, version_of
from armybuilder.models import Army

MOST_BATTLES = 10


def battle_entries(request: HttpRequest, held_armies: Sequence[Army], revision: str) -> list[Entry]:
    """`revision` is the catalogue's."""
    menu = [(army.key, str(army.name)) for army in playable(own_armies(request))]
    return [
        Entry(reverse("battles:words")),
        Entry(reverse("battles:blank")),
        *_unfinished_battles(request),
        *_for_starting([army for army in held_armies if army.game in GAMES_WITH_PLAY], revision, menu),
        Entry(
            reverse("battles:index"),
            version_of(battles_version(request), menu),
            title=_("All your battles"),
            group=Group.BATTLES,
        ),
    ]


def battles_version(request: HttpRequest) -> str:
    """For a page that lists them."""
    return version_of(list(battles_of(existing_owner(request)).values_list("pk", "tap_count")))


def _unfinished_battles(request: HttpRequest) -> list[Entry]:
    player = existing_owner(request)
    return [
        Entry(
            battle.get_absolute_url(),
            version_of(battle.tap_count),
            title=str(battle.heading_for(Seat.of(player, battle).side)),
            group=Group.BATTLES,
        )
        for battle in battles_of(player).filter(is_finished=False)[:MOST_BATTLES]
    ]


def _for_starting(armies: Sequence[Army], revision: str, menu: object) -> list[Entry]:
    entries = []
    for army in armies:
        entries.append(Entry(reverse("battles:new", args=[army.slug]), version_of(army.version, revision, menu)))
        entries.append(Entry(reverse("battles:side", args=[army.slug]), version_of(army.version, revision)))
    if armies:
        entries += [Entry(sample.side_address, revision) for sample in sample_armies()]
    return entries


def battle_fallbacks() -> list[Fallback]:
    """A battle that was begun on the phone has no copy. The blank page reads it from the phone's own store."""
    return [Fallback(r"^/battles/[0-9a-f]{12}/$", reverse("battles:blank"))]
