"""Stores the starter books that Muster ships, and corrects them. An admin's edits survive every upgrade."""

from collections.abc import Sequence

from armybuilder.armies.editor import editing
from armybuilder.armies.loading import design_of
from armybuilder.armies.services import create_army
from armybuilder.editions.publishing import publish
from armybuilder.games.army_file import read_army_file
from armybuilder.models import Army
from rules.corrections import Correction, ListCorrection
from rules.engine import DATA
from rules.engine.documents import ArmyDocument

CORRECTED = "Corrections that came with a new release of Muster."


def seed_starter_books(corrections: Sequence[Correction] = (), **_signal: object) -> None:
    held = {army.starter: army for army in Army.objects.filter(starter__gt="").select_related("published")}
    for path in sorted(DATA.glob("lists/*.json")):
        due = [fix for fix in corrections if isinstance(fix, ListCorrection) and fix.list == path.stem]
        if path.stem not in held:
            design = read_army_file(path.read_bytes(), revision=None)
            held[path.stem] = create_army(None, design, starter=path.stem, share_token=path.stem)
        elif due:
            _correct(held[path.stem], read_army_file(path.read_bytes(), revision=None), due)

    for army in held.values():
        if not hasattr(army, "published") and army.units.exists():  # a new one, or one from before editions
            publish(army)


def _correct(army: Army, today: ArmyDocument, due: Sequence[ListCorrection]) -> None:
    stored = design_of(army, army.units.all())
    without_keys = stored.changed(units=[troop_type.changed(key="") for troop_type in stored.units])
    if without_keys != _before(today, due):
        return
    with editing(army) as editor:
        for unit, troop_type in zip(list(editor.units), today.units, strict=True):
            editor.set_document(unit, troop_type.model_dump(mode="json"))
    if hasattr(army, "published"):
        publish(army, CORRECTED)


def _before(design: ArmyDocument, corrections: Sequence[ListCorrection]) -> ArmyDocument:
    for correction in reversed(corrections):
        design = design.changed(units=[unit.changed(**correction.was.get(unit.name, {})) for unit in design.units])
    return design
