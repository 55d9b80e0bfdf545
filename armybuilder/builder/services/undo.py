"""Undo and redo. Each player takes back their own steps, and only the fields that those steps changed."""

from collections.abc import Mapping
from datetime import datetime
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from pydantic import ValidationError

from armybuilder.armies.editor import ArmyEditor, DocumentChange, InventionChange, RowIds, document_of, made_by
from armybuilder.armies.entry_uses import uses_of
from armybuilder.armies.following_packs import with_todays_copy
from armybuilder.builder.reversing import ChangedSince, Path, Version, check_unchanged, reversed_in
from armybuilder.builder.row_ids import row_ids_of
from armybuilder.builder.services.commands import Done
from armybuilder.core.errors import Refused
from armybuilder.editions.uses import is_in_use
from armybuilder.models import Army, Owner, Step, Unit
from rules.engine.documents import Document
from rules.engine.messages import Message, Text, joined, text_of
from rules.engine.text import fold

NOT_THE_STEP_SHOWN = Message("You have made another change since, in another tab. Nothing was done, so look again.")


class NextSteps(NamedTuple):
    """What Undo and Redo would do."""

    undo: Step | None
    redo: Step | None


class Impossible(Exception):
    """The step can never be taken now, for the reason given."""


def next_steps(army: Army, author: Owner | None) -> NextSteps:
    steps = Step.objects.filter(made_by(author, army), army=army).defer("changes")
    return NextSteps(
        undo=steps.filter(undone=None).order_by("number").last(),
        redo=steps.exclude(undone=None).order_by("undone").last(),
    )


def undo(editor: ArmyEditor, shown: int | None) -> Done:
    """`shown` is the number of the step that the button named, if it named one."""
    step = _checked(next_steps(editor.army, editor.author).undo, shown, Message("You have nothing to undo."))
    try:
        _take(editor, step, backwards=True)
    except Impossible as reason:
        return _passed_over(step, Message("Cannot undo %(step)s.", step=step.label), reason)
    _set_undone(step, timezone.now())
    return Done(Message("Undid %(step)s.", step=step.label))


def redo(editor: ArmyEditor, shown: int | None) -> Done:
    step = _checked(next_steps(editor.army, editor.author).redo, shown, Message("You have nothing to redo."))
    try:
        _take(editor, step, backwards=False)
    except Impossible as reason:
        return _passed_over(step, Message("Cannot redo %(step)s.", step=step.label), reason)
    _set_undone(step, None)
    return Done(Message("Redid %(step)s.", step=step.label))


def _checked(step: Step | None, shown: int | None, if_none: Message) -> Step:
    if step is None:
        raise Refused(if_none)
    if shown not in (None, step.number):
        raise Refused(NOT_THE_STEP_SHOWN)
    return step


def _passed_over(step: Step, refusal: Message, reason: Impossible) -> Done:
    """The step leaves the history, or it would block every step behind it for good."""
    step.delete()
    way_on = Message("Nothing was changed, and that step is now passed over.")
    return Done(refusal=joined(" ", [refusal, text_of(reason), way_on]))


def _set_undone(step: Step, when: datetime | None) -> None:
    step.undone = when
    step.run = ""  # so that more typing starts a step of its own
    step.save(update_fields=["undone", "run"])


def _take(editor: ArmyEditor, step: Step, backwards: bool) -> None:
    """All of the step's changes, or none."""
    try:
        with transaction.atomic():
            for change in reversed(step.changes) if backwards else step.changes:
                if "swap" in change:
                    first, second = change["swap"]
                    _put_in_order(editor, *((second, first) if backwards else (first, second)))
                elif "invention" in change:
                    _reverse_invention(editor, change, backwards)
                else:
                    _reverse(editor, change if backwards else _mirrored(change))
    except Impossible:
        editor.read_inventions()
        raise
    finally:
        editor.read_units()


def _mirrored(change: DocumentChange) -> DocumentChange:
    """To redo a change is to undo its opposite."""
    return DocumentChange(
        unit=change["unit"],
        before=change["after"],
        after=change["before"],
        row_ids_before=change.get("row_ids_after", {}),
        row_ids_after=change.get("row_ids_before", {}),
    )


def _reverse_invention(editor: ArmyEditor, change: InventionChange, backwards: bool) -> None:
    key = change["invention"]
    left, wanted = (change["after"], change["before"]) if backwards else (change["before"], change["after"])
    if wanted is None and not editor.army.is_book:
        return  # an army keeps its copy, which does nothing while no unit has it
    now = editor.army.inventions.get(key)
    if now not in (left, wanted):
        name = (now or left or {}).get("name", "")
        raise Impossible(Message("Somebody has since changed this: %(field)s.", field=str(name)))
    if wanted is None:
        if now and is_in_use(editor.army, key, editor.rules.inventions):
            raise Impossible(Message("The invention is in use. You can retire it, under Inventions."))
        editor.set_inventions({key: None})
        return

    invention = editor.game.read_inventions({key: wanted})[key]
    others = (other for other_key, other in editor.rules.inventions.items() if other_key != key)
    has_a_namesake = fold(invention.name) in {fold(other.name) for other in others if type(other) is type(invention)}
    if editor.army.is_book and has_a_namesake and not invention.part_of:
        raise Impossible(Message("Another invention is now called %(name)s.", name=invention.name))
    editor.set_inventions({key: invention})


def _put_in_order(editor: ArmyEditor, first_id: int, second_id: int) -> None:
    first = _unit_even_if_removed(editor, first_id)
    second = _unit_even_if_removed(editor, second_id)
    if first.position < second.position:
        raise Impossible(Message("The order of the units has since been changed."))
    editor.swap(first, second)


def _unit_even_if_removed(editor: ArmyEditor, unit_id: int) -> Unit:
    return Unit.with_removed.get(army=editor.army, pk=unit_id)


def _reverse(editor: ArmyEditor, change: DocumentChange) -> None:
    target = _unit_even_if_removed(editor, change["unit"]) if change["unit"] else editor.army
    model: type[Document] = editor.game.unit_model if isinstance(target, Unit) else editor.game.settings_model

    def version(document: Mapping[str, object] | None, stored_ids: RowIds) -> Version | None:
        """Read through today's model, so that a step from before a field was added still matches."""
        if document is None:
            return None
        whole = model.model_validate(with_todays_copy(document, editor.army)).model_dump(mode="json")
        return Version(whole, row_ids_of(editor.game, whole, stored_ids) if isinstance(target, Unit) else {})

    now = version(document_of(target), target.row_ids if isinstance(target, Unit) else {})
    left = version(change["after"], change.get("row_ids_after", {}))
    wanted = version(change["before"], change.get("row_ids_before", {}))
    try:
        result = _result(editor, now, left, wanted)
        document = model.model_validate(result.document).model_dump(mode="json") if result else None
    except ChangedSince as changed:
        label = _label_at(editor, target, changed.path)
        raise Impossible(Message("Somebody has since changed this: %(field)s.", field=label)) from None
    except ValidationError:
        raise Impossible(Message("It does not fit with what has been changed since.")) from None

    if isinstance(target, Unit):
        editor.check_room_for(1 if target.removed else 0)
        _check_entries_exist(editor, document)
    editor.set_document(target, document, result.row_ids if result else None)


def _result(editor: ArmyEditor, now: Version | None, left: Version | None, wanted: Version | None) -> Version | None:
    """None stands for a unit that is not in the army."""
    slot_of = partial(editor.game.slot_of, catalogue=editor.catalogue)
    if left is None:
        if now is not None:
            raise Impossible(Message("The unit has since been brought back."))
        return wanted
    if now is None:
        raise Impossible(Message("The unit has since been removed."))
    if wanted is None:
        check_unchanged(now, left, slot_of)
        return None
    return reversed_in(now, left, wanted, slot_of)


def _label_at(editor: ArmyEditor, target: Army | Unit, path: Path) -> Text:
    """The label of the field that is nearest to this place in the document."""
    game = editor.game
    fields = (
        game.unit_fields(editor.catalogue, {}) if isinstance(target, Unit) else game.settings_fields(editor.catalogue)
    )
    labels = {name: field.label for name, field in fields.items()}
    labels |= {name: row_list.label for name, row_list in game.row_lists.items()}
    labels["rule_pack"] = Message("Rule pack")
    for name in (".".join(path[:2]), path[0]):
        if name in labels:
            return labels[name]
    return next((label for name, label in labels.items() if name.startswith(f"{path[0]}.")), Message("Design"))


def _check_entries_exist(editor: ArmyEditor, document: Mapping[str, object] | None) -> None:
    for group, key in uses_of(editor.army, document):
        if key not in getattr(editor.catalogue, group):
            raise Impossible(Message("It needs an entry that has since been deleted from the catalogue."))
