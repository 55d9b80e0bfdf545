from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from armybuilder.games import GAMES, OTHERS
from armybuilder.reference import SECTIONS, search
from rules.catalogue import current_catalogue, current_revision
from rules.legions.stats import MAX_STAT
from rules.legions.weapon_price import band_faults, formula_price
from rules.models.legions import MAX_RANGE, validate_hits


class WeaponForm(forms.Form):
    might = forms.IntegerField(min_value=0, max_value=MAX_STAT)
    close = forms.IntegerField(label="Close range", min_value=1, max_value=MAX_RANGE, required=False)
    long = forms.IntegerField(label="Long range", min_value=1, max_value=MAX_RANGE, required=False)
    close_hits = forms.CharField(label="Hits at close", required=False, validators=[validate_hits])
    long_hits = forms.CharField(label="Hits at long", required=False, validators=[validate_hits])

    def clean(self) -> None:
        if not self.errors:
            bands = {name: value for name, value in self.cleaned_data.items() if name != "might"}
            for field, fault in band_faults(**bands).items():
                self.add_error(field, fault)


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
        return render(request, "reference/games.html", {"games": OTHERS})
    if not (game := GAMES.get(game_key)) or not game.reference:
        raise Http404
    tables = game.reference(game.catalogue(current_revision()))
    return render(request, "reference/game.html", {"other": game, "tables": tables})
