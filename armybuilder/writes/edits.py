"""Saves from an open page. A write sets fields and is safe to repeat."""

from dataclasses import dataclass, field
from typing import NamedTuple

from django.http import QueryDict

from armybuilder.editing import Faults, apply_fields
from armybuilder.loading import Loaded
from armybuilder.models import Army, Step, Unit
from armybuilder.writes.draft import Draft, writing


class Stale(Exception):
    """The document has changed elsewhere since this tab last saw it."""

    def __init__(self, version: int) -> None:
        self.version = version


@dataclass(frozen=True)
class Stamp:
    """Which tab writes, the how-manyth of its writes this is, and the version that it last saw."""

    tab: str
    turn: int
    version: int
    runs: dict[str, str] = field(default_factory=dict)  # for each typed field, which run of typing this is


class Saved(NamedTuple):
    loaded: Loaded
    version: int
    faults: Faults
    step: Step | None


def save(army: Army, unit_id: int | None, stamp: Stamp, posted: QueryDict) -> Saved:
    """Edits a unit, or with no `unit_id` the army's settings."""
    with writing(army) as draft:
        target = draft.army if unit_id is None else draft.unit(unit_id)
        if target.tab != stamp.tab and target.version != stamp.version:
            raise Stale(target.version)
        overtaken = target.tab == stamp.tab and stamp.turn <= target.turn
        faults = {} if overtaken else _apply(draft, target, stamp, posted)
    return Saved(draft.loaded, target.version, faults, draft.step)


def _apply(draft: Draft, target: Army | Unit, stamp: Stamp, posted: QueryDict) -> Faults:
    game, is_unit = draft.game, isinstance(target, Unit)
    model, fields = (game.unit, game.unit_fields) if is_unit else (game.settings, game.settings_fields)
    edits, faults = apply_fields(model.model_validate(target.document), posted, fields(draft.catalogue))
    for edit in edits:
        change = draft.put(target, edit.document, stamp.tab, stamp.turn)
        subject = draft.title(target) if isinstance(target, Unit) else f"the {game.noun}"
        run = f"{stamp.tab} {change['unit']} {edit.field} {stamp.runs[edit.field]}" if edit.field in stamp.runs else ""
        draft.record(f"changing {edit.label} of {subject}", [change], run)
    if not edits:
        draft.put(target, target.document, stamp.tab, stamp.turn)  # so that an earlier turn cannot land after it
    return faults
