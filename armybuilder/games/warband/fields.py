"""How each control of a warband unit's form changes the unit."""

import re

from armybuilder.core.errors import Refused
from armybuilder.games.fields import (
    Entered,
    Field,
    Fields,
    RowList,
    RowLists,
    TextField,
    common_unit_fields,
    flag_field,
    number_field,
    text_field,
)
from rules.engine.messages import Message, Text, in_context
from rules.engine.numbers import read_number
from rules.engine.text import BLANKS, fold
from rules.engine.warband import NO_SAVE, PROFILE, Model, Unit

MAX_ABILITIES_LENGTH = 5_000  # more than any model can hold; splitting a longer text would be slow
_COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^(]*\))")
_WAYS_TO_WRITE_NO_SAVE = {*BLANKS, f"{NO_SAVE}", f"{NO_SAVE}+"}

STAT_NAMES: dict[str, Text] = {
    "m": Message("Move"),
    "ws": Message("Weapon skill"),
    "bs": Message("Ballistic skill"),
    "s": Message("Strength"),
    "t": Message("Toughness"),
    "w": Message("Wounds"),
    "i": Message("Initiative"),
    "a": Message("Attacks"),
    "ld": Message("Leadership"),
}


def _read_figure(text: str) -> int | str | None:
    return read_number(text.strip().removesuffix("+"))


def _stat_field(stat: str) -> Field[Model]:
    return Field(STAT_NAMES[stat], lambda model, entered: model.changed(**{stat: _read_figure(entered.text)}))


def _set_save(model: Model, entered: Entered) -> Model:
    has_none = fold(entered.text) in _WAYS_TO_WRITE_NO_SAVE
    return model.changed(sv=None if has_none else _read_figure(entered.text))


def abilities_text(model: Model, _key: str = "") -> str:
    return ", ".join(model.abilities)


def _set_abilities(model: Model, entered: Entered) -> Model:
    # An imported ability can hold a comma, and stays whole until the text is changed.
    if entered.text == abilities_text(model):
        return model
    if len(entered.text) > MAX_ABILITIES_LENGTH:
        raise Refused(Message("That is too long for a model's abilities."))
    parts = _COMMA_OUTSIDE_BRACKETS.split(entered.text)
    return model.changed(abilities=[part for part in parts if part.strip()])


MODEL_FIELDS: Fields[Model] = {
    "name": text_field("name", Message("Model")),
    "count": number_field("count", Message("Count")),
    "points": number_field("points", Message("Points"), blank=0),
    **{stat: _stat_field(stat) for stat in PROFILE},
    "sv": Field(in_context("saving throw", "Save"), _set_save),
    "abilities": TextField(Message("Abilities"), _set_abilities, read=abilities_text),
}
UNIT_FIELDS: Fields[Unit] = {**common_unit_fields(), "leader": flag_field("leader", Message("Role"))}
ROW_LISTS: RowLists = {"models": RowList(Message("Models"), Model(), MODEL_FIELDS)}
