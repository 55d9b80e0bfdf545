"""What a newer edition, or its author's draft, would change in an army. One step then moves the army to it."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass
from hashlib import sha256

from armybuilder.armies.editor import ArmyEditor, Change
from armybuilder.armies.loading import LoadedArmy, design_of, priced
from armybuilder.armies.rules_in_force import rules_in_force
from armybuilder.editions.shelf import Book, Shelf, provenances_in, shelf_of
from armybuilder.games.registry import BOOKS
from armybuilder.models import Owner
from rules.engine.books import Invention, Inventions, TroopOrigin, inventions_of, needed_for, origin_of
from rules.engine.documents import UnitDesign
from rules.engine.messages import Message, Text
from rules.engine.roster import Roster


@dataclass(frozen=True)
class Update:
    book: Book
    before: LoadedArmy
    after: Roster
    units: Mapping[int, UnitDesign]  # by id, as they would be
    inventions: Inventions

    @property
    def key(self) -> str:
        """The page posts this, and the update is worked out again rather than trusted."""
        versions = (self.before.army.version, self.book.rows.pk, self.book.rows.version, self.book.provenance.edition)
        return sha256(repr(versions).encode()).hexdigest()[:16]

    @property
    def label(self) -> Text:
        number = self.book.provenance.edition
        if number:
            return Message("moving to edition %(number)s of %(book)s", number=number, book=self.book.title)
        return Message("taking the changes to %(book)s", book=self.book.title)

    def carry_out(self, editor: ArmyEditor) -> None:
        changes: list[Change] = [*editor.set_inventions(self.inventions)]
        for unit_id, design in self.units.items():
            changes.append(editor.set_document(editor.unit(unit_id), design.model_dump(mode="json")))
        editor.record_step(self.label, changes)


def updates_for(army: LoadedArmy, player: Owner | None) -> list[Update]:
    """One for each book on the player's shelf that the army is behind."""
    copies = list(provenances_in(army.design))
    if not copies:
        return []
    shelf = shelf_of(player, BOOKS[army.game.key].key)
    behind = {}
    one_of_each = {(held.book, held.list, held.starter, held.stamp): held for held in copies}
    for held in one_of_each.values():
        book = shelf.source_of(held)
        if book and book.rows != army.army and not (held.checked and held.stamp == book.provenance.stamp):
            behind[book.slug] = book
    updates = (_update(army, book, shelf) for book in behind.values())
    return [update for update in updates if update]


def origins_in(book: Book, revision: str) -> list[TroopOrigin]:
    """What a new unit of each of its troop types would keep."""
    game = BOOKS[book.rows.game]
    design = design_of(book.rows, book.rows.units.all())
    catalogue = rules_in_force(game, revision, book.rows.inventions).catalogue
    return [game.origin_for(troop_type, design, catalogue, book.provenance) for troop_type in design.units]


def inventions_in(book: Book, revision: str) -> Inventions:
    """As an army would keep its copies."""
    return rules_in_force(BOOKS[book.rows.game], revision, book.stored_inventions()).inventions


def _update(army: LoadedArmy, book: Book, shelf: Shelf) -> Update | None:
    origins = origins_in(book, army.revision)
    from_the_book = {
        unit.pk: (design, origin)
        for unit, design in zip(army.units, army.design.units, strict=True)
        if (origin := origin_of(design)) and shelf.source_of(origin) is book
    }
    later = {unit_id: _later_form(origin, origins) for unit_id, (_design, origin) in from_the_book.items()}
    inventions = _later_inventions(army, book, [origin for origin in later.values() if origin])

    moved_army = copy(army.army)
    moved_army.inventions = army.army.inventions | {key: invention.stored() for key, invention in inventions.items()}
    catalogue = rules_in_force(army.game, army.revision, moved_army.inventions).catalogue
    units = {}
    for unit_id, (design, origin) in from_the_book.items():
        new = later[unit_id]
        if new is None:
            units[unit_id] = design.changed(from_list=None)
        elif new.troop_type != origin.troop_type:
            units[unit_id] = BOOKS[army.game.key].moved(design, new, catalogue)
        elif new.checked and new != origin:  # a draft has no number to move it to
            units[unit_id] = design.changed(from_list=new)
    if not units and not inventions:
        return None

    rows = [copy(unit) for unit in army.units]
    for row in rows:
        if row.pk in units:
            row.document = units[row.pk].model_dump(mode="json")
    return Update(book, army, priced(army.game, moved_army, rows, army.revision).roster, units, inventions)


def _later_form(origin: TroopOrigin, origins: list[TroopOrigin]) -> TroopOrigin | None:
    """By its key, or else by its name. None if the book no longer has it."""
    troop_type = origin.troop_type
    same_key = [other for other in origins if other.troop_type.key == troop_type.key]
    same_name = [other for other in origins if other.troop_type.name == troop_type.name]
    return next(iter(same_key + same_name), None)


def _later_inventions(army: LoadedArmy, book: Book, origins: list[TroopOrigin]) -> dict[str, Invention]:
    """Those of the army's that differ in the book, and any that it would newly need. Another book's are left alone."""
    held = inventions_of(army.design)
    from_the_book = {key for key, own in held.items() if own.from_list and own.from_list.book == book.provenance.book}
    wanted = {*from_the_book, *(key for origin in origins for _group, key in origin.troop_type.entries())}
    return {
        key: invention
        for key, invention in needed_for(wanted, inventions_in(book, army.revision)).items()
        if key not in held or (key in from_the_book and _differs(held[key], invention, book))
    }


def _differs(held: Invention, invention: Invention, book: Book) -> bool:
    return held != invention if book.provenance.checked else not held.is_as(invention)
