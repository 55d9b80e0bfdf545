"""A player's battles, and the result that anyone with its link can follow."""

from typing import NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.battles.listing import listed
from armybuilder.battles.loading import log_of
from armybuilder.battles.opponents import playable
from armybuilder.core.access import battles_of, existing_owner, own_armies, shared_battle
from rules.engine.legions.play.log import Log
from rules.engine.legions.play.state import OWN, SIDES, Piece
from rules.engine.legions.play.story import turns_of
from rules.engine.legions.play.victory import Result, Score
from rules.engine.messages import Text

BATTLES_A_PAGE = 24
ARMIES_OFFERED = 8


class SideResult(NamedTuple):
    name: Text
    points: int
    score: Score
    result: Result
    pieces: list[Piece]

    @classmethod
    def of(cls, log: Log, side: int) -> "SideResult":
        army = log.state.sides[side]
        return cls(army.name, army.points, log.score(side), log.result(side), log.state.pieces_of(side))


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
        sides = [SideResult.of(log, side) for side in SIDES]
        context = {
            "battle": battle,
            "state": state,
            "sides": sides,
            "result": sides[OWN].result,
            "winner": next((side for side in sides if side.result.is_a_win), None),
            "has_a_seat": battle.has_a_seat_for(existing_owner(request)),
            "is_finished": log.is_finished,
            "has_hidden_figures": any(not log.shown_figures(side) for side in state.seals),
            "turns": turns_of(log),
        }
    return render(request, "battles/result.html", context)
