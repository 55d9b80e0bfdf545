"""The organiser's work on a round: drawing it, its draft, its clock and its results."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from armybuilder.core.confirming import Question, asks_first
from armybuilder.core.forms import posted
from armybuilder.core.rate_limits import COSTLY, rate_limited
from armybuilder.events.access import (
    entrant_in,
    organised_event,
    published_games,
)
from armybuilder.events.forms.rounds import THE_BYE, ClockForm, DrawForm, OverrulingForm, PairForm
from armybuilder.events.overview import overview_of, settled_rows, shown_rounds
from armybuilder.events.services import results, rounds
from armybuilder.events.views.pages import event_page, refusal_as_a_message, refusal_beside, shows_a_form
from armybuilder.models import Event, Match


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
    """A draft, whose pairs can be swapped. Once it is published or drawn again, the desk has what became of it."""
    event = organised_event(request, event_slug)
    draft = next((each for each in shown_rounds(settled_rows(event)) if each.slug == round_slug), None)
    if draft is None or draft.is_published:
        if request.method == "POST":
            messages.error(request, _("That draft has been published or drawn again, so nothing was swapped."))
        return redirect(event)

    form = PairForm(posted(request), draft)
    if form.is_valid():
        one, other = form.cleaned_data["one"], form.cleaned_data["other"]
        with refusal_beside(form):
            opponent = None if other == THE_BYE else entrant_in(event, other)
            rounds.pair_together(event, round_slug, entrant_in(event, one), opponent)
            return redirect(request.path)

    overview = overview_of(event)
    played = {frozenset(player.slug for player in game.players) for each in overview.rounds for game in each.games}
    points = {line.player.slug: line.points for line in overview.standings}
    pairs = [
        {
            "game": game,
            "points": [points.get(player.slug, 0) for player in game.players],
            "is_a_repeat": frozenset(player.slug for player in game.players) in played,
        }
        for game in draft.games
    ]
    return event_page(request, "organiser/draft", event, draft=draft, pairs=pairs, form=form)


@require_POST
def publish(request: HttpRequest, event_slug: str, round_slug: str) -> HttpResponse:
    event = organised_event(request, event_slug)
    with refusal_as_a_message(request):
        rounds.publish(event, round_slug, reveals_armies="reveal" in request.POST)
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
        _("Its pairs and its results go, and you can draw it again. The record keeps the results."),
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


@shows_a_form
@never_cache
def result(request: HttpRequest, event_slug: str, match_slug: str) -> HttpResponse:
    event = organised_event(request, event_slug)
    match = published_games(event).filter(slug=match_slug).first()
    if match is None:
        messages.error(request, _("That game is no longer in the event."))
        return redirect(event)

    reports = [report for report in (match.first_report, match.second_report) if report]
    undisputed = match.scores or (reports[0] if len(reports) == 1 else None)
    form = OverrulingForm(posted(request), match, undisputed)
    if form.is_valid():
        with refusal_beside(form):
            results.overrule(match, form.scores, request.POST.get("seen", ""), form.cleaned_data["reason"])
            return redirect(_after_a_result(request, event, match))
    battle = event.battles.filter(slug=match.battle_slug).defer("armies").first()
    stamp = results.stamp_of(match)
    return event_page(request, "organiser/result", event, match=match, form=form, stamp=stamp, battle=battle)


def _after_a_result(request: HttpRequest, event: Event, match: Match) -> str:
    """An organiser with a pile of slips goes straight on to the next table."""
    unfinished = published_games(event).filter(round=match.round, scores__isnull=True).order_by("table")
    following = unfinished.filter(table__gt=match.table).first() or unfinished.first()
    if following and "and_next" in request.POST:
        messages.success(request, _("Table %(table)s is saved.") % {"table": match.table})
        return reverse("events:result", args=[event.slug, following.slug])
    return event.get_absolute_url()


@require_POST
def clear_result(request: HttpRequest, event_slug: str, match_slug: str) -> HttpResponse:
    event = organised_event(request, event_slug)
    match = get_object_or_404(published_games(event), slug=match_slug)
    with refusal_as_a_message(request):
        results.overrule(match, None, request.POST.get("seen", ""), reason="")
    return redirect("events:result", event.slug, match.slug)


@asks_first
@never_cache
def forfeit(request: HttpRequest, event_slug: str, match_slug: str, entrant_slug: str) -> HttpResponse:
    event = organised_event(request, event_slug)
    absent = entrant_in(event, entrant_slug)
    match = rounds.matches_of(absent).filter(pk__in=published_games(event), slug=match_slug).first()
    if match is None:  # as after a second tap
        return redirect(event)
    question = Question(
        _("Did %(player)s miss this game?") % {"player": absent.name},
        _("Their opponent gets a bye for the round, and they get nothing. If they have left, drop them too."),
        _("Give the bye"),
        back=reverse("events:result", args=[event.slug, match.slug]),
    )
    if detour := question.detour(request):
        return detour
    results.forfeit(match, absent.pk)
    return redirect(event)
