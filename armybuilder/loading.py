"""From stored choices to a Roster."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, QuerySet
from django.http import Http404

from armybuilder.game import Game
from armybuilder.games import GAMES
from armybuilder.models import Army, EntryUse, Unit
from rules.catalogue import current_revision
from rules.roster import Roster


@dataclass(frozen=True)
class Loaded:
    """`units`, `design.units` and `roster.cards` run in step. The design and the catalogue are the game's own."""

    army: Army
    units: list[Unit]
    game: Game
    design: Any
    catalogue: Any
    revision: str
    roster: Roster

    def index_of(self, unit_id: int) -> int:
        for index, unit in enumerate(self.units):
            if unit.pk == unit_id:
                return index
        raise Http404


def load(army: Army) -> Loaded:
    # The catalogue is read last, so that it knows every entry that the units name.
    return priced(army, list(army.units.all()), current_revision())


def load_all(armies: QuerySet[Army]) -> list[Loaded]:
    found = list(armies.prefetch_related("units"))
    revision = current_revision()
    return [priced(army, list(army.units.all()), revision) for army in found]


def army_design(army: Army, units: Iterable[Unit]) -> Any:
    return GAMES[army.game].army.model_validate({**army.document, "units": [unit.document for unit in units]})


def priced(army: Army, units: list[Unit], revision: str) -> Loaded:
    game, design = GAMES[army.game], army_design(army, units)
    catalogue = game.catalogue(revision)
    return Loaded(army, units, game, design, catalogue, revision, game.price(design, catalogue))


def count_uses(group: str) -> dict[str, int]:
    return dict(EntryUse.objects.filter(group=group).values_list("key").annotate(Count("id")))
