"""Takes one step's changes back out of a document that may have been edited since, and touches nothing else.

A document is compared field by field. A list is compared by its slots, and a list of rows by their ids.
"""

import json
from collections.abc import Callable, Mapping
from typing import NamedTuple

from armybuilder.armies.editor import RowIds

Path = tuple[str, ...]  # the way to a field, as in ("mage", "mana")
SlotOf = Callable[[str, str], str]  # from a list's name and one of its keys

_ABSENT = object()


class Version(NamedTuple):
    """A document at one moment, with the ids of its rows."""

    document: Mapping[str, object]
    row_ids: RowIds


class ChangedSince(Exception):
    def __init__(self, path: Path) -> None:
        self.path = path


class _Slots(dict[str, object]):
    """A list, as the items that it has in each slot."""


class _Rows(dict[str, object]):
    """A list of rows, by their ids."""


def reversed_in(now: Version, left: Version, wanted: Version, slot_of: SlotOf) -> Version:
    """`now`, with each field that differs between `left` and `wanted` as it is in `wanted`.

    It raises ChangedSince if one of those fields is no longer as the step `left` it.
    """
    if now == left:
        return wanted
    fields = _reversed(_taken_apart(now, slot_of), _taken_apart(left, slot_of), _taken_apart(wanted, slot_of), path=())
    assert isinstance(fields, dict)
    row_ids = {name: list(value) for name, value in fields.items() if isinstance(value, _Rows)}
    return Version({name: _put_together(value) for name, value in fields.items()}, row_ids)


def check_unchanged(now: Version, left: Version, slot_of: SlotOf) -> None:
    """For a step that made the whole document."""
    _reversed(_taken_apart(now, slot_of), _taken_apart(left, slot_of), wanted=_ABSENT, path=())


def _reversed(now: object, left: object, wanted: object, path: Path) -> object:
    if left == wanted:
        return now
    if now == left:
        return wanted
    if not (isinstance(now, dict) and isinstance(left, dict) and isinstance(wanted, dict)):
        raise ChangedSince(path + _first_difference(now, left))
    result = type(now)()
    for key in {**now, **left, **wanted}:
        value = _reversed(now.get(key, _ABSENT), left.get(key, _ABSENT), wanted.get(key, _ABSENT), (*path, key))
        if value is not _ABSENT:
            result[key] = value
    return result


def _first_difference(one: object, other: object) -> Path:
    if isinstance(one, dict) and isinstance(other, dict):
        for key in {**one, **other}:
            if one.get(key) != other.get(key):
                return (key, *_first_difference(one.get(key), other.get(key)))
    return ()


def _taken_apart(version: Version, slot_of: SlotOf) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name, value in version.document.items():
        if name in version.row_ids and isinstance(value, list):
            fields[name] = _Rows(zip(version.row_ids[name], value, strict=True))
        else:
            fields[name] = _in_slots(name, value, slot_of)
    return fields


def _in_slots(name: str, value: object, slot_of: SlotOf) -> object:
    if isinstance(value, dict):
        return {key: _in_slots(key, part, slot_of) for key, part in value.items()}
    if not isinstance(value, list):
        return value
    slots: dict[str, list[object]] = {}
    for item in value:
        slot = slot_of(name, item) if isinstance(item, str) else json.dumps(item)
        slots.setdefault(slot, []).append(item)
    return _Slots(slots)


def _put_together(value: object) -> object:
    if isinstance(value, _Rows):
        return list(value.values())
    if isinstance(value, _Slots):
        return [item for items in value.values() if isinstance(items, list) for item in items]
    if isinstance(value, dict):
        return {key: _put_together(part) for key, part in value.items()}
    return value
