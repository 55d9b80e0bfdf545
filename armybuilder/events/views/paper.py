"""An event on paper: a round's pairings and score slips, and the armies."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.core.links import public_link
from armybuilder.core.rate_limits import DOWNLOADS, rate_limited
from armybuilder.events.access import entrant_with_a_visible_army, organised_event, public_event
from armybuilder.events.overview import overview_of
from armybuilder.events.views.pages import event_page
from armybuilder.models import Entrant, Event
from armybuilder.sharing.snapshots import roster_in
from rules.engine.documents import MAX_COPIES
from rules.engine.text import fold


@require_safe
@never_cache
def print_round(request: HttpRequest, event_token: str, number: int) -> HttpResponse:
    event = public_event(event_token)
    played = next((each for each in overview_of(event).rounds if each.number == number), None)
    if played is None:
        raise Http404
    return event_page(
        request,
        "paper/slips" if request.GET.get("layout") == "slips" else "paper/pairings",
        event,
        played=played,
        link=public_link(request, "events:standings", event_token),
    )


@require_safe
@never_cache
@rate_limited(DOWNLOADS)
def print_armies(request: HttpRequest, event_slug: str) -> HttpResponse:
    event = organised_event(request, event_slug)
    handed_in = event.entrants.filter(handed_in__isnull=False, dropped=False)
    return _armies_on_paper(request, event, list(handed_in), back=reverse("events:players", args=[event.slug]))


@require_safe
@never_cache
def print_army(request: HttpRequest, event_token: str, entrant_slug: str) -> HttpResponse:
    event = public_event(event_token)
    entrant = entrant_with_a_visible_army(request, event, entrant_slug)
    return _armies_on_paper(request, event, [entrant], back=reverse("events:roster", args=[event_token, entrant_slug]))


def _armies_on_paper(request: HttpRequest, event: Event, players: list[Entrant], back: str) -> HttpResponse:
    sheets = []
    for entrant in sorted(players, key=lambda entrant: fold(entrant.name)):
        roster = roster_in(entrant.snapshot)
        sheets.append((entrant.name, roster, MAX_COPIES if roster.prints_every_copy else 1))
    return event_page(request, "paper/armies", event, sheets=sheets, back=back)
