"""The server's half of static/js/autosave.js. docs/architecture.md describes the exchange."""

import json
import re
import secrets
from collections.abc import Iterable

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse

from armybuilder.builder.changes import Faults
from armybuilder.builder.services.saving import Stale, Stamp
from armybuilder.games.regions import Region, changed_html


def new_tab() -> str:
    return secrets.token_hex(8)


def read_stamp(request: HttpRequest) -> Stamp:
    tab, turn, version = (request.POST.get(name, "") for name in ("tab", "turn", "version"))
    if not re.fullmatch(r"[0-9a-z]{1,32} [0-9]{1,9} [0-9]{1,9}", f"{tab} {turn} {version}"):
        raise BadRequest("A save needs its tab, turn and version. Reload the page.")
    runs = dict(re.findall(r"\b([a-z_]{1,30}):([0-9]{1,9})\b", request.POST.get("runs", "")))
    return Stamp(tab, int(turn), int(version), runs)


def saved_reply(request: HttpRequest, regions: Iterable[Region], version: int | None, faults: Faults) -> HttpResponse:
    html = changed_html(regions, request.POST.get("held", ""))
    outcome = json.dumps({"version": version, "faults": faults})
    return HttpResponse(html, status=422 if faults else 200, headers={"Muster-Save": outcome})


def stale_reply(stale: Stale) -> HttpResponse:
    return HttpResponse(status=409, headers={"Muster-Save": json.dumps({"version": stale.version})})
