"""The commands that add, duplicate, move and remove units."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db.models import F

from armybuilder.armies.editor import ArmyEditor
from armybuilder.builder.services.commands import Done
from armybuilder.core.errors import Refused
from armybuilder.models import Army, Unit
from rules.engine.books import Inventions
from rules.engine.documents import UnitDesign
from rules.engine.messages import Message, Text


class Plan(NamedTuple):
    """Several changes that are one step to undo."""

    label: Text
    added: Sequence[UnitDesign] = ()
    changed: Mapping[int, UnitDesign | None] = {}  # by the unit's id; None removes it
    inventions: Inventions = {}  # those that the added units need


def carry_out(editor: ArmyEditor, plan: Plan, seen: Army) -> Done:
    """`seen` is the army as it was when the plan was worked out."""
    if editor.army.updated != seen.updated:
        raise Refused(Message("The army has changed in the meantime, so nothing was applied."))
    editor.take_in(plan.inventions)
    changes = []
    for unit_id, design in plan.changed.items():
        document = design.model_dump(mode="json") if design else None
        changes.append(editor.set_document(editor.unit(unit_id), document))
    changes += editor.add_units(design.model_dump(mode="json") for design in plan.added)
    editor.record_step(plan.label, changes)
    return Done()


def add_unit(editor: ArmyEditor, design: UnitDesign) -> Done:
    changes = editor.add_units([design.model_dump(mode="json")])
    unit = editor.units[-1]
    editor.record_step(Message("adding %(unit)s", unit=editor.card(unit).name), changes)
    return Done(new_unit=unit.pk)


def add_blank_unit(editor: ArmyEditor, category: str) -> Done:
    loaded = editor.price()
    if category not in [meter.category for meter in loaded.roster.meters]:
        raise Refused(Message("There is no such category."))
    return add_unit(editor, editor.game.blank_unit(loaded.design, category, editor.catalogue))


def duplicate_unit(editor: ArmyEditor, unit_id: int) -> Done:
    """Puts the copy straight after the original."""
    original = editor.unit(unit_id)
    name = editor.card(original).name
    later_units = Unit.with_removed.filter(army=editor.army, position__gt=original.position)
    later_units.update(position=F("position") + 1)
    editor.read_units()
    document = {field: value for field, value in original.document.items() if field != "key"}  # a troop type's own
    changes = editor.add_units([document], position=original.position + 1)
    editor.record_step(Message("duplicating %(unit)s", unit=name), changes)
    return Done(Message("Made a copy of %(unit)s.", unit=name), new_unit=editor.units[-1].pk)


def move_unit(editor: ArmyEditor, unit_id: int, up: bool) -> Done:
    """Swaps it with the next unit of its category, since that is how an army is listed."""
    unit = editor.unit(unit_id)
    card = editor.card(unit)
    in_category = [other for other in editor.units if editor.card(other).category == card.category]
    place = in_category.index(unit)
    new_place = place - 1 if up else place + 1
    if 0 <= new_place < len(in_category):
        swap = editor.swap(unit, in_category[new_place])
        editor.record_step(Message("moving %(unit)s", unit=card.name), [swap])
    return Done()


def remove_unit(editor: ArmyEditor, unit_id: int) -> Done:
    """One that somebody else has removed already is no fault."""
    unit = next((unit for unit in editor.units if unit.pk == unit_id), None)
    if unit is None:
        return Done(Message("That unit had been removed already."))
    name = editor.card(unit).name
    editor.record_step(Message("removing %(unit)s", unit=name), [editor.set_document(unit, None)])
    _delete_units_past_undo(editor.army)
    return Done(Message("Removed %(unit)s. Undo brings it back.", unit=name))


def _delete_units_past_undo(army: Army) -> None:
    """A removed unit keeps its row for just as long as a step of the history names it."""
    named: set[int] = set()
    for step in army.steps.all():
        for change in step.changes:
            if "swap" in change:
                named.update(change["swap"])
            elif change.get("unit"):
                named.add(change["unit"])
    Unit.with_removed.filter(army=army, removed=True).exclude(pk__in=named).delete()
