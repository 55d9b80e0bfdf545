"""Catalogue entries as plain data, which is how the data files, the database and snapshots all hold them."""

from collections.abc import Mapping, Sequence
from dataclasses import Field
from typing import ClassVar, Protocol

from pydantic_core import to_jsonable_python

Row = Mapping[str, object]  # an entry's fields, with its permanent "key"
EntryRows = Mapping[str, Sequence[Row]]  # by section, such as "races"


class FrozenEntry(Protocol):
    """Any game's entry. It is a dataclass, and the fields that it compares by are its figures."""

    __dataclass_fields__: ClassVar[dict[str, Field[object]]]

    @property
    def key(self) -> str: ...

    @property
    def name(self) -> str: ...

    @property
    def summary(self) -> str: ...

    @property
    def retired(self) -> bool: ...


def row_of(entry: FrozenEntry) -> dict[str, object]:
    """Its fields as JSON can hold them."""
    row: dict[str, object] = to_jsonable_python(entry)
    return row


def overlaid(shipped: EntryRows, stored: EntryRows) -> EntryRows:
    """The shipped rows in their order, each replaced by a stored one of its key, and then the other stored ones."""
    merged = {}
    for section, rows in shipped.items():
        by_key = {row["key"]: row for row in [*rows, *stored.get(section, ())]}
        merged[section] = list(by_key.values())
    return merged
