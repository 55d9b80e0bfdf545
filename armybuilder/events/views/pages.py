"""What an event's pages share: their frame, asking for news, and telling of a refusal."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from armybuilder.core.errors import Refused
from armybuilder.events.access import organised_events, own_entrants
from armybuilder.events.overview import overview_of
from armybuilder.models import Entrant, Event

shows_a_form = require_http_methods(["GET", "HEAD", "POST"])


def is_a_poll(request: HttpRequest) -> bool:
    """A page that keeps itself up to date asks for its own address, with the revision that it shows."""
    return "revision" in request.GET and "HX-Request" in request.headers


def no_news(request: HttpRequest, event: Event) -> HttpResponse | None:
    """Most polls end here, having cost one query."""
    if is_a_poll(request) and request.GET["revision"] == event.revision:
        return HttpResponse(status=204)
    return None


def event_page(
    request: HttpRequest, template: str, event: Event, own: Entrant | None = None, **context: object
) -> HttpResponse:
    """`own` is the visitor's place in the event, if the view has it already."""
    frame = {
        "event": event,
        "overview": overview_of(event),
        "own": own or own_entrants(request).filter(event=event).order_by("pk").first(),
        "is_organiser": organised_events(request).filter(pk=event.pk).exists(),
        "is_a_poll": is_a_poll(request),
        "now": timezone.now(),
    }
    return render(request, f"events/{template}.html", {**frame, **context})


@contextmanager
def refusal_beside(form: forms.Form, field: str | None = None) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        form.add_error(field, str(refusal))


@contextmanager
def refusal_as_a_message(request: HttpRequest) -> Iterator[None]:
    """For a button, whose page has fallen behind the event. The page that follows shows how things stand."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))
