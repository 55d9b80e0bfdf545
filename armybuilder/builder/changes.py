"""Applies the fields of a save to a document, and puts a refused one into words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.text import capfirst
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from armybuilder.builder.merging import merged
from armybuilder.core.errors import Refused
from armybuilder.games.fields import DocumentT, Field, Fields, FormValues
from rules.engine.documents import cause, is_unknown_name
from rules.engine.messages import Message, Text, text_of, with_full_stop
from rules.engine.text import UnknownName, quoted

Faults = dict[str, Text]  # why each refused field was refused, by its name


class UnknownField(Refused):
    """The save names a field that this game's form does not have."""


@dataclass(frozen=True)
class FormChange:
    """The fields that a player changed, in that order, and what every control of the form then held."""

    field_names: Sequence[str]
    values: FormValues
    base: str = ""  # after a conflict, the document that the tab last saw, as JSON


class Edit(NamedTuple):
    field_name: str
    label: Text
    document: Mapping[str, object]  # once this field is set


def apply_fields(document: DocumentT, change: FormChange, fields: Fields[DocumentT]) -> tuple[list[Edit], Faults]:
    """Sets each changed field in turn. One that is refused does not hold up the others."""
    edits: list[Edit] = []
    faults: Faults = {}
    for name in dict.fromkeys(change.field_names):
        if name not in fields:
            raise UnknownField(Message("There is no field %(name)s. Reload the page.", name=quoted(name)))
        field = fields[name]
        try:
            changed = _with_field_set(document, field, change)
        except ValidationError as invalid:
            error = invalid.errors()[0]
            faults[name] = _fault(_place_of(error, field), _cause_of(error), has_full_stop=is_unknown_name(error))
        except ValueError as error:
            faults[name] = _fault(field.label, text_of(error), has_full_stop=isinstance(error, UnknownName))
        else:
            if changed != document:
                edits.append(Edit(name, field.label, changed.model_dump(mode="json")))
            document = changed
    return edits, faults


def _with_field_set(document: DocumentT, field: Field[DocumentT], change: FormChange) -> DocumentT:
    if not change.base:
        return field.read(document, change.values)

    # Another tab has changed the document, so only this tab's change to what it last saw is applied.
    base = document.model_validate_json(change.base)
    mine = field.read(base, change.values)
    both = merged(
        base=base.model_dump(mode="json"),
        mine=mine.model_dump(mode="json"),
        theirs=document.model_dump(mode="json"),
    )
    try:
        return document.model_validate(both)
    except ValidationError:  # the two make no sense together, as with a character and six stands
        return field.read(document, change.values)


def _place_of(error: ErrorDetails, field: Field[DocumentT]) -> Text:
    """The field's label, or that of the very box at fault if the field has several."""
    match error["loc"]:
        case (_, int(row), *keys) if keys:
            column = " ".join(key.replace("_", " ") for key in keys if isinstance(key, str))
            return Message("%(field)s, row %(row)s: its %(column)s", field=field.label, row=row + 1, column=column)
        case (_, str(key)) if key in field.part_labels:
            return field.part_labels[key]
    return field.label


def _cause_of(error: ErrorDetails) -> Text:
    """An empty box reaches the document as null, which would mean nothing to a player."""
    box_was_empty = error["input"] is None
    if box_was_empty and error["type"] == "int_type":
        return Message("must be a whole number")
    if box_was_empty and error["type"] == "literal_error":
        return Message("must be %(expected)s", expected=error["ctx"]["expected"])
    return cause(error)


def _fault(place: Text, reason: Text, has_full_stop: bool) -> Text:
    sentence = Message("%(field)s %(reason)s", field=capfirst(str(place)), reason=reason)
    return sentence if has_full_stop else with_full_stop(sentence)
