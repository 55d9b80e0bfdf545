"""Saves from an open page. A write sets fields and is safe to repeat."""

from dataclasses import dataclass, field
from typing import NamedTuple

from armybuilder.armies.editor import ArmyEditor, editing
from armybuilder.armies.loading import LoadedArmy
from armybuilder.builder.changes import Faults, apply_fields
from armybuilder.games.fields import (
    FormValues,
)
from armybuilder.models import Army, Step, Unit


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
    loaded: LoadedArmy
    version: int
    faults: Faults
    step: Step | None


def save(army: Army, unit_id: int | None, stamp: Stamp, values: FormValues) -> Saved:
    """Edits a unit, or with no `unit_id` the army's settings."""
    with editing(army) as editor:
        target = editor.army if unit_id is None else editor.unit(unit_id)
        if target.tab != stamp.tab and target.version != stamp.version:
            raise Stale(target.version)
        overtaken = target.tab == stamp.tab and stamp.turn <= target.turn
        faults = {} if overtaken else _apply(editor, target, stamp, values)
    return Saved(editor.loaded, target.version, faults, editor.added_step)


def _apply(editor: ArmyEditor, target: Army | Unit, stamp: Stamp, values: FormValues) -> Faults:
    game, is_unit = editor.game, isinstance(target, Unit)
    model, fields = (game.unit_model, game.unit_fields) if is_unit else (game.settings_model, game.settings_fields)
    edits, faults = apply_fields(model.model_validate(target.document), values, fields(editor.catalogue))
    for edit in edits:
        change = editor.set_document(target, edit.document, stamp.tab, stamp.turn)
        subject = editor.card(target).name if isinstance(target, Unit) else f"the {game.noun}"
        run = f"{stamp.tab} {change['unit']} {edit.field} {stamp.runs[edit.field]}" if edit.field in stamp.runs else ""
        label = f"changing {edit.label} of {subject}"
        if run:
            editor.record_typing(label, change, run)
        else:
            editor.record_step(label, [change])
    if not edits:
        editor.set_document(
            target, target.document, stamp.tab, stamp.turn
        )  # so that an earlier turn cannot land after it
    return faults
