"""Gives an option of the designer what a tap on it would cost this stand, and any problem that it would make."""

from collections.abc import Iterable
from typing import TypeVar

from armybuilder.games.controls import Change, Note, Option, price_tag
from armybuilder.games.unit_form import Remembered
from rules.engine.legions.entries import Entry
from rules.engine.legions.options import OptionPricer, PriceChange
from rules.engine.legions.stand import Stand
from rules.engine.messages import Message, Text
from rules.engine.roster import Card

EntryT = TypeVar("EntryT", bound=Entry)

# A problem in one short line, by its code. The bill has it in full, with the way out.
BRIEFLY = {
    "stat-cap": Message("A stat is past its cap."),
    "category": Message("Heroes & Legends is for all characters, and only them."),
    "single-base": Message("A single stand needs a wider base."),
    "armour-slot": Message("A stand wears one of each kind of armour."),
    "barding-needs-mount": Message("Barding needs a mount."),
    "hands": Message("Needs more than two hands."),
    "phalanx-needs-spear": Message("A phalanx needs a spear or a pike."),
    "war-machine-light": Message("A war machine cannot be light troops."),
    "mage-not-character": Message("Only a character can be a mage."),
    "mana-cap": Message("That is more mana than its level holds."),
    "mage-realms": Message("A mage knows one or two realms of one plane."),
    "mage-equipment": Message("A mage cannot use this gear."),
    "item-bearer": Message("It could not carry all of its items."),
    "item-count": Message("A unit carries one banner and one staff."),
    "banned": Message("Brings something that is banned."),
    "mage-level": Message("Above the rule pack's highest level."),
    "stat-limit": Message("Takes a stat past the rule pack's limit."),
    "homebrew": Message("The rule pack allows no inventions."),
    "book": Message("The pack allows only what its book offers."),
    "unit-share": Message("Makes it too dear for the rule pack."),
}

NO_NOTE = Note()


class Designer:
    """One stand, open in the designer."""

    def __init__(self, stand: Stand, card: Card, remembered: Remembered, dearest: int | None = None) -> None:
        """`dearest` is the most that its army's rule pack lets one copy cost."""
        self.dearest = dearest
        self.stand = stand
        self.design = stand.design
        self.catalogue = stand.catalogue
        self.card = card
        self.remembered = remembered
        self.pricer = OptionPricer(stand)

    def priced(self, option: Option, **changes: object) -> Option:
        """`changes` are the design's fields after a tap: with the option, or without it if it is chosen already."""
        return self.with_price(option, self.pricer.price_change(**changes))

    def with_price(self, option: Option, change: PriceChange) -> Option:
        note = note_for(change, option.chosen)
        if not (note.text or option.chosen) and self._makes_it_too_dear(change):
            note = Note(BRIEFLY["unit-share"], "warning")
        if option.chosen and option.is_radio:  # no tap can take it off
            return option._replace(note=note)
        return option._replace(
            price=self.price_text(change, option.chosen),
            change=Change(change.per_stand, change.per_unit, change.per_unit * self.design.copies),
            note=note,
        )

    def _makes_it_too_dear(self, change: PriceChange) -> bool:
        return self.dearest is not None and self.card.points <= self.dearest < self.card.points + change.per_unit

    def price_text(self, change: PriceChange, chosen: bool = False) -> Text:
        """For each stand, unless it says otherwise."""
        if self.design.stands == 1:
            return price_tag(change.per_unit, chosen)
        if change.per_unit == change.per_stand * self.design.stands:
            return price_tag(change.per_stand, chosen)
        return Message("%(points)s a\u00a0unit", points=price_tag(change.per_unit, chosen))

    def for_each_stand(self, points: int) -> Change:
        for_the_unit = points * self.design.stands
        return Change(points, for_the_unit, for_the_unit * self.design.copies)

    def for_the_unit(self, points: int) -> Change:
        return Change(unit=points, army=points * self.design.copies)

    def problem_note(self, code: str) -> Note:
        """Empty, unless the unit has that problem."""
        has_it = any(problem.code == code for problem in self.card.problems)
        return Note(BRIEFLY[code], "problem") if has_it else Note()


def note_for(change: PriceChange, chosen: bool) -> Note:
    """What is chosen shows a problem that taking it off would ease, and anything else one that it would make."""
    if chosen and change.eased:
        return Note(BRIEFLY[change.eased[0]], "problem")
    if not chosen and change.breaches:
        return Note(BRIEFLY[next(iter(change.breaches))], "warning")
    return NO_NOTE


def entry_option(field: str, entry: Entry, chosen: bool, is_radio: bool = False) -> Option:
    return Option(
        field,
        entry.key,
        entry.name,
        chosen,
        entry.reminder,
        is_radio=is_radio,
        is_retired=entry.retired,
        former_names=entry.former_names,
    )


def on_offer(entries: Iterable[EntryT], held: Iterable[str | None]) -> list[EntryT]:
    """A retired entry stays on the menu of a unit that has it. Inventions come first, as there are few."""
    held_keys = set(held)
    offered = (entry for entry in entries if not entry.retired or entry.key in held_keys)
    return sorted(offered, key=lambda entry: not entry.invented)


def flipped(held: tuple[str, ...], key: str) -> tuple[str, ...]:
    """Without the key if it is held, and otherwise with it."""
    if key in held:
        return tuple(other for other in held if other != key)
    return (*held, key)
