"""Adding, duplicating, moving and removing units."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db.models import F

from armybuilder.armies.editor import editing
from armybuilder.armies.loading import LoadedArmy
from armybuilder.core.errors import Refused
from armybuilder.models import Army, Unit
from rules.engine.documents import UnitDesign
from rules.engine.messages import Message, Text


class Plan(NamedTuple):
    """Several changes that are one step to undo."""

    label: Text
    added: Sequence[UnitDesign] = ()
    changed: Mapping[int, UnitDesign | None] = {}  # by the unit's id; None removes it


def carry_out(seen: Army, plan: Plan) -> None:
    """`seen` is the army as it was when the plan was worked out."""
    with editing(seen) as editor:
        if editor.army.updated != seen.updated:
            raise Refused(Message("The army has changed in the meantime, so nothing was applied."))
        changes = []
        for unit_id, design in plan.changed.items():
            document = design.model_dump(mode="json") if design else None
            changes.append(editor.set_document(editor.unit(unit_id), document))
        changes += editor.add_units(design.model_dump(mode="json") for design in plan.added)
        editor.record_step(plan.label, changes)


def add_unit(army: Army, design: UnitDesign) -> Unit:
    with editing(army) as editor:
        changes = editor.add_units([design.model_dump(mode="json")])
        unit = editor.units[-1]
        editor.record_step(Message("adding %(unit)s", unit=editor.card(unit).name), changes)
    return unit


def duplicate_unit(army: Army, unit_id: int) -> Unit:
    """Puts the copy straight after the original, and returns it."""
    with editing(army) as editor:
        original = editor.unit(unit_id)
        later_units = Unit.with_removed.filter(army=army, position__gt=original.position)
        later_units.update(position=F("position") + 1)
        changes = editor.add_units([original.document], position=original.position + 1)
        editor.record_step(Message("duplicating %(unit)s", unit=editor.card(original).name), changes)
    return editor.units[-1]


def move_unit(army: Army, unit_id: int, up: bool) -> LoadedArmy:
    """Swaps it with the next unit of its category, since that is how an army is listed."""
    with editing(army) as editor:
        unit = editor.unit(unit_id)
        card = editor.card(unit)
        in_category = [other for other in editor.units if editor.card(other).category == card.category]
        place = in_category.index(unit)
        new_place = place - 1 if up else place + 1
        if 0 <= new_place < len(in_category):
            swap = editor.swap(unit, in_category[new_place])
            editor.record_step(Message("moving %(unit)s", unit=card.name), [swap])
    return editor.loaded


def remove_unit(army: Army, unit_id: int) -> Text:
    """Returns its name."""
    with editing(army) as editor:
        unit = editor.unit(unit_id)
        name = editor.card(unit).name
        change = editor.set_document(unit, None)
        editor.record_step(Message("removing %(unit)s", unit=name), [change])
        _delete_units_past_undo(army)
    return name


def _delete_units_past_undo(army: Army) -> None:
    """A removed unit keeps its row for just as long as a step of the history names it."""
    named: set[int] = set()
    for step in army.steps.all():
        for change in step.changes:
            if "swap" in change:
                named.update(change["swap"])
            elif change["unit"]:
                named.add(change["unit"])
    Unit.with_removed.filter(army=army, removed=True).exclude(pk__in=named).delete()
