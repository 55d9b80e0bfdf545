"""Adding, duplicating, moving and removing units."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db.models import F

from armybuilder.loading import Loaded
from armybuilder.models import Army, Unit
from armybuilder.writes.draft import Refused, writing
from rules.documents import UnitDesign


def add_unit(army: Army, design: UnitDesign) -> Unit:
    with writing(army) as draft:
        changes = draft.add([design.model_dump(mode="json")])
        draft.record(f"adding {draft.title(draft.units[-1])}", changes)
    return draft.units[-1]


class Plan(NamedTuple):
    """Several changes that are one step to undo. A unit whose design is None is removed."""

    label: str
    added: Sequence[UnitDesign] = ()
    changed: Mapping[int, UnitDesign | None] = {}


def carry_out(seen: Army, plan: Plan) -> None:
    """`seen` is the army as it was when the changes were worked out."""
    with writing(seen) as draft:
        if draft.army.updated != seen.updated:
            raise Refused("The army has changed in the meantime, so nothing was applied.")
        changes = [
            draft.put(draft.unit(unit_id), design.model_dump(mode="json") if design else None)
            for unit_id, design in plan.changed.items()
        ]
        draft.record(plan.label, changes + draft.add(design.model_dump(mode="json") for design in plan.added))


def duplicate_unit(army: Army, unit_id: int) -> Unit:
    with writing(army) as draft:
        unit = draft.unit(unit_id)
        Unit.with_removed.filter(army=army, position__gt=unit.position).update(position=F("position") + 1)
        draft.record(f"duplicating {draft.title(unit)}", draft.add([unit.document], unit.position + 1))
    return draft.units[-1]


def move_unit(army: Army, unit_id: int, up: bool) -> Loaded:
    """Swaps it with the next unit of its category, since that is how an army is listed."""
    with writing(army) as draft:
        unit = draft.unit(unit_id)
        category = draft.card(unit).category
        peers = [other for other in draft.units if draft.card(other).category == category]
        place = peers.index(unit) + (-1 if up else 1)
        if 0 <= place < len(peers):
            draft.record(f"moving {draft.title(unit)}", [draft.swap(unit, peers[place])])
    return draft.loaded


def remove_unit(army: Army, unit_id: int) -> str:
    """Returns its name."""
    with writing(army) as draft:
        unit = draft.unit(unit_id)
        draft.record(f"removing {draft.title(unit)}", [draft.put(unit, None)])
        # A removed unit keeps its row for as long as undo could bring it back.
        changes = [change for step in army.steps.all() for change in step.changes]
        remembered = {pk for change in changes for pk in change.get("swap") or [change["unit"] or 0]}
        Unit.with_removed.filter(army=army, removed=True).exclude(pk__in=remembered).delete()
    return draft.title(unit)
