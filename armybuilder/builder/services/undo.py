"""Undo and redo. A page names the step that its button showed, so a tab never undoes what it has not seen."""

from typing import Any

from django.utils import timezone

from armybuilder.armies.editor import ArmyEditor, document_of, editing
from armybuilder.armies.entry_uses import uses_of
from armybuilder.core.errors import Refused
from armybuilder.models import Army, Step, Unit


def next_steps(army: Army) -> tuple[Step | None, Step | None]:
    """What Undo and Redo would do."""
    steps = Step.objects.filter(army=army).only("number", "label")
    return steps.filter(undone=None).order_by("number").last(), steps.exclude(undone=None).order_by("undone").last()


def replay(army: Army, number: int, undo: bool) -> Step:
    verb = "undo" if undo else "redo"
    with editing(army) as editor:
        step = army.steps.filter(number=number, undone__isnull=undo).first()
        if not step:
            raise Refused(
                f"There is nothing to {verb}: the army has since changed in another tab or on another device."
            )
        try:
            for change in reversed(step.changes) if undo else step.changes:
                _replay(editor, change, undo)
        except Refused as reason:
            raise Refused(f"Cannot {verb} {step.label}: {reason}") from None
        step.undone, step.run = timezone.now() if undo else None, ""
        step.save(update_fields=["undone", "run"])
    return step


def _replay(editor: ArmyEditor, change: dict[str, Any], undo: bool) -> None:
    elsewhere = Refused("it has since changed in another tab or on another device. Nothing was changed.")
    rows = Unit.with_removed.filter(army=editor.army)
    if "swap" in change:
        first, second = (rows.get(pk=pk) for pk in change["swap"])
        if (first.position < second.position) != undo:
            raise elsewhere
        editor.swap(first, second)
        return
    target = rows.get(pk=change["unit"]) if change["unit"] else editor.army
    expected, wanted = (change["after"], change["before"]) if undo else (change["before"], change["after"])
    if document_of(target) != expected:
        raise elsewhere
    if isinstance(target, Unit):
        editor.check_room_for(expected is None)
        if any(key not in getattr(editor.catalogue, group) for group, key in uses_of(editor.army, wanted)):
            raise Refused("it needs an entry that has since been deleted from the catalogue.")
    editor.set_document(target, wanted)
