"""A player's way in, their own page, and leaving."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.core.access import owner_of
from armybuilder.core.confirming import Question, asks_first
from armybuilder.core.forms import posted
from armybuilder.core.links import public_link
from armybuilder.core.rate_limits import CREATING, rate_limited
from armybuilder.events.access import (
    army_of,
    entrant_of_private_link,
    event_to_join,
    organised_event,
    own_entrant,
    own_entrants,
    published_games,
)
from armybuilder.events.forms.players import JoiningForm, NameForm
from armybuilder.events.overview import overview_of
from armybuilder.events.own_games import OwnGame
from armybuilder.events.readiness import Entry
from armybuilder.events.rules import rules_in_words
from armybuilder.events.services import armies, entrants
from armybuilder.events.views.pages import event_page, no_news, refusal_beside, shows_a_form


@shows_a_form
@never_cache
@rate_limited(CREATING)
def join(request: HttpRequest, joining_token: str) -> HttpResponse:
    event = event_to_join(joining_token)
    form = JoiningForm(posted(request))
    if form.is_valid():
        with refusal_beside(form, "name"):
            return redirect(entrants.join(event, form.cleaned_data["name"], owner_of(request)))
    context = {
        "event": event,
        "form": form,
        "entered": own_entrants(request).filter(event=event),
        "takes_sign_ups": entrants.takes_sign_ups(event),
        "sentences": rules_in_words(event),
    }
    return render(request, "events/player/join.html", context)


@shows_a_form
@never_cache
@rate_limited(CREATING)
def open_private_link(request: HttpRequest, entrant_token: str) -> HttpResponse:
    """Opening the link does nothing, since chat programs open links to preview them."""
    entrant = entrant_of_private_link(entrant_token)
    if request.method == "POST":
        entrants.add_holder(entrant, owner_of(request))
    if own_entrants(request).filter(pk=entrant.pk).exists():
        return redirect(entrant)
    return render(request, "events/player/link.html", {"entrant": entrant, "event": entrant.event})


@require_safe
@never_cache
def back_to_the_event(request: HttpRequest, event_slug: str) -> HttpResponse:
    """For a battle, which knows its event and not its players' pages."""
    entrant = own_entrants(request).filter(event__slug=event_slug).order_by("pk").first()
    return redirect(entrant or organised_event(request, event_slug))


@require_safe
@never_cache
def own_page(request: HttpRequest, entrant_slug: str) -> HttpResponse:
    entrant = own_entrant(request, entrant_slug)
    event = entrant.event
    if unchanged := no_news(request, event):
        return unchanged
    overview = overview_of(event)
    games = [OwnGame.of(game, entrant, event) for game in overview.games_of(entrant.slug)]
    is_in_this_round = games and overview.current and games[0].game.round_number == overview.current.number
    current = games.pop(0) if is_in_this_round else None
    battle_slug = ""
    if current and current.is_playable:
        battle_slug = (
            published_games(event).filter(slug=current.game.slug).values_list("battle_slug", flat=True).first() or ""
        )
    may_hand_in = armies.may_hand_in(entrant)
    army = army_of(request, entrant) if may_hand_in else None
    return event_page(
        request,
        "player/own_page",
        event,
        own=entrant,
        current=current,
        earlier=games,
        battle_slug=battle_slug,
        entry=Entry.of(entrant),
        army=army,
        has_been_edited=army is not None and armies.has_been_edited(army, entrant),
        may_hand_in=may_hand_in,
    )


@shows_a_form
@never_cache
def own_details(request: HttpRequest, entrant_slug: str) -> HttpResponse:
    entrant = own_entrant(request, entrant_slug)
    form = NameForm(posted(request), initial={"name": entrant.name})
    if form.is_valid():
        with refusal_beside(form, "name"):
            entrants.rename(entrant, form.cleaned_data["name"])
            return redirect(entrant)
    link = public_link(request, "events:private-link", entrant.token)
    return event_page(request, "player/details", entrant.event, own=entrant, form=form, link=link)


@asks_first
@never_cache
def leave(request: HttpRequest, entrant_slug: str) -> HttpResponse:
    entrant = own_entrant(request, entrant_slug)
    keeps_results = entrants.has_been_paired(entrant)
    question = Question(
        _("Leave %(event)s?") % {"event": entrant.event.name},
        _("Your results stand, and you are in no more rounds. Only the organiser can bring you back.")
        if keeps_results
        else _("Your name and the army that you handed in go from the event. Your own armies stay."),
        _("Leave the event"),
        back=entrant.get_absolute_url(),
    )
    if detour := question.detour(request):
        return detour
    if keeps_results:
        entrants.set_dropped(entrant, dropped=True)
        return redirect(entrant)
    entrants.remove(entrant)
    messages.success(request, _("You have left the event."))
    return redirect("events:index")
