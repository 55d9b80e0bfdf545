"""From stored choices to a Roster."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from typing import Generic

from django.db.models import QuerySet
from typing_extensions import TypeVar

from armybuilder.armies.cached_cards import cached_cards
from armybuilder.armies.missing_entries import usable_design
from armybuilder.armies.rules_in_force import RulesInForce, rules_in_force
from armybuilder.core.errors import Gone
from armybuilder.games.game import AnyGame, ArmyT, CatalogueT, Game, UnitT
from armybuilder.games.registry import GAMES
from armybuilder.models import Army, Unit
from rules.catalogue import current_revision
from rules.engine.books import used_by
from rules.engine.documents import ArmyDocument, UnitDesign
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
    rules = rules_in_force(game, revision, army.inventions)
    priced_units = cached_cards(game, (unit.document for unit in units), army.document, rules)
    designs = [unit.design for unit in priced_units]
    design = game.army_model.model_validate(_whole_document(army, units, designs, rules))
    roster = game.roster(design, tuple(unit.card for unit in priced_units), rules.catalogue)
    return LoadedArmy(army, units, game, design, rules.catalogue, revision, roster)


def design_of(army: Army, units: Iterable[Unit]) -> ArmyDocument:
    """Its choices, unpriced."""
    game = GAMES[army.game]
    units = list(units)
    rules = rules_in_force(game, current_revision(), army.inventions)
    designs = [usable_design(game, unit.document, rules.catalogue) for unit in units]
    model: type[ArmyDocument] = game.army_model
    return model.model_validate(_whole_document(army, units, designs, rules))


def _whole_document(army: Army, units: list[Unit], designs: list[UnitDesign], rules: RulesInForce) -> dict[str, object]:
    """An army's row keeps the inventions that it no longer uses, for undo. They are no part of the army."""
    if army.is_book:
        designs = [_with_its_key(design, army, unit) for design, unit in zip(designs, units, strict=True)]
    inventions = rules.inventions if army.is_book else used_by(designs, rules.inventions)
    document = {**army.document, "units": designs}
    return {**document, "inventions": inventions} if inventions else document


def _with_its_key(troop_type: UnitDesign, book: Army, unit: Unit) -> UnitDesign:
    """One that came from a file or another book stores its key. Any other's comes from its row, which undo keeps."""
    if unit.document.get("key"):
        return troop_type
    return troop_type.model_copy(update={"key": sha256(f"{book.slug} {unit.pk}".encode()).hexdigest()[:10]})


def title_of(army: Army) -> Text:
    """Its name, without loading or checking anything else."""
    return army.document.get("name") or GAMES[army.game].settings_model.unnamed
