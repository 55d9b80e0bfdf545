from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from armybuilder.games.legions.reference import SECTIONS, search
from armybuilder.games.registry import GAMES, SMALLER_GAMES
from armybuilder.reference.forms import WeaponForm
from rules.catalogue import current_catalogue, current_revision
from rules.engine.legions.weapon_price import formula_price


@require_safe
@vary_on_headers("HX-Target")
def reference(request: HttpRequest, section: str = "costs") -> HttpResponse:
    if section not in SECTIONS:
        raise Http404
    catalogue, query = current_catalogue(), request.GET.get("q", "").strip()[:100]
    title, tables = SECTIONS[section]
    context: dict[str, Any] = {
        "sections": [(key, label) for key, (label, _) in SECTIONS.items()],
        "section": section,
        "title": title,
        "query": query,
        "tables": search(catalogue, query) if query else tables(catalogue),
    }
    if section == "weapons" and not query:
        form = WeaponForm(
            request.GET if "might" in request.GET else {"might": 4, "close": 12, "long": 24}, label_suffix=""
        )
        context |= {"calculator": form, "price": formula_price(**form.cleaned_data) if form.is_valid() else None}
    fragments = {"results": "reference/results.html", "weapon-price": "reference/weapon_price.html"}
    return render(request, fragments.get(request.headers.get("HX-Target", ""), "reference/page.html"), context)


@require_safe
def other_games(request: HttpRequest, game_key: str = "") -> HttpResponse:
    if not game_key:
        return render(request, "reference/games.html", {"games": SMALLER_GAMES})
    if not (game := GAMES.get(game_key)) or game not in SMALLER_GAMES:
        raise Http404
    tables = game.reference_tables(game.catalogue(current_revision()))
    return render(request, "reference/game.html", {"other": game, "tables": tables})
