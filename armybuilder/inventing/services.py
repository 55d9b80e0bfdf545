"""Keeping an invention in a book, and giving it to the unit that it was made for. Each function is one transaction."""

from dataclasses import dataclass
from hashlib import sha256

from django.db import transaction
from pydantic import ValidationError

from armybuilder.armies.editor import ArmyEditor, Change
from armybuilder.armies.loading import title_of
from armybuilder.armies.missing_entries import usable_design
from armybuilder.armies.services import create_army_once
from armybuilder.builder.row_ids import row_ids_of
from armybuilder.builder.services.commands import Done, apply_once
from armybuilder.core.errors import Gone, Refused
from armybuilder.editions.shelf import as_draft
from armybuilder.editions.updates import inventions_in
from armybuilder.editions.uses import is_in_use
from armybuilder.games.fields import Entered
from armybuilder.inventing.workshop import Workshop
from armybuilder.models import Army, Owner, Unit
from rules.engine.books import Inventions, inventions_of, needed_for, rekeyed
from rules.engine.documents import MAX_NAME, UnitDesign
from rules.engine.legions.design import Design, ListDesign
from rules.engine.legions.homebrew.documents import Invented, InventedArmour, InventedRealm
from rules.engine.messages import Message, Text
from rules.engine.refusals import first_refusal

_FIELDS = {"races": "race", "mounts": "mount", "weapons": "weapons", "traits": "traits", "items": "items"}  # by group


@dataclass(frozen=True)
class Work:
    """What a form has made."""

    key: str
    inventions: dict[str, Invented]  # that of `key`, and a realm's spells
    is_new: bool
    extra: str = ""  # the id of the unit's extra that it takes the place of

    @property
    def own(self) -> Invented:
        return self.inventions[self.key]

    @property
    def label(self) -> Text:
        if self.is_new:
            return Message("inventing %(invention)s", invention=self.own.name)
        return Message("editing %(invention)s", invention=self.own.name)


@transaction.atomic
def save(work: Work, workshop: Workshop, book: Army | None, author: Owner, command_id: str) -> Army:
    """Returns the book, which is a new one if none is given. The open army gets the invention at once."""
    army = workshop.army.army if workshop.army else None
    unit_id = workshop.unit.id if workshop.unit and work.is_new else None
    book = book or create_army_once(author, ListDesign(name=_name_for_a_first_book(army)), command_id)
    # A player who has had no answer can mend the form and send it again. That is another command, for the same key.
    command_id = sha256(f"{command_id} {work.inventions}".encode()).hexdigest()[:20]

    def keep(editor: ArmyEditor) -> Done:
        named = [key for invention in work.inventions.values() for _group, key in invention.references()]
        needed = {key: each for key, each in needed_for(named, workshop.on_offer).items() if key not in work.inventions}
        if book == army:  # what it was offered has its keys already
            editor.take_in(needed)
            return _store(editor, work, work.inventions, unit_id)
        new_keys = editor.borrow(needed)
        return _store(editor, work, {key: rekeyed(each, new_keys) for key, each in work.inventions.items()}, None)

    def take(editor: ArmyEditor) -> Done:
        needed = needed_for([work.key], inventions_in(as_draft(kept.loaded.army), editor.revision))
        in_use = inventions_of(editor.price().design)
        later = {key: each for key, each in needed.items() if key in work.inventions or key not in in_use}
        return _store(editor, work, later, unit_id)

    kept = apply_once(book, author, command_id, keep)
    if army and army != book:
        apply_once(army, author, command_id, take)
    return kept.loaded.army


def _name_for_a_first_book(army: Army | None) -> str:
    if army and army.document.get("name"):
        return str(Message("The book of %(army)s", army=title_of(army)))[:MAX_NAME]
    return str(Message("My army book"))


def _store(editor: ArmyEditor, work: Work, inventions: Inventions, unit_id: int | None) -> Done:
    changes: list[Change] = [*editor.set_inventions(inventions)]
    if unit_id:
        changes.append(_give(editor, editor.unit(unit_id), work))
    if changes:
        editor.record_step(work.label, changes)
    return Done()


def _give(editor: ArmyEditor, unit: Unit, work: Work) -> Change:
    """Just as a tap on its option would."""
    design = usable_design(editor.game, unit.document, editor.catalogue)
    fields = editor.game.unit_fields(editor.catalogue, unit.remembered)
    row_ids = row_ids_of(editor.game, unit.document, unit.row_ids)
    try:
        for field, key in _taps_that_choose(work, design):
            design = fields[field].set(design, Entered(key))
    except ValidationError as invalid:
        raise Refused(first_refusal(invalid)) from None

    assert isinstance(design, Design)
    if work.extra in row_ids["extras"]:
        kept = [extra for extra, row in zip(design.extras, row_ids["extras"], strict=True) if row != work.extra]
        row_ids["extras"].remove(work.extra)
        design = design.changed(extras=kept)
    return editor.set_document(unit, design.model_dump(mode="json"), row_ids)


def _taps_that_choose(work: Work, design: UnitDesign) -> list[tuple[str, str]]:
    """Each is a field of the designer, and an option's key."""
    assert isinstance(design, Design)
    own = work.own
    if isinstance(own, InventedArmour):
        return [(f"armour.{own.slot}", work.key)]
    if isinstance(own, InventedRealm):
        becoming_a_mage = [] if design.mage else [("mage.level", "1")]
        return [*becoming_a_mage, ("mage.realms", work.key)]
    return [(_FIELDS[own.GROUP], work.key)]


# Retiring and deleting


def remove(book: Army, key: str, author: Owner, command_id: str) -> Text:
    """One that is in use is retired, and never lost. Returns what was done."""

    def take_out(editor: ArmyEditor) -> Done:
        inventions = editor.rules.inventions
        if key not in inventions:
            return Done()
        name = inventions[key].name
        if is_in_use(book, key, inventions):
            _set_retired(editor, key, True, Message("retiring %(invention)s", invention=name))
            return Done(Message("%(invention)s is in use, so it is retired. What has it keeps it.", invention=name))
        with_its_parts = [other for other, each in inventions.items() if key in (other, each.part_of)]
        changes = editor.set_inventions(dict.fromkeys(with_its_parts))
        editor.record_step(Message("deleting %(invention)s", invention=name), changes)
        return Done(Message("Deleted %(invention)s. Undo, on the book's page, brings it back.", invention=name))

    return apply_once(book, author, command_id, take_out).done.notice


def bring_back(book: Army, key: str, author: Owner, command_id: str) -> None:
    def offer_again(editor: ArmyEditor) -> Done:
        if key not in editor.rules.inventions:
            raise Gone
        name = editor.rules.inventions[key].name
        _set_retired(editor, key, False, Message("offering %(invention)s again", invention=name))
        return Done()

    apply_once(book, author, command_id, offer_again)


def _set_retired(editor: ArmyEditor, key: str, retired: bool, label: Text) -> None:
    changes = editor.set_inventions({key: editor.rules.inventions[key].changed(retired=retired)})
    if changes:
        editor.record_step(label, changes)
