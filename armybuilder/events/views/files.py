"""Exporting and importing an event, and POST /api/event."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from armybuilder.core.access import owner_of
from armybuilder.core.api import json_answer
from armybuilder.core.forms import command_id_of, posted
from armybuilder.core.rate_limits import COSTLY, COSTLY_POSTS, CREATING, DOWNLOADS, rate_limited
from armybuilder.events import files, sheets
from armybuilder.events.access import (
    organised_event,
    public_event,
)
from armybuilder.events.forms.settings import ImportForm
from armybuilder.events.overview import overview_of
from armybuilder.events.views.pages import refusal_beside, shows_a_form
from armybuilder.exchange.downloads import attachment, file_name
from rules.engine.files import BadFile

CSV = "text/csv; charset=utf-8"


@require_safe
@never_cache
@rate_limited(DOWNLOADS)
def event_file(request: HttpRequest, event_slug: str) -> HttpResponse:
    event = organised_event(request, event_slug)
    return attachment(files.write_event_file(event).encode(), file_name(event.name, "json"), "application/json")


@require_safe
@never_cache
def standings_csv(request: HttpRequest, event_token: str) -> HttpResponse:
    event = public_event(event_token)
    content = sheets.standings_csv(overview_of(event)).encode()
    return attachment(content, file_name(f"{event.name} - standings", "csv"), CSV)


@require_safe
@never_cache
def games_csv(request: HttpRequest, event_token: str) -> HttpResponse:
    event = public_event(event_token)
    content = sheets.games_csv(overview_of(event)).encode()
    return attachment(content, file_name(f"{event.name} - games", "csv"), CSV)


@shows_a_form
@never_cache
@rate_limited(COSTLY_POSTS)
@rate_limited(CREATING)
def import_event(request: HttpRequest) -> HttpResponse:
    form = ImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        try:
            with refusal_beside(form):
                event = files.import_event(owner_of(request), form.cleaned_data["file"], command_id_of(request))
                messages.success(request, _("Imported, with new links. Each player's is under Players."))
                for note in form.notes:
                    messages.info(request, str(note))
                return redirect(event)
        except BadFile as refusal:
            for fault in refusal.faults:
                form.add_error("file", str(fault))
    return render(request, "events/organiser/import.html", {"form": form})


@csrf_exempt
@rate_limited(COSTLY, as_json=True)
def api(request: HttpRequest) -> JsonResponse:
    return json_answer(request, files.answer_to)
