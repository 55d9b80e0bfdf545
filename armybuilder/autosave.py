"""The server's half of static/js/autosave.js. docs/architecture.md describes the exchange."""

import json
import re
import secrets
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from pydantic import ValidationError

from armybuilder.merging import merged
from armybuilder.regions import Region, changed_html
from armybuilder.writes.edits import Edit, Faults, Stale, Stamp
from rules.documents import Document, cause
from rules.text import quoted

AnyDocument = TypeVar("AnyDocument", bound=Document)
Reader = Callable[[AnyDocument, QueryDict], AnyDocument]
Fields = Mapping[str, tuple[str, Reader[AnyDocument]]]  # each form field's name in a sentence, and how it is set

_NUMBER = re.compile(r"-?([0-9]{1,18}|[0-9]{1,3}([, ][0-9]{3}){1,5})")


def new_tab() -> str:
    return secrets.token_hex(8)


def read_stamp(request: HttpRequest) -> Stamp:
    tab, turn, version = (request.POST.get(name, "") for name in ("tab", "turn", "version"))
    if not re.fullmatch(r"[0-9a-z]{1,32} [0-9]{1,9} [0-9]{1,9}", f"{tab} {turn} {version}"):
        raise BadRequest("A save needs its tab, turn and version. Reload the page.")
    runs = dict(re.findall(r"\b([a-z_]{1,30}):([0-9]{1,9})\b", request.POST.get("runs", "")))
    return Stamp(tab, int(turn), int(version), runs)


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
    return f"{words[0].upper()}{words[1:]}."


def _place(label: str, location: tuple[int | str, ...]) -> str:
    match location:
        case (_, int(row), str(part)):
            return f"{label}, row {row + 1}: its {part}"
        case ("mage", str(part)):
            return part
    return label


def saved_reply(request: HttpRequest, regions: Iterable[Region], version: int | None, faults: Faults) -> HttpResponse:
    html = changed_html(regions, request.POST.get("held", ""))
    outcome = json.dumps({"version": version, "faults": faults})
    return HttpResponse(html, status=422 if faults else 200, headers={"Muster-Save": outcome})


def stale_reply(stale: Stale) -> HttpResponse:
    return HttpResponse(status=409, headers={"Muster-Save": json.dumps({"version": stale.version})})
