"""How each field of a warband unit's form changes the unit."""

import re

from armybuilder.core.numbers import read_number
from armybuilder.games.fields import Field, Fields, FormValues, common_unit_fields, flag_field
from rules.engine.messages import Message
from rules.engine.text import BLANKS, fold
from rules.engine.warband import NO_SAVE, PROFILE, Model, Unit

MAX_ABILITIES_LENGTH = 5_000  # more than any model can hold; splitting a longer text would be slow
_COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^(]*\))")
_WAYS_TO_WRITE_NO_SAVE = {*BLANKS, f"{NO_SAVE}", f"{NO_SAVE}+"}


def _read_models(unit: Unit, values: FormValues) -> Unit:
    rows = values.rows("model", list(Model.model_fields))
    return unit.changed(models=[_read_model(row, unit) for row in rows])


def _read_model(row: dict[str, str], unit: Unit) -> dict[str, object]:
    return {
        "name": row["name"],
        "count": _read_figure(row["count"]),
        "points": read_number(row["points"], blank=0),
        **{stat: _read_figure(row[stat]) for stat in PROFILE},
        "sv": None if fold(row["sv"]) in _WAYS_TO_WRITE_NO_SAVE else _read_figure(row["sv"]),
        "abilities": _read_abilities(row["abilities"], unit),
    }


def _read_figure(text: str) -> int | str | None:
    return read_number(text.removesuffix("+"))


def _read_abilities(text: str, unit: Unit) -> tuple[str, ...]:
    # An imported ability can hold a comma, and stays whole until the text is changed.
    as_shown = {", ".join(model.abilities): model.abilities for model in unit.models}
    if text in as_shown:
        return as_shown[text]
    parts = _COMMA_OUTSIDE_BRACKETS.split(text[:MAX_ABILITIES_LENGTH])
    return tuple(part.strip() for part in parts if part.strip())


UNIT_FIELDS: Fields[Unit] = {
    **common_unit_fields(),
    "leader": flag_field("leader", Message("the leader")),
    "models": Field(Message("the models"), _read_models),
}
