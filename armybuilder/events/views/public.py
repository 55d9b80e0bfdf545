"""What anyone with an event's public link can read. Its players and organisers read the same pages."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.core.links import public_link
from armybuilder.events.access import entrant_with_a_visible_army, organised_events, public_event
from armybuilder.events.overview import Overview, overview_of
from armybuilder.events.rules import pack_copy_of, rules_in_words
from armybuilder.events.services.entrants import takes_sign_ups
from armybuilder.events.views.pages import event_page, no_news
from armybuilder.sharing.snapshots import roster_in
from rules.engine.events.documents import MAX_ROUNDS, Points

PROJECTOR_LAYOUTS = {
    "names": gettext_lazy("Tables by name"),
    "standings": gettext_lazy("Standings"),
    "both": gettext_lazy("Games and standings"),
}
MOST_PLAYERS_FOR_BOTH = 12  # more do not fit on one screen


def _live_page(request: HttpRequest, event_token: str, template: str) -> HttpResponse:
    event = public_event(event_token)
    return no_news(request, event) or event_page(request, f"public/{template}", event)


@require_safe
@never_cache
def standings(request: HttpRequest, event_token: str) -> HttpResponse:
    return _live_page(request, event_token, "standings")


@require_safe
@never_cache
def all_rounds(request: HttpRequest, event_token: str) -> HttpResponse:
    """One round: the one that the address asks for, or else the last."""
    event = public_event(event_token)
    if unchanged := no_news(request, event):
        return unchanged
    overview = overview_of(event)
    by_number = {str(each.number): each for each in overview.rounds}
    shown = by_number.get(request.GET.get("round", ""), overview.current)
    # The record of a round that has been taken back stands under the last that is left.
    numbers = {shown.number} if shown else set()
    if shown is overview.current:
        numbers |= set(range(len(overview.rounds) + 1, MAX_ROUNDS + 1))
    changes = [line for line in overview.changes if line.change.round in numbers]
    return event_page(request, "public/rounds", event, shown=shown, changes=changes)


@require_safe
@never_cache
def all_armies(request: HttpRequest, event_token: str) -> HttpResponse:
    return _live_page(request, event_token, "armies")


@require_safe
@never_cache
def projector(request: HttpRequest, event_token: str) -> HttpResponse:
    event = public_event(event_token)
    if unchanged := no_news(request, event):
        return unchanged
    is_signing_up = takes_sign_ups(event) and organised_events(request).filter(pk=event.pk).exists()
    return event_page(
        request,
        "public/projector",
        event,
        layouts=PROJECTOR_LAYOUTS,
        shown=_layout(overview_of(event), request.GET.get("show", "")),
        link=public_link(request, "events:standings", event_token),
        joining_link=public_link(request, "events:join", event.join_token) if is_signing_up else "",
    )


def _layout(overview: Overview, asked: str) -> str:
    """Unless one is asked for, it follows the day."""
    if overview.current and asked in PROJECTOR_LAYOUTS:
        return asked
    if overview.is_between_rounds:
        return "standings"
    return "both" if len(overview.players) <= MOST_PLAYERS_FOR_BOTH else "names"


@require_safe
@never_cache
def rules_page(request: HttpRequest, event_token: str) -> HttpResponse:
    event = public_event(event_token)
    return event_page(
        request,
        "public/rules",
        event,
        pack=pack_copy_of(event),
        sentences=rules_in_words(event),
        points=Points.model_validate(event.points),
    )


@require_safe
@never_cache
def roster(request: HttpRequest, event_token: str, entrant_slug: str) -> HttpResponse:
    event = public_event(event_token)
    entrant = entrant_with_a_visible_army(request, event, entrant_slug)
    return event_page(request, "public/roster", event, entrant=entrant, roster=roster_in(entrant.snapshot))
