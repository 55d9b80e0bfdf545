"""The organiser's pages of the players and their armies."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from armybuilder.core.confirming import Question, asks_first
from armybuilder.core.forms import posted
from armybuilder.core.links import public_link
from armybuilder.core.rate_limits import CREATING, rate_limited
from armybuilder.events.access import (
    entrant_in,
    organised_event,
)
from armybuilder.events.forms.players import NameForm, NamesForm, ReviewForm
from armybuilder.events.readiness import Entry, Readiness, entries_of
from armybuilder.events.services import armies, entrants, events, rounds
from armybuilder.events.views.handing_in import hand_in_page
from armybuilder.events.views.pages import event_page, no_news, refusal_as_a_message, refusal_beside, shows_a_form
from armybuilder.games.game import Feature
from armybuilder.games.registry import GAMES
from armybuilder.models import Entrant
from rules.engine.messages import all_of


def _page_of(entrant: Entrant) -> str:
    return reverse("events:player", args=[entrant.event.slug, entrant.slug])


@shows_a_form
@never_cache
@rate_limited(CREATING)
def players(request: HttpRequest, event_slug: str) -> HttpResponse:
    event = organised_event(request, event_slug)
    if unchanged := no_news(request, event):
        return unchanged
    form = NamesForm(posted(request))
    if form.is_valid():
        with refusal_beside(form, "names"):
            added = entrants.add_players(event, form.cleaned_data["names"])
            messages.success(request, _("Added: %(players)s.") % {"players": all_of(each.name for each in added)})
            is_one_late_player = len(added) == 1 and not entrants.takes_sign_ups(event)
            return redirect(_page_of(added[0]) if is_one_late_player else request.path)
    entries = entries_of(event)
    has_odds = Feature.ODDS in GAMES[event.game].features
    readiness = Readiness.of(entries)
    return event_page(
        request, "organiser/players", event, form=form, entries=entries, readiness=readiness, has_odds=has_odds
    )


@require_POST
def reveal_armies(request: HttpRequest, event_slug: str) -> HttpResponse:
    event = organised_event(request, event_slug)
    events.reveal_armies(event, is_revealed="hide" not in request.POST)
    return redirect("events:players", event.slug)


@shows_a_form
@never_cache
def player(request: HttpRequest, event_slug: str, entrant_slug: str) -> HttpResponse:
    """It takes two forms: the answer to their army, and a new name."""
    event = organised_event(request, event_slug)
    entrant = entrant_in(event, entrant_slug)
    is_a_review = "verdict" in request.POST
    review = ReviewForm(request.POST if is_a_review else None, initial={"note": entrant.note})
    renaming = NameForm(None if is_a_review else posted(request), initial={"name": entrant.name})

    if review.is_valid():
        with refusal_beside(review):
            answer = review.cleaned_data
            armies.review(entrant, answer["verdict"], answer["note"], answer["seen"])
            return redirect("events:players", event.slug)
    if renaming.is_valid():
        with refusal_beside(renaming, "name"):
            entrants.rename(entrant, renaming.cleaned_data["name"])
            return redirect(_page_of(entrant))

    return event_page(
        request,
        "organiser/player",
        event,
        entrant=entrant,
        entry=Entry.of(entrant),
        stamp=armies.army_stamp(entrant),
        review=review,
        renaming=renaming,
        link=public_link(request, "events:private-link", entrant.token),
        may_hand_in=armies.may_hand_in(entrant),
        has_been_paired=entrants.has_been_paired(entrant),
        missed_round=rounds.round_without(entrant),
    )


@shows_a_form
@never_cache
@rate_limited(CREATING)
def hand_in_for(request: HttpRequest, event_slug: str, entrant_slug: str) -> HttpResponse:
    entrant = entrant_in(organised_event(request, event_slug), entrant_slug)
    return hand_in_page(request, entrant, back=_page_of(entrant), by_an_organiser=True)


@require_POST
def allow_late_army(request: HttpRequest, event_slug: str, entrant_slug: str) -> HttpResponse:
    entrant = entrant_in(organised_event(request, event_slug), entrant_slug)
    armies.allow_late_army(entrant)
    messages.success(request, _("They can hand in one more army."))
    return redirect(_page_of(entrant))


@require_POST
def drop(request: HttpRequest, event_slug: str, entrant_slug: str) -> HttpResponse:
    entrant = entrant_in(organised_event(request, event_slug), entrant_slug)
    entrants.set_dropped(entrant, dropped="bring_back" not in request.POST)
    return redirect(_page_of(entrant))


@asks_first
@never_cache
def remove(request: HttpRequest, event_slug: str, entrant_slug: str) -> HttpResponse:
    event = organised_event(request, event_slug)
    entrant = entrant_in(event, entrant_slug)
    question = Question(
        _("Remove %(player)s?") % {"player": entrant.name},
        _("Their page and the army that they handed in go from the event."),
        _("Remove them"),
        back=_page_of(entrant),
    )
    if detour := question.detour(request):
        return detour
    with refusal_as_a_message(request):
        entrants.remove(entrant)
    return redirect("events:players", event.slug)


@asks_first
@never_cache
def renew_link(request: HttpRequest, event_slug: str, entrant_slug: str) -> HttpResponse:
    entrant = entrant_in(organised_event(request, event_slug), entrant_slug)
    question = Question(
        _("Make a new link for %(player)s?") % {"player": entrant.name},
        _("The old one stops working, and every device that has their page loses it. Their army and results stay."),
        _("Make a new link"),
        back=_page_of(entrant),
        about=entrant.token,
    )
    if detour := question.detour(request):
        return detour
    entrants.renew_link(entrant)
    messages.success(request, _("The link is new. Let them scan it."))
    return redirect(question.back)
