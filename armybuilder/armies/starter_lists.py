"""Stores the starter lists that Muster ships, and corrects them. An admin's edits survive every upgrade."""

from collections.abc import Sequence

from armybuilder.armies.editor import editing
from armybuilder.armies.loading import design_of
from armybuilder.armies.services import create_army
from armybuilder.games.army_file import read_army_file
from armybuilder.models import Army
from rules.corrections import Correction, ListCorrection
from rules.engine import DATA
from rules.engine.documents import ArmyDocument


def seed_starter_lists(corrections: Sequence[Correction] = (), **_signal: object) -> None:
    held = {army.starter: army for army in Army.objects.filter(starter__gt="")}
    for path in sorted(DATA.glob("lists/*.json")):
        due = [fix for fix in corrections if isinstance(fix, ListCorrection) and fix.list == path.stem]
        if path.stem not in held:
            design = read_army_file(path.read_bytes(), revision=None)
            create_army(None, design, starter=path.stem, share_token=path.stem)
        elif due:
            _correct(held[path.stem], read_army_file(path.read_bytes(), revision=None), due)


def _correct(army: Army, today: ArmyDocument, due: Sequence[ListCorrection]) -> None:
    if design_of(army, army.units.all()) != _before(today, due):
        return
    with editing(army) as editor:
        for unit, troop_type in zip(list(editor.units), today.units, strict=True):
            editor.set_document(unit, troop_type.model_dump(mode="json"))


def _before(design: ArmyDocument, corrections: Sequence[ListCorrection]) -> ArmyDocument:
    for correction in reversed(corrections):
        design = design.changed(units=[unit.changed(**correction.was.get(unit.name, {})) for unit in design.units])
    return design
