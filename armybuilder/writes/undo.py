"""Undo and redo. A page names the step that its button showed, so a tab never undoes what it has not seen."""

from django.utils import timezone

from armybuilder.models import Army, Step, Unit
from armybuilder.writes.draft import Draft, Json, Refused, state_of, writing


def next_steps(army: Army) -> tuple[Step | None, Step | None]:
    """What Undo and Redo would do."""
    steps = Step.objects.filter(army=army).only("number", "label")
    return steps.filter(undone=None).order_by("number").last(), steps.exclude(undone=None).order_by("undone").last()


def replay(army: Army, number: int, undo: bool) -> Step:
    verb = "undo" if undo else "redo"
    with writing(army) as draft:
        step = army.steps.filter(number=number, undone__isnull=undo).first()
        if not step:
            raise Refused(
                f"There is nothing to {verb}: the army has since changed in another tab or on another device."
            )
        try:
            for change in reversed(step.changes) if undo else step.changes:
                _replay(draft, change, undo)
        except Refused as reason:
            raise Refused(f"Cannot {verb} {step.label}: {reason}") from None
        step.undone, step.run = timezone.now() if undo else None, ""
        step.save(update_fields=["undone", "run"])
    return step


def _replay(draft: Draft, change: Json, undo: bool) -> None:
    elsewhere = Refused("it has since changed in another tab or on another device. Nothing was changed.")
    rows = Unit.with_removed.filter(army=draft.army)
    if "swap" in change:
        first, second = (rows.get(pk=pk) for pk in change["swap"])
        if (first.position < second.position) != undo:
            raise elsewhere
        draft.swap(first, second)
        return
    target = rows.get(pk=change["unit"]) if change["unit"] else draft.army
    expected, wanted = (change["after"], change["before"]) if undo else (change["before"], change["after"])
    if state_of(target) != expected:
        raise elsewhere
    if isinstance(target, Unit):
        draft.need_room(expected is None)
        if any(key not in getattr(draft.catalogue, group) for group, key in draft.uses_of(wanted)):
            raise Refused("it needs an entry that has since been deleted from the catalogue.")
    draft.put(target, wanted)
