"""Legions of Battle in the registry: its armies, and its army lists."""

from collections.abc import Mapping
from typing import TypeVar

from armybuilder.games.fields import Fields, common_army_fields, flag_field, name_and_notes
from armybuilder.games.game import Feature, Game
from armybuilder.games.legions import army_file
from armybuilder.games.legions.designer import page
from armybuilder.games.legions.designer.fields import unit_fields
from armybuilder.games.legions.designer.offers import troop_type_fields
from armybuilder.games.regions import Region
from rules.catalogue import catalogue_at
from rules.engine.documents import Settings
from rules.engine.entry_rows import EntryRows, overlaid
from rules.engine.legions.army import TITLE, army_roster, price_unit
from rules.engine.legions.army_list import list_roster, price_troop_type
from rules.engine.legions.catalogue import Catalogue, book, book_rows, freeze
from rules.engine.legions.custom import entries_used_by
from rules.engine.legions.design import (
    MAX_TROOP_TYPES,
    ArmyDesign,
    ArmySettings,
    Design,
    ListDesign,
    ListSettings,
    TroopType,
)
from rules.engine.messages import Message, Text
from rules.engine.roster import Card, Roster

ArmyT = TypeVar("ArmyT", bound=ArmyDesign | ListDesign)
DesignT = TypeVar("DesignT", bound=Design)

EXAMPLE = Design(
    name="Dwarf Tuskers",
    race="dwarf",
    category="uncommon",
    mount="boar",
    stats={"attacks": 4},
    armour=("medium-armour", "shield"),
    weapons=("hand-weapon", "lance"),
    traits=("shock:2", "trample:1"),
)


class LegionsGame(Game[ArmyT, DesignT, Catalogue]):
    """What an army and an army list share: the catalogue, the file and the designer."""

    title = TITLE

    def catalogue(self, revision: str | None) -> Catalogue:
        return catalogue_at(revision)

    def from_file(self, document: dict[str, object], catalogue: Catalogue) -> tuple[dict[str, object], list[Text]]:
        return army_file.with_keys(document, catalogue)

    def to_file(self, army: ArmyT, catalogue: Catalogue) -> dict[str, object]:
        return army_file.with_names(army, catalogue)

    def entries_used(self, army: ArmyT, catalogue: Catalogue) -> EntryRows:
        return entries_used_by(army.units, catalogue)

    def catalogue_with(self, entries: EntryRows) -> Catalogue:
        return freeze(overlaid(book_rows(), entries))

    def blank_unit(self, army: ArmyT, category: str, catalogue: Catalogue) -> DesignT:
        """A new unit is of the race that the player used last, unless that is retired."""
        races = [*(design.race for design in reversed(army.units)), *catalogue.races]
        on_offer = [key for key in races if not catalogue.races[key].retired]
        kind = "character" if category == "heroes" else "multi"
        return self.unit_model.model_validate({"race": (on_offer or races)[0], "category": category, "kind": kind})

    def regions(self, army: ArmyT, index: int, roster: Roster, catalogue: Catalogue) -> list[Region]:
        return page.designer_regions(army, index, roster, catalogue)

    def form_context(self, unit: DesignT, catalogue: Catalogue) -> Mapping[str, object]:
        return page.form_context(unit, catalogue)


class LegionsArmy(LegionsGame[ArmyDesign, Design]):
    settings_model = ArmySettings
    unit_model = Design
    army_model = ArmyDesign
    templates = "games/legions"
    features = frozenset(Feature)

    def card(self, unit: Design, army: ArmyDesign, catalogue: Catalogue) -> Card:
        return price_unit(unit, army, catalogue)

    def roster(self, army: ArmyDesign, cards: tuple[Card, ...], catalogue: Catalogue) -> Roster:
        return army_roster(army, cards, catalogue)

    def example_card(self) -> Card:
        return price_unit(EXAMPLE, ArmySettings(), book())

    def settings_fields(self, catalogue: Catalogue) -> Fields[Settings]:
        return {**common_army_fields(), **_lift_caps()}

    def unit_fields(self, catalogue: Catalogue) -> Fields[Design]:
        return unit_fields(catalogue)


class LegionsList(LegionsGame[ListDesign, TroopType]):
    """An army list is kept, shared and undone just as an army is, with troop types for its units."""

    settings_model = ListSettings
    unit_model = TroopType
    army_model = ListDesign
    templates = "games/legions/book"
    features = frozenset({Feature.ODDS})
    most_units = MAX_TROOP_TYPES
    index_route = "books:index"
    noun = Message("list")
    unit_noun = Message("troop type")
    start_label = Message("New list")

    def card(self, unit: TroopType, army: ListDesign, catalogue: Catalogue) -> Card:
        return price_troop_type(unit, army, catalogue)

    def roster(self, army: ListDesign, cards: tuple[Card, ...], catalogue: Catalogue) -> Roster:
        return list_roster(army, cards, catalogue)

    def settings_fields(self, catalogue: Catalogue) -> Fields[Settings]:
        return {**name_and_notes(), **_lift_caps()}

    def unit_fields(self, catalogue: Catalogue) -> Fields[TroopType]:
        return troop_type_fields(catalogue)


def _lift_caps() -> Fields[Settings]:
    return {"lift_caps": flag_field("lift_caps", Message("the caps"))}


LEGIONS = LegionsArmy()
LEGIONS_LIST = LegionsList()
