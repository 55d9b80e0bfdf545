"""Saves from an open page. A save sets fields, and so is safe to repeat."""

from collections.abc import Mapping
from dataclasses import dataclass

from armybuilder.armies.editor import ArmyEditor, editing
from armybuilder.armies.loading import LoadedArmy
from armybuilder.builder.changes import Edit, Faults, FormChange, apply_fields
from armybuilder.models import Army, Step, Unit
from rules.engine.messages import Message, Text


class Stale(Exception):
    """The document has changed elsewhere since this tab last saw it."""

    def __init__(self, version: int) -> None:
        self.version = version


@dataclass(frozen=True)
class Stamp:
    """Says where a save stands among all the others."""

    tab: str
    turn: int  # counts the tab's saves
    version: int  # of the document, as the tab last saw it
    runs: Mapping[str, str]  # for each typed field, which run of typing changed it


@dataclass(frozen=True)
class Saved:
    loaded: LoadedArmy
    version: int
    faults: Faults
    added_step: Step | None


def save_settings(army: Army, stamp: Stamp, change: FormChange) -> Saved:
    with editing(army) as editor:
        faults = _save(editor, editor.army, stamp, change)
    return Saved(editor.loaded, editor.army.version, faults, editor.added_step)


def save_unit(army: Army, unit_id: int, stamp: Stamp, change: FormChange) -> Saved:
    with editing(army) as editor:
        unit = editor.unit(unit_id)
        faults = _save(editor, unit, stamp, change)
    return Saved(editor.loaded, unit.version, faults, editor.added_step)


def _save(editor: ArmyEditor, target: Army | Unit, stamp: Stamp, change: FormChange) -> Faults:
    this_tab_wrote_last = target.tab == stamp.tab
    if not this_tab_wrote_last and target.version != stamp.version:
        raise Stale(target.version)
    if this_tab_wrote_last and stamp.turn <= target.turn:  # a repeat, or overtaken by a later save
        return {}

    edits, faults = _edits(editor, target, change)
    for edit in edits:
        _write(editor, target, stamp, edit)
    if not edits:
        # The turn is still noted, so that an earlier one cannot land after it.
        editor.set_document(target, target.document, stamp.tab, stamp.turn)
    return faults


def _edits(editor: ArmyEditor, target: Army | Unit, change: FormChange) -> tuple[list[Edit], Faults]:
    game = editor.game
    if isinstance(target, Unit):
        design = game.unit_model.model_validate(target.document)
        return apply_fields(design, change, game.unit_fields(editor.catalogue))
    settings = game.settings_model.model_validate(target.document)
    return apply_fields(settings, change, game.settings_fields(editor.catalogue))


def _write(editor: ArmyEditor, target: Army | Unit, stamp: Stamp, edit: Edit) -> None:
    """Each field is its own step to undo, except that a run of typing is one."""
    change = editor.set_document(target, edit.document, stamp.tab, stamp.turn)
    label = _step_label(editor, target, edit)
    if edit.field_name in stamp.runs:
        run = f"{stamp.tab} {change['unit']} {edit.field_name} {stamp.runs[edit.field_name]}"
        editor.record_typing(label, change, run)
    else:
        editor.record_step(label, [change])


def _step_label(editor: ArmyEditor, target: Army | Unit, edit: Edit) -> Text:
    if isinstance(target, Unit):
        return Message("changing %(field)s of %(unit)s", field=edit.label, unit=editor.card(target).name)
    return Message("changing %(field)s in the settings", field=edit.label)
