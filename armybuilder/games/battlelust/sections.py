"""The controls of a manus's form."""

from armybuilder.games.battlelust.fields import ROLES, SOLDIER_FIELDS, role_of
from armybuilder.games.controls import NEW_ROW, Box, Group, Menu, Row, Rows, Section
from armybuilder.games.unit_form import OpenUnit, copies_stepper, in_copies
from rules.engine.battlelust import CLASSES, STEEDS, Army, Soldier, Unit
from rules.engine.messages import Message, Text


def sections(unit: OpenUnit[Army, Unit]) -> list[Section]:
    soldiers = Rows(
        field="soldiers",
        rows=tuple(map(_soldier_row, unit.row_ids["soldiers"], unit.design.soldiers)),
        blank=_soldier_row(NEW_ROW, Soldier()),
        add_label=Message("Add a soldier"),
        remove_label=Message("Remove this soldier"),
    )
    return [
        Section("soldiers", Message("Soldiers"), [Group([soldiers])], summary=unit.card.summary),
        Section("size", Message("Copies"), [Group([copies_stepper(unit.card)])], summary=in_copies(unit.card.copies)),
    ]


def _soldier_row(row: str, soldier: Soldier) -> Row:
    def words(field: str, value: str) -> Box:
        return Box(field, SOLDIER_FIELDS[field].label, value, row=row)

    def figure(field: str, value: int | None) -> Box:
        return Box(field, SOLDIER_FIELDS[field].label, value, "number", row=row)

    def menu(field: str, chosen: str, choices: dict[str, Text]) -> Menu:
        return Menu(field, SOLDIER_FIELDS[field].label, chosen, tuple(choices.items()), row)

    steed = soldier.steed
    cells = (
        words("name", soldier.name),
        menu("leader", role_of(soldier), {**ROLES}),
        figure("physique", soldier.physique),
        figure("initiative", soldier.initiative),
        figure("move", soldier.move),
        figure("mastery", soldier.mastery),
        menu("troop_class", soldier.troop_class, {**CLASSES}),
        words("weapon", soldier.weapon),
        menu("steed", steed.type if steed else "", {"": Message("On foot"), **STEEDS}),
        figure("steed.initiative", steed.initiative if steed else None),
    )
    return Row(row, cells)
