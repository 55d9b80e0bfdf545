"""The commands that change one field of a unit or of the army's settings, and that add and remove a unit's rows."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from pydantic import ValidationError

from armybuilder.armies.editor import ArmyEditor, DocumentChange, RowIds
from armybuilder.armies.missing_entries import usable_design
from armybuilder.builder.row_ids import row_ids_of
from armybuilder.builder.services.commands import Done
from armybuilder.core.errors import Refused
from armybuilder.editions.offering import offer_for
from armybuilder.games.fields import NOT_ON_OFFER, DocumentT, Entered, Field, TextField, offered
from armybuilder.models import Unit
from rules.engine.books import INVENTION_KEY, needed_for
from rules.engine.documents import UnitDesign
from rules.engine.messages import Message, Text, all_of
from rules.engine.refusals import first_refusal
from rules.engine.roster import Card


class TextHasChanged(Refused):
    """Somebody has changed the text since this player began to type."""

    def __init__(self, stored: str) -> None:
        super().__init__(Message("This was changed elsewhere while you typed. Which shall Muster keep?"))
        self.stored = stored


@dataclass(frozen=True)
class Edit:
    field: str
    entered: Entered
    started_from: str = ""  # the text that its box held before
    run: str = ""  # the edits of one run of typing are one step to undo
    rows: str = ""  # for a field of a row: its list, and its id
    row: str = ""


def set_setting(editor: ArmyEditor, edit: Edit) -> Done:
    settings = editor.game.settings_model.model_validate(editor.army.document)
    field = offered(edit.field, editor.game.settings_fields(editor.catalogue))
    changed = _edited(settings, field, edit)
    if changed != settings:
        change = editor.set_document(editor.army, changed.model_dump(mode="json"))
        _record(editor, Message("setting %(field)s for the army", field=field.label), change, edit.run)
    return Done()


def set_unit_field(editor: ArmyEditor, unit_id: int, edit: Edit) -> Done:
    unit = editor.unit(unit_id)
    _take_in_invention(editor, edit.entered)
    design = _design_of(editor, unit)
    if edit.rows:
        label = offered(edit.rows, editor.game.row_lists).label
        changed = _with_row_edited(editor, unit, design, edit)
    else:
        field = offered(edit.field, editor.game.unit_fields(editor.catalogue, unit.remembered))
        label = field.label
        changed = _edited(design, field, edit)
    if changed != design:
        before = editor.card(unit)
        change = _store(editor, unit, changed)
        is_a_choice = edit.entered.key and not edit.entered.text
        step_label = (is_a_choice and _gear_change(before, editor.card(unit))) or _changing(label, before)
        _record(editor, step_label, change, edit.run)
    return Done()


def add_row(editor: ArmyEditor, unit_id: int, field: str, row_id: str) -> Done:
    """The page chooses the id, so that what is typed in the new row can be queued before the reply."""
    unit = editor.unit(unit_id)
    design = _design_of(editor, unit)
    row_list = offered(field, editor.game.row_lists)
    ids = row_ids_of(editor.game, unit.document, unit.row_ids)
    if row_id not in ids[field]:
        ids[field].append(row_id)
        with _refusing_invalid():
            changed = design.changed(**{field: [*getattr(design, field), row_list.blank]})
        editor.record_step(_changing(row_list.label, editor.card(unit)), [_store(editor, unit, changed, ids)])
    return Done()


def remove_row(editor: ArmyEditor, unit_id: int, field: str, row_id: str) -> Done:
    unit = editor.unit(unit_id)
    design = _design_of(editor, unit)
    row_list = offered(field, editor.game.row_lists)
    ids = row_ids_of(editor.game, unit.document, unit.row_ids)
    if row_id in ids[field]:
        kept = [row for row, other_id in zip(getattr(design, field), ids[field], strict=True) if other_id != row_id]
        ids[field].remove(row_id)
        with _refusing_invalid():
            changed = design.changed(**{field: kept})
        editor.record_step(_changing(row_list.label, editor.card(unit)), [_store(editor, unit, changed, ids)])
    return Done()


def _take_in_invention(editor: ArmyEditor, entered: Entered) -> None:
    """If the control is an invention's, the army gets its own copy of that."""
    key = INVENTION_KEY.search(entered.key)
    if key and entered.on:
        offer = offer_for(editor.author, editor.game, editor.revision, editor.price())
        editor.take_in(needed_for([key[0]], offer.rules.inventions))


def _design_of(editor: ArmyEditor, unit: Unit) -> UnitDesign:
    return usable_design(editor.game, unit.document, editor.catalogue)


@contextmanager
def _refusing_invalid() -> Iterator[None]:
    try:
        yield
    except ValidationError as invalid:
        raise Refused(first_refusal(invalid)) from None


def _edited(document: DocumentT, field: Field[DocumentT], edit: Edit) -> DocumentT:
    with _refusing_invalid():
        changed = field.set(document, edit.entered)
    if isinstance(field, TextField) and changed != document and not _began_with_what_is_stored(document, field, edit):
        raise TextHasChanged(field.read(document, edit.entered.key))
    return changed


def _began_with_what_is_stored(document: DocumentT, field: Field[DocumentT], edit: Edit) -> bool:
    """Text is tidied when it is stored, so the test is whether storing the old text would change anything."""
    with suppress(ValidationError, Refused):
        return field.set(document, replace(edit.entered, text=edit.started_from)) == document
    return False


def _with_row_edited(editor: ArmyEditor, unit: Unit, design: UnitDesign, edit: Edit) -> UnitDesign:
    ids = row_ids_of(editor.game, unit.document, unit.row_ids)[edit.rows]
    if edit.row not in ids:
        raise Refused(Message("The row that this was in has been removed."))
    field = offered(edit.field, editor.game.row_lists[edit.rows].fields)
    rows = list(getattr(design, edit.rows))
    place = ids.index(edit.row)
    rows[place] = _edited(rows[place], field, edit)
    return design.changed(**{edit.rows: rows})


def _store(editor: ArmyEditor, unit: Unit, design: UnitDesign, row_ids: RowIds | None = None) -> DocumentChange:
    for group, key in design.entries():
        if key not in getattr(editor.catalogue, group):
            raise Refused(NOT_ON_OFFER)
    return editor.set_document(unit, design.model_dump(mode="json"), row_ids)


def _record(editor: ArmyEditor, label: Text, change: DocumentChange, run: str) -> None:
    if run:
        editor.record_typing(label, change, run)
    else:
        editor.record_step(label, [change])


def _changing(field: Text, card: Card) -> Text:
    return Message("setting %(field)s for %(unit)s", field=field, unit=card.name)


def _gear_change(before: Card, after: Card) -> Text:
    """Empty if the unit's gear is as it was."""
    gained = [gear for gear in after.gear if gear not in before.gear]
    lost = [gear for gear in before.gear if gear not in after.gear]
    if gained:
        return Message("choosing %(gear)s for %(unit)s", gear=all_of(gained), unit=before.name)
    if lost:
        return Message("taking %(gear)s off %(unit)s", gear=all_of(lost), unit=before.name)
    return ""
