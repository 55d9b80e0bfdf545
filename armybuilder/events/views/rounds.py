"""The organiser's work on a round: drawing it, its pairs, publishing it, and its clock."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from armybuilder.core.confirming import Question, asks_first
from armybuilder.core.forms import posted
from armybuilder.core.rate_limits import COSTLY, rate_limited
from armybuilder.events.access import (
    entrant_in,
    organised_event,
)
from armybuilder.events.forms.rounds import THE_BYE, ClockForm, DrawForm, PairForm
from armybuilder.events.overview import Game, Overview, ShownRound, overview_of, settled_rows, shown_rounds
from armybuilder.events.readiness import Readiness, entries_of
from armybuilder.events.services import pairs, rounds
from armybuilder.events.views.pages import event_page, refusal_as_a_message, refusal_beside, shows_a_form


@require_POST
@rate_limited(COSTLY)
def draw(request: HttpRequest, event_slug: str) -> HttpResponse:
    event = organised_event(request, event_slug)
    number = DrawForm(request.POST).validated().cleaned_data["number"]
    with refusal_as_a_message(request):
        return redirect("events:round", event.slug, rounds.draw_round(event, number).slug)
    return redirect(event)


@shows_a_form
@never_cache
def round_page(request: HttpRequest, event_slug: str, round_slug: str) -> HttpResponse:
    """A round's pairs, to change. A draft is published from here."""
    event = organised_event(request, event_slug)
    stored = event.rounds.filter(slug=round_slug).first()
    stamp = stored and rounds.pairs_stamp(stored)  # first, so that it is never newer than the pairs that are shown
    shown = next((each for each in shown_rounds(settled_rows(event)) if each.slug == round_slug), None)
    if stored is None or shown is None:
        if request.method == "POST":
            messages.error(request, _("That round has been drawn again or taken back, so nothing was swapped."))
        return redirect(event)

    overview = overview_of(event)
    form = PairForm(posted(request), shown, overview.players, one=request.GET.get("one", ""))
    if form.is_valid():
        one, other, table = (form.cleaned_data[name] for name in ("one", "other", "table"))
        with refusal_beside(form):
            opponent = None if other == THE_BYE else entrant_in(event, other)
            pairs.pair_together(event, round_slug, entrant_in(event, one), opponent, table)
            return redirect(request.path)

    return event_page(
        request,
        "organiser/round",
        event,
        played=stored,
        stamp=stamp,
        pairs=_pairs_of(shown, overview),
        form=form,
        readiness=Readiness.of(entries_of(event)),
    )


def _pairs_of(shown: ShownRound, overview: Overview) -> list[tuple[Game, list[float], bool]]:
    """Each game, its players' points, and whether it is a rematch or a second bye."""
    earlier = (game for each in overview.rounds if each.number < shown.number for game in each.games)
    met = {game.slugs for game in earlier}
    points = {line.player.slug: line.points for line in overview.standings}
    return [(game, [points.get(player.slug, 0) for player in game.players], game.slugs in met) for game in shown.games]


@require_POST
def publish(request: HttpRequest, event_slug: str, round_slug: str) -> HttpResponse:
    event = organised_event(request, event_slug)
    with refusal_as_a_message(request):
        rounds.publish(
            event,
            round_slug,
            request.POST.get("seen", ""),
            reveals_armies="reveal" in request.POST,
            starts_clock="clock" in request.POST,
        )
    return redirect(event)


@asks_first
@never_cache
def take_back(request: HttpRequest, event_slug: str, round_slug: str) -> HttpResponse:
    event = organised_event(request, event_slug)
    played = event.rounds.filter(slug=round_slug).first()
    if played is None:  # as after a second tap
        return redirect(event)
    question = Question(
        _("Take back round %(number)s?") % {"number": played.number},
        _("Its pairs and its results go, and you can draw it again. The record keeps the settled results."),
        _("Take it back"),
        back=event.get_absolute_url(),
        is_needed=played.is_published,
    )
    if detour := question.detour(request):
        return detour
    with refusal_as_a_message(request):
        rounds.take_back(played)
    return redirect(event)


@shows_a_form
@never_cache
def clock(request: HttpRequest, event_slug: str, round_slug: str) -> HttpResponse:
    event = organised_event(request, event_slug)
    played = get_object_or_404(event.rounds, slug=round_slug, is_published=True)
    form = ClockForm(posted(request), initial={"minutes": event.round_minutes})
    if form.is_valid():
        rounds.set_clock(played, form.cleaned_data["minutes"])
        return redirect(event)
    return event_page(request, "organiser/clock", event, form=form, played=played)
