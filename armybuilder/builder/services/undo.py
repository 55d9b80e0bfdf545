"""Undo and redo. A page names the step that its button showed, so a tab never undoes what it has not seen."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from armybuilder.armies.editor import ArmyEditor, document_of, editing
from armybuilder.armies.entry_uses import uses_of
from armybuilder.core.errors import Refused
from armybuilder.models import Army, Step, Unit
from rules.engine.messages import Message, text_of

CHANGED_ELSEWHERE = Message("it has since changed in another tab or on another device. Nothing was changed.")


class NextSteps(NamedTuple):
    """What Undo and Redo would do."""

    undo: Step | None
    redo: Step | None


def next_steps(army: Army) -> NextSteps:
    steps = Step.objects.filter(army=army).only("number", "label")
    return NextSteps(
        undo=steps.filter(undone=None).order_by("number").last(),
        redo=steps.exclude(undone=None).order_by("undone").last(),
    )


def undo_step(army: Army, number: int) -> Step:
    with editing(army) as editor:
        step = army.steps.filter(number=number, undone=None).first()
        if step is None:
            raise Refused(
                Message("There is nothing to undo: the army has since changed in another tab or on another device.")
            )
        try:
            for change in reversed(step.changes):
                if "swap" in change:
                    earlier, later = change["swap"]
                    _swap(editor, earlier, later)
                else:
                    _replace(editor, change["unit"], expected=change["after"], wanted=change["before"])
        except Refused as reason:
            raise Refused(
                Message("Cannot undo %(step)s: %(reason)s", step=step.label, reason=text_of(reason))
            ) from None
        _set_undone(step, timezone.now())
    return step


def redo_step(army: Army, number: int) -> Step:
    with editing(army) as editor:
        step = army.steps.filter(number=number).exclude(undone=None).first()
        if step is None:
            raise Refused(
                Message("There is nothing to redo: the army has since changed in another tab or on another device.")
            )
        try:
            for change in step.changes:
                if "swap" in change:
                    later, earlier = change["swap"]
                    _swap(editor, earlier, later)
                else:
                    _replace(editor, change["unit"], expected=change["before"], wanted=change["after"])
        except Refused as reason:
            raise Refused(
                Message("Cannot redo %(step)s: %(reason)s", step=step.label, reason=text_of(reason))
            ) from None
        _set_undone(step, None)
    return step


def unit_edited_by(step: Step) -> int | None:
    """The unit's id, if all that the step did was to change one unit's design."""
    first, *others = step.changes
    if others or "swap" in first:
        return None
    added_or_removed = first["before"] is None or first["after"] is None
    unit_id: int | None = first["unit"]
    return None if added_or_removed else unit_id


def _swap(editor: ArmyEditor, earlier_id: int, later_id: int) -> None:
    """Swaps two units, if they still stand in this order."""
    earlier = _unit_even_if_removed(editor, earlier_id)
    later = _unit_even_if_removed(editor, later_id)
    if earlier.position > later.position:
        raise Refused(CHANGED_ELSEWHERE)
    editor.swap(earlier, later)


def _replace(
    editor: ArmyEditor, unit_id: int | None, expected: Mapping[str, object] | None, wanted: Mapping[str, object] | None
) -> None:
    """Sets a unit's document, or with no `unit_id` the army's, if it is still the one `expected`."""
    target = _unit_even_if_removed(editor, unit_id) if unit_id else editor.army
    if document_of(target) != expected:
        raise Refused(CHANGED_ELSEWHERE)
    if isinstance(target, Unit):
        editor.check_room_for(1 if target.removed else 0)
        _check_entries_exist(editor, wanted)
    editor.set_document(target, wanted)


def _check_entries_exist(editor: ArmyEditor, document: Mapping[str, object] | None) -> None:
    for group, key in uses_of(editor.army, document):
        if key not in getattr(editor.catalogue, group):
            raise Refused(Message("it needs an entry that has since been deleted from the catalogue."))


def _unit_even_if_removed(editor: ArmyEditor, unit_id: int) -> Unit:
    return Unit.with_removed.get(army=editor.army, pk=unit_id)


def _set_undone(step: Step, when: datetime | None) -> None:
    step.undone = when
    step.run = ""  # so that more typing starts a step of its own
    step.save(update_fields=["undone", "run"])
