"""Adding, duplicating, moving and removing units."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db.models import F

from armybuilder.armies.editor import editing
from armybuilder.armies.loading import LoadedArmy
from armybuilder.core.errors import Refused
from armybuilder.models import Army, Unit
from rules.engine.documents import UnitDesign
from rules.engine.messages import Text


def add_unit(army: Army, design: UnitDesign) -> Unit:
    with editing(army) as editor:
        changes = editor.add_units([design.model_dump(mode="json")])
        editor.record_step(f"adding {editor.card(editor.units[-1]).name}", changes)
    return editor.units[-1]


class Plan(NamedTuple):
    """Several changes that are one step to undo. A unit whose design is None is removed."""

    label: str
    added: Sequence[UnitDesign] = ()
    changed: Mapping[int, UnitDesign | None] = {}


def carry_out(seen: Army, plan: Plan) -> None:
    """`seen` is the army as it was when the changes were worked out."""
    with editing(seen) as editor:
        if editor.army.updated != seen.updated:
            raise Refused("The army has changed in the meantime, so nothing was applied.")
        changes = [
            editor.set_document(editor.unit(unit_id), design.model_dump(mode="json") if design else None)
            for unit_id, design in plan.changed.items()
        ]
        editor.record_step(
            plan.label, changes + editor.add_units(design.model_dump(mode="json") for design in plan.added)
        )


def duplicate_unit(army: Army, unit_id: int) -> Unit:
    with editing(army) as editor:
        unit = editor.unit(unit_id)
        Unit.with_removed.filter(army=army, position__gt=unit.position).update(position=F("position") + 1)
        editor.record_step(
            f"duplicating {editor.card(unit).name}", editor.add_units([unit.document], unit.position + 1)
        )
    return editor.units[-1]


def move_unit(army: Army, unit_id: int, up: bool) -> LoadedArmy:
    """Swaps it with the next unit of its category, since that is how an army is listed."""
    with editing(army) as editor:
        unit = editor.unit(unit_id)
        category = editor.card(unit).category
        peers = [other for other in editor.units if editor.card(other).category == category]
        place = peers.index(unit) + (-1 if up else 1)
        if 0 <= place < len(peers):
            editor.record_step(f"moving {editor.card(unit).name}", [editor.swap(unit, peers[place])])
    return editor.loaded


def remove_unit(army: Army, unit_id: int) -> Text:
    """Returns its name."""
    with editing(army) as editor:
        unit = editor.unit(unit_id)
        editor.record_step(f"removing {editor.card(unit).name}", [editor.set_document(unit, None)])
        # A removed unit keeps its row for as long as undo could bring it back.
        changes = [change for step in army.steps.all() for change in step.changes]
        remembered = {pk for change in changes for pk in change.get("swap") or [change["unit"] or 0]}
        Unit.with_removed.filter(army=army, removed=True).exclude(pk__in=remembered).delete()
    return editor.card(unit).name
