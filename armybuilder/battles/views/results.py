"""A player's battles, and the result that anyone with its link can follow."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.battles.listing import listed
from armybuilder.battles.loading import log_of
from armybuilder.battles.opponents import playable
from armybuilder.core.access import battles_of, existing_owner, own_armies, shared_battle
from rules.engine.legions.play.state import OWN, SIDES
from rules.engine.legions.play.story import turns_of

BATTLES_A_PAGE = 24
ARMIES_OFFERED = 8


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    player = existing_owner(request)
    page = Paginator(battles_of(player), BATTLES_A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "battles": listed(player, page), "armies": playable(own_armies(request))[:ARMIES_OFFERED]}
    return render(request, "battles/index.html", context)


@require_safe
@never_cache
def result_page(request: HttpRequest, battle_token: str) -> HttpResponse:
    battle = shared_battle(battle_token)
    with log_of(battle) as log:
        state = log.state
        sides = [
            {
                "name": side.name,
                "points": side.points,
                "score": log.score(number),
                "result": log.result(number),
                "pieces": state.pieces_of(number),
            }
            for number, side in zip(SIDES, state.sides, strict=True)
        ]
        context = {
            "battle": battle,
            "state": state,
            "sides": sides,
            "result": log.result(OWN),
            "is_finished": log.is_finished,
            "has_hidden_figures": any(not log.shown_figures(side) for side in state.seals),
            "turns": turns_of(log),
        }
    return render(request, "battles/result.html", context)
