"""How each field of a manus's form changes the manus."""

from armybuilder.core.numbers import read_number
from armybuilder.games.fields import Field, Fields, FormValues, common_unit_fields
from rules.engine.battlelust import Unit
from rules.engine.messages import Message

SOLDIER_CONTROLS = (
    "name",
    "role",
    "troop_class",
    "physique",
    "initiative",
    "move",
    "weapon",
    "mastery",
    "steed",
    "steed_initiative",
)


def _read_soldiers(unit: Unit, values: FormValues) -> Unit:
    return unit.changed(soldiers=[_read_soldier(row) for row in values.rows("soldier", SOLDIER_CONTROLS)])


def _read_soldier(row: dict[str, str]) -> dict[str, object]:
    roles = row["role"].split()  # one menu sets both
    return {
        "name": row["name"],
        "leader": "leader" in roles,
        "company_leader": "company_leader" in roles,
        "troop_class": row["troop_class"],
        "physique": read_number(row["physique"]),
        "initiative": read_number(row["initiative"]),
        "move": read_number(row["move"]),
        "weapon": row["weapon"],
        "mastery": read_number(row["mastery"]),
        "steed": _read_steed(row),
    }


def _read_steed(row: dict[str, str]) -> dict[str, object] | None:
    if not row["steed"]:
        return None
    return {"type": row["steed"], "initiative": read_number(row["steed_initiative"], blank=0)}


UNIT_FIELDS: Fields[Unit] = {
    **common_unit_fields(),
    "soldiers": Field(Message("the soldiers"), _read_soldiers),
}
