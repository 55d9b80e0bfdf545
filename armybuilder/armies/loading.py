"""From stored choices to a Roster."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Generic

from django.db.models import QuerySet
from typing_extensions import TypeVar

from armybuilder.armies.cached_cards import cached_cards
from armybuilder.armies.missing_entries import usable_design
from armybuilder.core.errors import Gone
from armybuilder.games.game import AnyGame, ArmyT, CatalogueT, Game, UnitT
from armybuilder.games.registry import GAMES
from armybuilder.models import Army, Unit
from rules.catalogue import current_revision
from rules.engine.documents import ArmyDocument
from rules.engine.messages import Text
from rules.engine.roster import Roster

ARMIES_AT_A_TIME = 24

logger = logging.getLogger(__name__)

DesignT_co = TypeVar("DesignT_co", bound=ArmyDocument, covariant=True, default=ArmyDocument)
CatalogueT_co = TypeVar("CatalogueT_co", covariant=True, default=object)


@dataclass(frozen=True)
class LoadedArmy(Generic[DesignT_co, CatalogueT_co]):
    """A stored army, priced. `units`, `design.units` and `roster.cards` run in step."""

    army: Army
    units: list[Unit]
    game: AnyGame
    design: DesignT_co
    catalogue: CatalogueT_co
    revision: str
    roster: Roster

    def index_of(self, unit_id: int) -> int:
        for index, unit in enumerate(self.units):
            if unit.pk == unit_id:
                return index
        raise Gone


def load(army: Army) -> LoadedArmy:
    return load_as(GAMES[army.game], army)


def load_as(game: Game[ArmyT, UnitT, CatalogueT], army: Army) -> LoadedArmy[ArmyT, CatalogueT]:
    """For a feature that serves one game, and so can know the types of its design and its catalogue."""
    units = list(army.units.all())
    # The catalogue is read last, so that it knows every entry that the units name.
    return priced(game, army, units, current_revision())


def load_each(armies: QuerySet[Army]) -> Iterator[tuple[Army, LoadedArmy | None]]:
    """For a page that shows many. One that cannot be loaded is logged and gives None, so that it spoils no other."""
    revision = current_revision()
    for army in armies.prefetch_related("units").iterator(chunk_size=ARMIES_AT_A_TIME):
        try:
            loaded = priced(GAMES[army.game], army, list(army.units.all()), revision)
        except Exception:
            logger.exception("Army %s cannot be loaded.", army.pk)
            loaded = None
        yield army, loaded


def load_all(armies: QuerySet[Army]) -> list[LoadedArmy]:
    """Those that can be."""
    return [loaded for _army, loaded in load_each(armies) if loaded]


def priced(
    game: Game[ArmyT, UnitT, CatalogueT], army: Army, units: list[Unit], revision: str
) -> LoadedArmy[ArmyT, CatalogueT]:
    """Prices rows that the caller has read already."""
    priced_units = cached_cards(game, (unit.document for unit in units), army.document, revision)
    design = game.army_model.model_validate({**army.document, "units": [unit.design for unit in priced_units]})
    catalogue = game.catalogue(revision)
    roster = game.roster(design, tuple(unit.card for unit in priced_units), catalogue)
    return LoadedArmy(army, units, game, design, catalogue, revision, roster)


def design_of(army: Army, units: Iterable[Unit]) -> ArmyDocument:
    """Its choices, unpriced."""
    game = GAMES[army.game]
    catalogue = game.catalogue(current_revision())
    designs = [usable_design(game, unit.document, catalogue) for unit in units]
    model: type[ArmyDocument] = game.army_model
    return model.model_validate({**army.document, "units": designs})


def title_of(army: Army) -> Text:
    """Its name, without loading or checking anything else."""
    return army.document.get("name") or GAMES[army.game].settings_model.unnamed
