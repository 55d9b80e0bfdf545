"""Applies the fields of a save to a document, and puts a refused one into words."""

from typing import Any, NamedTuple

from django.core.exceptions import BadRequest
from pydantic import ValidationError

from armybuilder.builder.merging import merged
from armybuilder.games.fields import (
    DocumentT,
    Fields,
    FormValues,
    Reader,
)
from rules.engine.documents import cause
from rules.engine.text import quoted

Faults = dict[str, str]  # by form field


class Edit(NamedTuple):
    field: str
    label: str
    document: dict[str, Any]  # once this field is set


def apply_fields(document: DocumentT, values: FormValues, fields: Fields[DocumentT]) -> tuple[list[Edit], Faults]:
    """Sets the fields that the player changed, in that order. A bad one does not hold up the others."""
    edits, faults = [], {}
    for name in dict.fromkeys(values.texts("fields")):
        if name not in fields:
            raise BadRequest(f"There is no field {quoted(name)}. Reload the page.")
        label, read = str(fields[name].label), fields[name].read
        try:
            before, document = document, _read(read, document, values)
        except ValidationError as error:
            fault = error.errors()[0]
            faults[name] = _sentence(f"{_place(label, fault['loc'])} {str(cause(fault)).removesuffix(', not null')}")
        except ValueError as error:
            faults[name] = _sentence(f"{label} {error}")
        else:
            edits += [Edit(name, label, document.model_dump(mode="json"))] if document != before else []
    return edits, faults


def _read(read: Reader[DocumentT], document: DocumentT, values: FormValues) -> DocumentT:
    """After a conflict the tab also sends the document that it last saw, and only its change to that is applied."""
    if "base" not in values:
        return read(document, values)
    base = document.model_validate_json(values.text("base"))
    sides = (side.model_dump(mode="json") for side in (base, read(base, values), document))
    try:
        return document.model_validate(merged(*sides))
    except ValidationError:  # the two make no sense together, as with a character and six stands
        return read(document, values)


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}" + ("" if words.endswith((".", "?")) else ".")


def _place(label: str, location: tuple[int | str, ...]) -> str:
    match location:
        case (_, int(row), *parts) if parts:
            return (
                f"{label}, row {row + 1}: its {' '.join(str(p) for p in parts if isinstance(p, str)).replace('_', ' ')}"
            )
        case ("mage", str(part)):
            return part
    return label
