"""From stored choices to a Roster."""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import Http404

from armybuilder.game import Game
from armybuilder.games import GAMES
from armybuilder.models import Army, EntryUse, Unit
from rules.catalogue import current_revision
from rules.documents import UnitDesign
from rules.roster import Card, Roster
from rules.usage import MOST_COUNTED

ARMIES_A_PAGE = 24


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


def load_page(armies: QuerySet[Army], number: str | None) -> tuple[list[Loaded], Page[Army]]:
    page = Paginator(armies, ARMIES_A_PAGE).get_page(number)
    return load_all(armies[max(page.start_index() - 1, 0) : page.end_index()]), page


def army_design(army: Army, units: Iterable[Unit]) -> Any:
    return GAMES[army.game].army.model_validate({**army.document, "units": [unit.document for unit in units]})


def priced(army: Army, units: list[Unit], revision: str) -> Loaded:
    game, settings = GAMES[army.game], json.dumps(army.document)
    pairs = [priced_unit(game, unit.document, settings, revision) for unit in units]
    design = game.army.model_validate({**army.document, "units": [design for design, _ in pairs]})
    roster = game.roster(design, tuple(card for _, card in pairs), catalogue := game.catalogue(revision))
    return Loaded(army, units, game, design, catalogue, revision, roster)


def priced_unit(game: Game, document: Any, settings: str, revision: str) -> tuple[UnitDesign, Card]:
    text = json.dumps(document)
    price = remembered if len(text) + len(settings) < 8_000 else remembered.__wrapped__
    return price(game, text, settings, revision)


@lru_cache(maxsize=4_096)
def remembered(game: Game, document: str, settings: str, revision: str) -> tuple[UnitDesign, Card]:
    """Its arguments are everything that a price depends on, so what it remembers can never be out of date."""
    design = game.unit.model_validate(json.loads(document))
    return design, game.card(design, game.settings.model_validate_json(settings), game.catalogue(revision))


def count_uses(group: str, keys: Collection[str]) -> int:
    return EntryUse.objects.filter(group=group, key__in=keys).values("key")[:MOST_COUNTED].count()
