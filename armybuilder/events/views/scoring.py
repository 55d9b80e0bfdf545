"""A player's game: typing or confirming its score, and Play."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armybuilder.battles.page_data import side_data
from armybuilder.battles.views.playing import from_the_outbox
from armybuilder.core.access import owner_of
from armybuilder.core.errors import Refused
from armybuilder.core.forms import posted
from armybuilder.core.rate_limits import CREATING, rate_limited
from armybuilder.events.access import (
    own_entrant,
    published_games,
)
from armybuilder.events.forms.rounds import ScoresForm
from armybuilder.events.services import playing, results, rounds
from armybuilder.events.views.pages import event_page, refusal_as_a_message, refusal_beside, shows_a_form
from armybuilder.models import Entrant, Match


def _own_game(entrant: Entrant, match_slug: str) -> Match | None:
    return published_games(entrant.event).filter(pk__in=rounds.matches_of(entrant), slug=match_slug).first()


def _side_of(entrant: Entrant, match: Match) -> int:
    return match.entrant_ids.index(entrant.pk)


def _game_is_gone(request: HttpRequest, entrant: Entrant) -> HttpResponse:
    messages.error(request, _("That is no longer a game of yours, so nothing was changed."))
    return redirect(entrant)


@shows_a_form
@never_cache
def score(request: HttpRequest, entrant_slug: str, match_slug: str) -> HttpResponse:
    """Confirm posts here too, with the scores that its page showed."""
    entrant = own_entrant(request, entrant_slug)
    match = _own_game(entrant, match_slug)
    if match is None:
        return _game_is_gone(request, entrant)
    side = _side_of(entrant, match)
    form = ScoresForm(posted(request), match, (match.first_report, match.second_report)[side])
    if form.is_valid():
        with refusal_beside(form):
            results.report(match, side, form.scores)
            return redirect(entrant)
    if match.scores and not form.is_bound:
        return redirect(entrant)
    boxes = [form["second"], form["first"]] if side else [form["first"], form["second"]]
    return event_page(request, "player/score", entrant.event, own=entrant, match=match, form=form, boxes=boxes)


@require_POST
@rate_limited(CREATING)
def play(request: HttpRequest, entrant_slug: str, match_slug: str) -> HttpResponse:
    entrant = own_entrant(request, entrant_slug)
    match = _own_game(entrant, match_slug)
    if match is None:
        return _game_is_gone(request, entrant)
    with refusal_as_a_message(request):
        return redirect(playing.open_battle(match, entrant.event, _side_of(entrant, match), owner_of(request)))
    return redirect(entrant)


# For a phone that loses its signal before Play: see static/js/events/play.js.


@require_safe
@never_cache
def battle_setup(request: HttpRequest, entrant_slug: str, match_slug: str) -> HttpResponse:
    entrant = own_entrant(request, entrant_slug)
    match = _own_game(entrant, match_slug)
    if match is None:
        raise Http404
    sides = [side_data(army) for army in playing.armies_for(match, entrant.event)]
    setup = {
        "side": _side_of(entrant, match),
        "sides": sides,
        "result_link": "",
        "event_page": entrant.get_absolute_url(),
    }
    return JsonResponse(setup)


@require_POST
@rate_limited(CREATING)
@from_the_outbox
def begun_on_a_phone(request: HttpRequest, entrant_slug: str, match_slug: str) -> None:
    entrant = own_entrant(request, entrant_slug)
    match = _own_game(entrant, match_slug)
    if match is None:
        raise Refused(_("The organiser has taken this game out of the event."))
    playing.open_battle(match, entrant.event, _side_of(entrant, match), owner_of(request), played_alone=True)
