"""Brings what has changed in a troop type to a unit that began as it, and keeps what the unit's player changed."""

from typing import TypeVar

from pydantic import ValidationError

from rules.engine.books import BookTroopType, TroopOrigin
from rules.engine.documents import UnitDesign

UnitT = TypeVar("UnitT", bound=UnitDesign)

_THE_PLAYERS = ("copies", "notes", "from_list")
_ABSENT = object()


def merged_unit(unit: UnitT, was: BookTroopType, origin: TroopOrigin) -> UnitT:
    """`was` is the troop type that the unit began as, and `origin` holds it as it now is."""
    shared = set(type(unit).model_fields).difference(_THE_PLAYERS)
    mine, old, new = (design.model_dump(mode="json", include=shared) for design in (unit, was, origin.troop_type))
    fields = _merged(mine, old, new)
    assert isinstance(fields, dict)
    own = {"copies": unit.copies, "notes": unit.notes, "from_list": origin}
    try:
        return unit.model_validate(fields | own)
    except ValidationError:  # such as the player's six stands, of what is now a character
        return unit.model_validate(new | own)


def _merged(mine: object, old: object, new: object) -> object:
    """Where both have changed one figure, the player's stands, and the roster shows it as a departure."""
    if mine == old:
        return new
    if old == new:
        return mine
    if isinstance(mine, dict) and isinstance(old, dict) and isinstance(new, dict):
        fields = {key: _merged(*(side.get(key, _ABSENT) for side in (mine, old, new))) for key in new | mine}
        return {key: value for key, value in fields.items() if value is not _ABSENT}
    if isinstance(mine, list) and isinstance(old, list) and isinstance(new, list):
        return _merged_list(mine, old, new)
    return mine


def _merged_list(mine: list[object], old: list[object], new: list[object]) -> list[object]:
    are_the_same_rows = len(mine) == len(old) == len(new) and all(isinstance(row, dict) for row in old)
    if are_the_same_rows:
        return [_merged(*rows) for rows in zip(mine, old, new, strict=True)]
    kept = [item for item in mine if item in new or item not in old]
    return kept + [item for item in new if item not in old and item not in mine]
