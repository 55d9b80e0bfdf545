"""Legions of Battle in the registry: its armies, and its army books."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from armybuilder.games.book_game import BookGame, limit_field
from armybuilder.games.controls import Group, Option
from armybuilder.games.fields import Fields, common_settings_fields, flag_field, points_limit_field
from armybuilder.games.game import BanGroup, Feature, Game
from armybuilder.games.legions import army_file
from armybuilder.games.legions.designer.fields import ROW_LISTS, slot_of, unit_fields
from armybuilder.games.legions.designer.form import designer_form
from armybuilder.games.legions.designer.memory import worth_remembering
from armybuilder.games.legions.designer.offers import offer_fields
from armybuilder.games.legions.designer.profile import STAT_NAMES
from armybuilder.games.legions.designer.upgrades import upgrade_field
from armybuilder.games.legions.reference.quick import quick_reference
from armybuilder.games.quick_reference import QuickReference
from armybuilder.games.unit_form import SET_BY_PACK, OpenUnit, Remembered, UnitForm, points_limit_box
from rules.catalogue import catalogue_at
from rules.engine.books import Inventions, TroopOrigin
from rules.engine.documents import Settings, UnitDesign
from rules.engine.entry_rows import EntryRows, FrozenEntry, overlaid
from rules.engine.figures import LargestArmy, Stock
from rules.engine.legions.army import TITLE, army_roster, pack_warnings, price_unit
from rules.engine.legions.army_list import list_roster, moved, price_troop_type
from rules.engine.legions.bans import GROUPS, bannable_in
from rules.engine.legions.catalogue import Catalogue, book, book_rows, freeze
from rules.engine.legions.custom import entries_in_play, entries_used_by
from rules.engine.legions.design import (
    ArmyDesign,
    ArmySettings,
    Design,
    ListDesign,
    ListSettings,
    Origin,
    TroopType,
)
from rules.engine.legions.homebrew.documents import STORED
from rules.engine.legions.homebrew.overlay import with_inventions
from rules.engine.legions.missing import without_missing
from rules.engine.legions.pack_sentences import pack_sentences
from rules.engine.legions.planner.brief import needs_mending
from rules.engine.legions.planner.largest import largest_army
from rules.engine.messages import Message, Text
from rules.engine.packs import RulePack, pack_of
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
    """What an army and an army book share: the catalogue, the file and the designer."""

    title = TITLE
    row_lists = ROW_LISTS
    stat_names = STAT_NAMES

    def catalogue(self, revision: str | None) -> Catalogue:
        return catalogue_at(revision)

    def from_file(self, document: dict[str, object], catalogue: Catalogue) -> tuple[dict[str, object], list[Text]]:
        return army_file.with_keys(document, catalogue)

    def to_file(self, army: ArmyT, catalogue: Catalogue) -> dict[str, object]:
        return army_file.with_names(army, catalogue)

    def keeping_custom(self, document: dict[str, object], catalogue: Catalogue) -> dict[str, object]:
        return army_file.keeping_custom(document, catalogue)

    def read_inventions(self, stored: Mapping[str, object]) -> Inventions:
        return STORED.validate_python(stored)

    def with_inventions(self, catalogue: Catalogue, inventions: Inventions) -> Catalogue:
        return with_inventions(catalogue, STORED.validate_python(inventions))

    def without_missing(self, unit: DesignT, catalogue: Catalogue) -> DesignT:
        return without_missing(unit, catalogue)

    def entries_in_play(self, army: ArmyT, catalogue: Catalogue) -> Sequence[tuple[str, FrozenEntry]]:
        return entries_in_play(army.units, catalogue)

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

    def unit_form(self, unit: OpenUnit[ArmyT, DesignT], catalogue: Catalogue) -> UnitForm:
        return designer_form(unit, catalogue)

    def worth_remembering(self, unit: DesignT) -> Remembered:
        return worth_remembering(unit)

    def slot_of(self, field: str, key: str, catalogue: Catalogue) -> str:
        return slot_of(field, key, catalogue)


class LegionsArmy(LegionsGame[ArmyDesign, Design]):
    settings_model = ArmySettings
    unit_model = Design
    army_model = ArmyDesign
    templates = "games/legions"
    features = frozenset(Feature)
    search_bounds = Message(
        "Its units take the book's upgrades, but for mounts and scrolls, and follow no rule pack. "
        "The search tries mixes of up to three upgrades, and more of the dearest."
    )
    first_figures = Message("Begin with a whole unit of a Common troop type.")

    def card(self, unit: Design, army: ArmyDesign, catalogue: Catalogue) -> Card:
        return price_unit(unit, army, catalogue)

    def roster(self, army: ArmyDesign, cards: tuple[Card, ...], catalogue: Catalogue) -> Roster:
        return army_roster(army, cards, catalogue)

    def needs_mending(self, army: ArmyDesign, roster: Roster) -> bool:
        return needs_mending(army, roster)

    def largest_army(
        self, troop_types: Sequence[Design], stock: Stock, army: ArmyDesign, catalogue: Catalogue
    ) -> LargestArmy:
        return largest_army(troop_types, stock, army, catalogue)

    def pack_sentences(self, pack: RulePack, catalogue: Catalogue) -> list[Text]:
        return pack_sentences(pack, catalogue)

    def bannable(self, catalogue: Catalogue) -> list[BanGroup]:
        """Retired entries too, since an army can still have one."""
        return [
            BanGroup(label, [(each.ban, each.label) for each in bannable_in(group, catalogue)])
            for group, label in GROUPS.items()
        ]

    def pack_warnings(self, troop_type: Design, army: ArmyDesign, catalogue: Catalogue) -> list[Text]:
        return pack_warnings(troop_type, army, catalogue)

    def example_card(self) -> Card:
        return price_unit(EXAMPLE, ArmySettings(), book())

    def settings_fields(self, catalogue: Catalogue) -> Fields[Settings]:
        return {**common_settings_fields(), **points_limit_field(), **_lift_caps_field()}

    def settings_controls(self, army: ArmyDesign, catalogue: Catalogue) -> list[Group]:
        rule = Message("Four armoured stands cost about 700. With no limit, the shares are of the points spent.")
        return [Group([points_limit_box(army, rule)]), _house_rules(army)]

    def unit_fields(self, catalogue: Catalogue, remembered: Remembered) -> Fields[Design]:
        return {**unit_fields(catalogue, remembered), "upgrade": upgrade_field(catalogue)}

    def quick_reference(self) -> QuickReference:
        return quick_reference()


LEGIONS = LegionsArmy()


class LegionsList(LegionsGame[ListDesign, TroopType], BookGame[ListDesign, TroopType, Catalogue]):
    army_game = LEGIONS
    origin_model = Origin
    settings_model = ListSettings
    unit_model = TroopType
    army_model = ListDesign
    templates = "games/book"
    features = frozenset({Feature.ODDS, Feature.INVENTING})

    def card(self, unit: TroopType, army: ListDesign, catalogue: Catalogue) -> Card:
        return price_troop_type(unit, army, catalogue)

    def roster(self, army: ListDesign, cards: tuple[Card, ...], catalogue: Catalogue) -> Roster:
        return list_roster(army, cards, catalogue)

    def settings_fields(self, catalogue: Catalogue) -> Fields[Settings]:
        return {**common_settings_fields(), **_lift_caps_field()}

    def settings_controls(self, army: ListDesign, catalogue: Catalogue) -> list[Group]:
        return [_house_rules(army)]

    def unit_fields(self, catalogue: Catalogue, remembered: Remembered) -> Fields[TroopType]:
        return {**unit_fields(catalogue, remembered), **offer_fields(), **limit_field()}

    def moved(self, unit: UnitDesign, origin: TroopOrigin, catalogue: Catalogue) -> UnitDesign:
        return moved(Design.model_validate(unit), Origin.model_validate(origin), catalogue)


def _lift_caps_field() -> Fields[Settings]:
    return {"lift_caps": flag_field("lift_caps", Message("Lifted caps"))}


def _house_rules(army: ArmyDesign | ListDesign) -> Group:
    rule = Message(
        "Stats and bonuses can pass their caps. The book allows it and advises against it (p. 50), "
        "so the roster will say so."
    )
    option = Option("lift_caps", "", Message("Lift the caps"), army.caps_are_lifted, rule)
    if pack_of(army):
        option = option._replace(is_locked=True, note=SET_BY_PACK)
    return Group([option], Message("House rule"))


LEGIONS_LIST = LegionsList()
