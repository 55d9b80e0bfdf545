"""What a device holds for playing."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.urls import reverse

from armybuilder.device.entries import Entry, Fallback, Group, version_of
from armybuilder.games.game import Feature
from armybuilder.games.registry import GAMES
from armybuilder.models import Army, Battle

MOST_BATTLES = 10


def battle_entries(battles: QuerySet[Battle], held_armies: Sequence[Army], revision: str) -> list[Entry]:
    """`battles` are the visitor's, newest first, and `revision` is the catalogue's."""
    newest = list(battles.only("slug", "title", "taps")[:MOST_BATTLES])
    entries = [
        Entry(battle.get_absolute_url(), version_of(battle.taps), title=str(battle.heading), group=Group.BATTLES)
        for battle in newest
    ]
    slugs = [battle.slug for battle in newest]  # the page that starts a battle offers these too
    for army in held_armies:
        if Feature.PLAY in GAMES[army.game].features:
            entries.append(Entry(reverse("battles:new", args=[army.slug]), version_of(army.version, revision, slugs)))
    return entries


def battle_fallbacks() -> list[Fallback]:
    return []
