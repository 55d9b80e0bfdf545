"""How posted form fields change a document, and how a refused one is put into words."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from django.core.exceptions import BadRequest
from django.http import QueryDict
from pydantic import ValidationError

from armybuilder.merging import merged
from rules.documents import Document, cause
from rules.text import quoted

AnyDocument = TypeVar("AnyDocument", bound=Document)
Reader = Callable[[AnyDocument, QueryDict], AnyDocument]
Fields = Mapping[str, tuple[str, Reader[AnyDocument]]]  # each form field's name in a sentence, and how it is set
Faults = dict[str, str]  # by form field

_NUMBER = re.compile(r"-?([0-9]{1,18}|[0-9]{1,3}([, ][0-9]{3}){1,5})")


class Edit(NamedTuple):
    field: str
    label: str
    document: dict[str, Any]  # once this field is set


def set_text(name: str, document: AnyDocument, posted: QueryDict) -> AnyDocument:
    return document.changed(**{name: posted.get(name, "")})


def set_number(name: str, document: AnyDocument, posted: QueryDict) -> AnyDocument:
    return document.changed(**{name: number(posted.get(name, ""))})


def set_flag(name: str, document: AnyDocument, posted: QueryDict) -> AnyDocument:
    return document.changed(**{name: name in posted})


def set_ticked(name: str, document: AnyDocument, posted: QueryDict) -> AnyDocument:
    return document.changed(**{name: ticked(getattr(document, name), posted, name)})


def posted_rows(posted: QueryDict, prefix: str, columns: Sequence[str]) -> list[dict[str, str]]:
    """Lines of a form that each post the same names."""
    rows = zip(*(posted.getlist(f"{prefix}_{column}") for column in columns), strict=False)
    return [dict(zip(columns, row, strict=True)) for row in rows]


def ticked(held: tuple[str, ...], posted: QueryDict, name: str, repeats: bool = False) -> list[str]:
    """What it already had keeps its place: the first weapon listed is the one that it uses."""
    wanted = Counter(key for key in posted.getlist(name) if key)
    if not repeats:
        wanted = Counter(wanted.keys())
    kept = []
    for key in held:
        if wanted[key]:
            kept.append(key)
            wanted[key] -= 1
    return [*kept, *wanted.elements()]


def number(text: str, blank: int | None = None) -> Any:
    """What is no number stays text, for the document to refuse in its usual words."""
    text = text.strip()
    if not text:
        return blank
    return int(re.sub("[, ]", "", text)) if _NUMBER.fullmatch(text) else text


def apply_fields(document: AnyDocument, posted: QueryDict, fields: Fields[AnyDocument]) -> tuple[list[Edit], Faults]:
    """Sets the fields that the player changed, in that order. A bad one does not hold up the others."""
    edits, faults = [], {}
    for name in dict.fromkeys(posted.getlist("fields")):
        if name not in fields:
            raise BadRequest(f"There is no field {quoted(name)}. Reload the page.")
        label, read = fields[name]
        try:
            before, document = document, _read(read, document, posted)
        except ValidationError as error:
            fault = error.errors()[0]
            faults[name] = _sentence(f"{_place(label, fault['loc'])} {cause(fault).removesuffix(', not null')}")
        except ValueError as error:
            faults[name] = _sentence(f"{label} {error}")
        else:
            edits += [Edit(name, label, document.model_dump(mode="json"))] if document != before else []
    return edits, faults


def _read(read: Reader[AnyDocument], document: AnyDocument, posted: QueryDict) -> AnyDocument:
    """After a conflict the tab also sends the document that it last saw, and only its change to that is applied."""
    if "base" not in posted:
        return read(document, posted)
    base = document.model_validate_json(posted.get("base", ""))
    sides = (side.model_dump(mode="json") for side in (base, read(base, posted), document))
    try:
        return document.model_validate(merged(*sides))
    except ValidationError:  # the two make no sense together, as with a character and six stands
        return read(document, posted)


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


NAME_AND_NOTES: Fields[Any] = {name: (f"the {name}", partial(set_text, name)) for name in ("name", "notes")}
COPIES: Fields[Any] = {"copies": ("the copies", partial(set_number, "copies"))}
POINTS_LIMIT: Fields[Any] = {"points_limit": ("the points limit", partial(set_number, "points_limit"))}
