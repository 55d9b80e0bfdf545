"""What a game is given to make a unit's form, and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from armybuilder.games.controls import Box, Change, Note, Section, Stepper
from rules.engine.documents import MAX_COPIES, ArmyDocument, UnitDesign
from rules.engine.messages import Message, Text, plural
from rules.engine.packs import SettingsWithPack
from rules.engine.roster import Card

ArmyT_co = TypeVar("ArmyT_co", bound=ArmyDocument, covariant=True)
UnitT_co = TypeVar("UnitT_co", bound=UnitDesign, covariant=True)

SET_BY_PACK = Note(Message("The rule pack decides this."))

Remembered = Mapping[str, object]  # see Game.worth_remembering


class Invented(NamedTuple):
    """What the designer says of an invention that it offers."""

    mark: Text  # whose it is
    can_be_edited: bool


@dataclass(frozen=True)
class OpenUnit(Generic[ArmyT_co, UnitT_co]):
    army: ArmyT_co
    design: UnitT_co
    card: Card
    row_ids: Mapping[str, Sequence[str]]  # for each of the game's row lists
    remembered: Remembered
    place: tuple[str, int]  # its army's slug and its own id, for addresses
    inventions: Mapping[str, Invented]  # by key

    def change_of(self, unit_points: int) -> Change:
        """For a game that has no stands."""
        return Change(unit=unit_points, army=unit_points * self.design.copies)


@dataclass(frozen=True)
class UnitForm:
    """The builder adds the name, the notes and the icon, which every game's units have."""

    sections: list[Section]
    per_stand: int | None = None
    bill_template: str = "builder/bill.html"
    bill: object = None  # what the game's own bill template draws


def copies_stepper(card: Card) -> Stepper:
    rule = Message("How many units just like this one.")
    stepper = Stepper("copies", Message("Copies"), card.copies, lowest=1, highest=MAX_COPIES, rule=rule)
    return stepper.priced(lambda copies: Change(army=card.points * copies - card.total))


def in_copies(copies: int) -> Message:
    return plural("%(count)s copy", "%(count)s copies", copies)


def points_limit_box(army: SettingsWithPack, rule: Text = "") -> Box:
    """It shows the limit in force. The army's own is kept, and comes back when the pack goes."""
    label = Message("Points limit")
    box = Box("points_limit", label, army.limit_in_force, "number", placeholder=Message("No limit"), rule=rule)
    return box._replace(is_locked=True, note=SET_BY_PACK) if army.pack_sets_limit else box
