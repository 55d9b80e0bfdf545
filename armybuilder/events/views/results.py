"""The organiser's word on a game: entering, deciding or correcting its result."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from armybuilder.core.confirming import Question, asks_first
from armybuilder.core.forms import posted
from armybuilder.events.access import (
    entrant_in,
    organised_event,
    published_games,
)
from armybuilder.events.forms.rounds import OverrulingForm
from armybuilder.events.services import results, rounds
from armybuilder.events.views.pages import event_page, refusal_as_a_message, refusal_beside, shows_a_form
from armybuilder.models import Event, Match


@shows_a_form
@never_cache
def result(request: HttpRequest, event_slug: str, match_slug: str) -> HttpResponse:
    event = organised_event(request, event_slug)
    match = published_games(event).filter(slug=match_slug).first()
    if match is None:
        messages.error(request, _("That game is no longer in the event."))
        return redirect(event)

    reports = [report for report in (match.first_report, match.second_report) if report]
    sided_with = {"first": match.first_report, "second": match.second_report}.get(request.GET.get("as", ""))
    offered = match.scores or sided_with or (reports[0] if len(reports) == 1 else None)
    form = OverrulingForm(posted(request), match, offered)
    if form.is_valid():
        with refusal_beside(form):
            results.overrule(match, form.scores, request.POST.get("seen", ""), form.cleaned_data["reason"])
            return redirect(_after_a_result(request, event, match))
    battle = event.battles.filter(slug=match.battle_slug).defer("armies").first()
    stamp = results.result_stamp(match)
    can_be_cleared = reports or (match.scores and not results.is_of_an_earlier_round(match, event))
    return event_page(
        request,
        "organiser/result",
        event,
        match=match,
        form=form,
        stamp=stamp,
        battle=battle,
        can_be_cleared=can_be_cleared,
    )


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
        _("Their opponent gets a bye for the round, and they get nothing. You can pair them again."),
        _("Give the bye"),
        back=reverse("events:result", args=[event.slug, match.slug]),
    )
    if detour := question.detour(request):
        return detour
    results.forfeit(match, absent.pk)
    messages.success(request, _("Their opponent has a bye. If they have gone home, drop them below."))
    return redirect("events:player", event.slug, absent.slug)
