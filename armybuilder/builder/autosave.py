"""The replies that static/js/autosave.js reads. docs/architecture.md describes the exchange."""

import json
from collections.abc import Iterable

from django.http import HttpResponse

from armybuilder.builder.services.saving import Saved, Stale
from armybuilder.games.regions import Region, changed_html

OUTCOME_HEADER = "Muster-Save"


def saved_reply(saved: Saved, regions: Iterable[Region], held: str) -> HttpResponse:
    faults = {name: str(fault) for name, fault in saved.faults.items()}
    outcome = json.dumps({"version": saved.version, "faults": faults})
    status = 422 if faults else 200
    return HttpResponse(changed_html(regions, held), status=status, headers={OUTCOME_HEADER: outcome})


def moved_reply(regions: Iterable[Region], held: str) -> HttpResponse:
    """A move changes no document, so the page keeps the version that it has."""
    outcome = json.dumps({"version": None, "faults": {}})
    return HttpResponse(changed_html(regions, held), headers={OUTCOME_HEADER: outcome})


def stale_reply(stale: Stale) -> HttpResponse:
    outcome = json.dumps({"version": stale.version})
    return HttpResponse(status=409, headers={OUTCOME_HEADER: outcome})
