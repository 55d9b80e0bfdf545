"""How a command changes a document. Each control names a field, and the game's Field of that name does the rest."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from armybuilder.core.errors import Refused
from rules.engine.documents import Document
from rules.engine.messages import Message, Text
from rules.engine.numbers import read_number

DocumentT = TypeVar("DocumentT", bound=Document)
EntryT = TypeVar("EntryT")

NOT_ON_OFFER = Message("That is no longer on offer.")


@dataclass(frozen=True)
class Entered:
    """What a player did to one control."""

    key: str = ""  # the option that they chose, or the entry that a box belongs to
    on: bool = True  # False if they took that option off
    text: str = ""  # what a box holds


@dataclass(frozen=True)
class Field(Generic[DocumentT]):
    """`set` gives the changed document. It can raise Refused, or leave the document's model to refuse."""

    label: Text
    set: Callable[[DocumentT, Entered], DocumentT]


@dataclass(frozen=True)
class TextField(Field[DocumentT]):
    """A player's own words, which are never overwritten unseen. `read` gives those stored for an entry's key."""

    read: Callable[[DocumentT, str], str]


# A field is named for its place in the document, as in "mage.mana", so that undo can find its label.
Fields = Mapping[str, Field[DocumentT]]


@dataclass(frozen=True)
class RowList(Generic[DocumentT]):
    """A list in a unit, such as its extras, whose rows are small documents with fields of their own."""

    label: Text
    blank: DocumentT  # what a new row starts as
    fields: Fields[DocumentT]


RowLists = Mapping[str, RowList[Any]]  # by the unit's field; each has rows of its own type


def offered(key: str, entries: Mapping[str, EntryT]) -> EntryT:
    if key not in entries:
        raise Refused(NOT_ON_OFFER)
    return entries[key]


def toggled(held: Sequence[str], entered: Entered) -> list[str]:
    """The keys that are held already keep their places, since a unit uses its first weapon."""
    if not entered.on:
        return [key for key in held if key != entered.key]
    if entered.key in held:
        return list(held)
    return [*held, entered.key]


def text_field(name: str, label: Text) -> Field[DocumentT]:
    return TextField(
        label,
        set=lambda document, entered: document.changed(**{name: entered.text}),
        read=lambda document, _key: getattr(document, name),
    )


def number_field(name: str, label: Text, blank: int | None = None) -> Field[DocumentT]:
    """`blank` is what an empty box means."""
    return Field(label, lambda document, entered: document.changed(**{name: read_number(entered.text, blank)}))


def choice_field(name: str, label: Text) -> Field[DocumentT]:
    return Field(label, lambda document, entered: document.changed(**{name: entered.key}))


def flag_field(name: str, label: Text) -> Field[DocumentT]:
    return Field(label, lambda document, entered: document.changed(**{name: entered.on}))


def list_field(name: str, label: Text) -> Field[DocumentT]:
    def toggle(document: DocumentT, entered: Entered) -> DocumentT:
        return document.changed(**{name: toggled(getattr(document, name), entered)})

    return Field(label, toggle)


def common_unit_fields() -> Fields[DocumentT]:
    return {
        "name": text_field("name", Message("Name")),
        "notes": text_field("notes", Message("Notes")),
        "copies": number_field("copies", Message("Copies")),
        "icon": choice_field("icon", Message("Icon")),
    }


def common_settings_fields() -> Fields[DocumentT]:
    return {
        "name": text_field("name", Message("Name")),
        "notes": text_field("notes", Message("Notes")),
        "emblem": choice_field("emblem", Message("Emblem")),
        "colour": choice_field("colour", Message("Colour")),
    }


def points_limit_field() -> Fields[DocumentT]:
    return {"points_limit": number_field("points_limit", Message("Points limit"))}
