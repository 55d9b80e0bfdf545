"""What a game has to supply. registry.py holds one Game for each. docs/adding-a-game.md walks through it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, Generic, NamedTuple, TypeVar

from armybuilder.games.controls import Group
from armybuilder.games.fields import Fields, RowLists, common_settings_fields, points_limit_field
from armybuilder.games.quick_reference import QuickReference
from armybuilder.games.tables import Table
from armybuilder.games.unit_form import OpenUnit, Remembered, UnitForm
from rules.engine.books import Inventions, inventions_of
from rules.engine.documents import MAX_UNITS, ArmyDocument, Settings, UnitDesign
from rules.engine.entry_rows import EntryRows, FrozenEntry
from rules.engine.figures import LargestArmy, Stock, most_units_of, owned_for
from rules.engine.messages import Message, Text
from rules.engine.packs import RulePack, limit_sentence
from rules.engine.roster import Card, Roster

ArmyT = TypeVar("ArmyT", bound=ArmyDocument)
UnitT = TypeVar("UnitT", bound=UnitDesign)
CatalogueT = TypeVar("CatalogueT")  # None for a game that has no entries for an admin to edit


class Feature(StrEnum):
    """What only some games have."""

    BOOKS = "books"
    FINISH = "finish"
    INVENTING = "inventing"
    ODDS = "odds"
    PACK_RULES = "pack-rules"  # it follows the whole of a rule pack, and not just its points limit
    PLAY = "play"
    SPREADSHEET = "spreadsheet"


class BanGroup(NamedTuple):
    label: Text
    choices: list[tuple[str, Text]]  # what a pack's `banned` holds for each, and its label


class Game(ABC, Generic[ArmyT, UnitT, CatalogueT]):
    title: str
    settings_model: type[Settings]  # what an Army row's document holds
    unit_model: type[UnitT]  # what a Unit row's document holds
    army_model: type[ArmyT]  # the settings and the units together
    templates: str  # the folder of its first_step.html, which an empty army shows

    features: frozenset[Feature] = frozenset()
    most_units = MAX_UNITS
    is_list = False  # a book of troop types, and no army
    index_route = "armies:home"  # the page that lists a player's own

    row_lists: RowLists = {}
    stat_names: Mapping[str, Text] = {}  # by the short headings of its stat line

    start_label: Text = Message("New army")
    holds: Text = ""  # what Muster holds of a smaller game
    supply: Text = ""  # and what its player must supply
    # What the search for the largest army leaves out.
    search_bounds: Text = Message("Each unit is at its book's size, and a troop type makes at most 99 units.")
    first_figures: Text = Message("Begin with a whole unit that breaks no rule.")  # for figures that make no legal army

    @property
    def key(self) -> str:
        """Its name in the database and in army files."""
        return self.settings_model.game

    # Pricing

    @abstractmethod
    def catalogue(self, revision: str | None) -> CatalogueT:
        """The site's entries at this revision, or with None those that Muster ships."""

    @abstractmethod
    def card(self, unit: UnitT, army: ArmyT, catalogue: CatalogueT) -> Card:
        """Prices one unit. It must read only the army's settings, since cards are cached by those."""

    @abstractmethod
    def roster(self, army: ArmyT, cards: tuple[Card, ...], catalogue: CatalogueT) -> Roster:
        """Sets the cards against the army's limits."""

    def price(self, army: ArmyT, catalogue: CatalogueT) -> Roster:
        catalogue = self.with_inventions(catalogue, inventions_of(army))
        units = (self.unit_model.model_validate(unit) for unit in army.units)
        cards = tuple(self.card(unit, army, catalogue) for unit in units)
        return self.roster(army, cards, catalogue)

    def without_missing(self, unit: UnitT, catalogue: CatalogueT) -> UnitT:
        """The unit, less any entry that the catalogue does not have. For a game whose entries can be deleted."""
        return unit

    def entries_in_play(self, army: ArmyT, catalogue: CatalogueT) -> Sequence[tuple[str, FrozenEntry]]:
        """Each with its section. The army's players are told when an admin changes one."""
        return ()

    def needs_mending(self, army: ArmyT, roster: Roster) -> bool:
        """For a game that has Finish my army: whether its page would mend this army instead."""
        return False

    def example_card(self) -> Card | None:
        """A unit to show a newcomer."""
        return None

    # Inventions

    def read_inventions(self, stored: Mapping[str, object]) -> Inventions:
        return {}

    def with_inventions(self, catalogue: CatalogueT, inventions: Inventions) -> CatalogueT:
        return catalogue

    def keeping_custom(self, document: dict[str, object], catalogue: CatalogueT) -> dict[str, object]:
        """The file, with the custom entries that this site lacks turned into inventions."""
        return document

    # Rule packs

    def pack_sentences(self, pack: RulePack, catalogue: CatalogueT) -> list[Text]:
        """What the pack asks of an army of this game, in whole sentences."""
        return [limit_sentence(pack)]

    def bannable(self, catalogue: CatalogueT) -> list[BanGroup]:
        """What a pack can ban."""
        return []

    def pack_warnings(self, troop_type: UnitT, army: ArmyT, catalogue: CatalogueT) -> list[Text]:
        """How a unit of this troop type would break the army's pack. `catalogue` has its book's inventions."""
        return []

    # A player's figures

    def largest_army(
        self, troop_types: Sequence[UnitT], stock: Stock, army: ArmyT, catalogue: CatalogueT
    ) -> LargestArmy:
        """`troop_types` has a new unit of each, and `army` is empty, with no limit.

        This is every legal unit that the figures make. A game with rules for the whole army has to choose among them.
        """
        units = []
        for troop_type in troop_types:
            figures = owned_for(troop_type, stock)
            units += self.units_from(troop_type, figures.owned // figures.per_stand)
        return LargestArmy([unit for unit in units if not self.card(unit, army, catalogue).problems])

    def units_from(self, unit: UnitT, stands: int) -> list[UnitT]:
        """The units of its troop type that use the most of so many stands or models, within its book's limit."""
        filled = stands // unit.stand_count if unit.stand_count else 0
        return [unit.changed(copies=min(filled, most_units_of(unit)))] if filled else []

    # The army file

    def from_file(self, document: dict[str, object], catalogue: CatalogueT) -> tuple[dict[str, object], list[Text]]:
        """The file with keys in place of the names of entries, and a fault for each name that is unknown."""
        return document, []

    def to_file(self, army: ArmyT, catalogue: CatalogueT) -> dict[str, object]:
        return army.model_dump()

    # Snapshots

    def entries_used(self, army: ArmyT, catalogue: CatalogueT) -> EntryRows:
        """The entries that the army's roster depends on, as they stand."""
        return {}

    def catalogue_with(self, entries: EntryRows) -> CatalogueT:
        """What Muster ships, with a snapshot's `entries_used` laid over it."""
        return self.catalogue(None)

    # The builder

    def settings_fields(self, catalogue: CatalogueT) -> Fields[Settings]:
        return {**common_settings_fields(), **points_limit_field()}

    @abstractmethod
    def settings_controls(self, army: ArmyT, catalogue: CatalogueT) -> list[Group]:
        """Those beside the name, the notes, the emblem and the colour, which every game's armies have."""

    @abstractmethod
    def blank_unit(self, army: ArmyT, category: str, catalogue: CatalogueT) -> UnitT:
        """What adding to a category starts from."""

    @abstractmethod
    def unit_fields(self, catalogue: CatalogueT, remembered: Remembered) -> Fields[UnitT]:
        """How each control of the unit's form changes a unit."""

    @abstractmethod
    def unit_form(self, unit: OpenUnit[ArmyT, UnitT], catalogue: CatalogueT) -> UnitForm:
        """The unit's controls, each with what a tap on it would cost."""

    def worth_remembering(self, unit: UnitT) -> Remembered:
        """Choices that should come back when what they belong to is switched off and on. They are kept as JSON."""
        return {}

    def slot_of(self, field: str, key: str, catalogue: CatalogueT) -> str:
        """For a key in one of a unit's lists. Keys with the same slot replace each other, and are undone together."""
        return key

    # The reference

    def reference_tables(self, catalogue: CatalogueT) -> list[Table]:
        """A smaller game's one page of reference."""
        return []

    def quick_reference(self) -> QuickReference | None:
        """One page of reminders for the table, which an army can be printed with."""
        return None


# Code that serves every game hands a game only what it got from that same game, which no type can say.
AnyGame = Game[Any, Any, Any]
