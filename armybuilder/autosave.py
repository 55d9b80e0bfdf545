"""The server's half of static/js/autosave.js. docs/architecture.md describes the exchange."""

import json
import re
import secrets
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from pydantic import ValidationError

from armybuilder.regions import Region, changed_html
from armybuilder.writes import Faults, Stale, Stamp
from rules.documents import Document, cause
from rules.text import quoted

AnyDocument = TypeVar("AnyDocument", bound=Document)
Reader = Callable[[AnyDocument, QueryDict], AnyDocument]

_NUMBER = re.compile(r"-?([0-9]{1,18}|[0-9]{1,3}([, ][0-9]{3}){1,5})")


def new_tab() -> str:
    return secrets.token_hex(8)


def read_stamp(request: HttpRequest) -> Stamp:
    tab, turn, version = (request.POST.get(name, "") for name in ("tab", "turn", "version"))
    if not re.fullmatch(r"[0-9a-z]{1,32} [0-9]{1,9} [0-9]{1,9}", f"{tab} {turn} {version}"):
        raise BadRequest("A save needs its tab, turn and version. Reload the page.")
    return Stamp(tab, int(turn), int(version))


def number(text: str, blank: int | None = None) -> Any:
    """What is no number stays text, for the document to refuse in its usual words."""
    text = text.strip()
    if not text:
        return blank
    return int(re.sub("[, ]", "", text)) if _NUMBER.fullmatch(text) else text


def apply_fields(
    document: AnyDocument, posted: QueryDict, fields: Mapping[str, tuple[str, Reader[AnyDocument]]]
) -> tuple[AnyDocument, Faults]:
    """Sets the fields that the player changed, in that order. A bad one does not hold up the others."""
    faults = {}
    for name in dict.fromkeys(posted.getlist("fields")):
        if name not in fields:
            raise BadRequest(f"There is no field {quoted(name)}. Reload the page.")
        label, read = fields[name]
        try:
            document = read(document, posted)
        except ValidationError as error:
            fault = error.errors()[0]
            faults[name] = f"{_place(label, fault['loc'])} {cause(fault)}.".replace(", not null.", ".")
        except ValueError as error:
            faults[name] = f"{label} {error}."
    return document, faults


def _place(label: str, location: tuple[int | str, ...]) -> str:
    match location:
        case (_, int(row), str(part)):
            return f"{label}, row {row + 1}: its {part}"
        case ("mage", str(part)):
            return part.capitalize()
    return label


def saved_reply(request: HttpRequest, regions: Iterable[Region], version: int | None, faults: Faults) -> HttpResponse:
    html = changed_html(regions, request.POST.get("held", ""))
    outcome = json.dumps({"version": version, "faults": faults})
    return HttpResponse(html, status=422 if faults else 200, headers={"Muster-Save": outcome})


def stale_reply(stale: Stale) -> HttpResponse:
    return HttpResponse(status=409, headers={"Muster-Save": json.dumps({"version": stale.version})})
