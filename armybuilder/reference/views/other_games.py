"""The list of the smaller games, and each one's page of reference."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.games.registry import GAMES, SMALLER_GAMES
from rules.catalogue import current_revision


@require_safe
@never_cache
def other_games(request: HttpRequest) -> HttpResponse:
    return render(request, "reference/other_games.html", {"other_games": SMALLER_GAMES})


@require_safe
@never_cache
def other_game(request: HttpRequest, game_key: str) -> HttpResponse:
    game = GAMES.get(game_key)
    if game is None or game not in SMALLER_GAMES:
        raise Http404
    tables = game.reference_tables(game.catalogue(current_revision()))
    return render(request, "reference/other_game.html", {"other_game": game, "tables": tables})
