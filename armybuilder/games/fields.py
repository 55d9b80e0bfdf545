"""The fields of a game's forms, and how the values of each change a document."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from armybuilder.core.numbers import read_number
from rules.engine.documents import Document
from rules.engine.messages import Message, Text

DocumentT = TypeVar("DocumentT", bound=Document)


@dataclass(frozen=True)
class FormValues:
    """What each control of a form held. Checkboxes and repeated rows give several values under one name."""

    by_name: Mapping[str, Sequence[str]]

    def __contains__(self, name: str) -> bool:
        return name in self.by_name

    def text(self, name: str, default: str = "") -> str:
        values = self.texts(name)
        return values[-1] if values else default

    def texts(self, name: str) -> Sequence[str]:
        return self.by_name.get(name, ())

    def rows(self, prefix: str, columns: Sequence[str]) -> list[dict[str, str]]:
        """Lines of a form that each have the same controls, named PREFIX_COLUMN."""
        by_column = [self.texts(f"{prefix}_{column}") for column in columns]
        return [dict(zip(columns, row, strict=True)) for row in zip(*by_column, strict=False)]

    def ticked(self, name: str, held: Sequence[str], repeats: bool = False) -> list[str]:
        """The keys that are ticked. Those `held` already keep their places: a unit uses its first weapon."""
        keys = [key for key in self.texts(name) if key]
        wanted = Counter(keys if repeats else dict.fromkeys(keys).keys())
        kept = []
        for key in held:
            if wanted[key]:
                kept.append(key)
                wanted[key] -= 1
        return [*kept, *wanted.elements()]


Reader = Callable[[DocumentT, FormValues], DocumentT]


@dataclass(frozen=True)
class Field(Generic[DocumentT]):
    """`read` gives the changed document, or raises ValueError. `label` names the field in a sentence."""

    label: Text
    read: Reader[DocumentT]
    part_labels: Mapping[str, Text] = field(default_factory=dict)  # for a field with several boxes, by their keys


Fields = Mapping[str, Field[DocumentT]]  # by the name that a save lists them under


def text_field(name: str, label: Text) -> Field[DocumentT]:
    return Field(label, lambda document, values: document.changed(**{name: values.text(name)}))


def number_field(name: str, label: Text) -> Field[DocumentT]:
    return Field(label, lambda document, values: document.changed(**{name: read_number(values.text(name))}))


def flag_field(name: str, label: Text) -> Field[DocumentT]:
    return Field(label, lambda document, values: document.changed(**{name: name in values}))


def ticked_field(name: str, label: Text) -> Field[DocumentT]:
    def read(document: DocumentT, values: FormValues) -> DocumentT:
        return document.changed(**{name: values.ticked(name, held=getattr(document, name))})

    return Field(label, read)


def name_and_notes() -> Fields[DocumentT]:
    return {
        "name": text_field("name", Message("the name")),
        "notes": text_field("notes", Message("the notes")),
    }


def common_unit_fields() -> Fields[DocumentT]:
    return {**name_and_notes(), "copies": number_field("copies", Message("the copies"))}


def common_army_fields() -> Fields[DocumentT]:
    return {**name_and_notes(), "points_limit": number_field("points_limit", Message("the points limit"))}
