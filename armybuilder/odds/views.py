from collections.abc import Callable
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from armybuilder.armies.loading import load
from armybuilder.core.access import editable_army
from armybuilder.core.api import json_answer
from armybuilder.core.rate_limits import COSTLY, rate_limited
from armybuilder.games.features import with_feature
from armybuilder.games.game import Feature
from armybuilder.odds import results
from armybuilder.odds.api import odds_answer
from armybuilder.odds.controls import Controls
from armybuilder.odds.grid import CHARGES, VERDICTS, grid
from armybuilder.odds.sources import Source, chosen_sources, sources
from rules.catalogue import catalogue_at, current_revision
from rules.engine.legions.cards import unit_card
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import ArmyDesign, ListDesign
from rules.engine.legions.odds.dice import TooMuch
from rules.engine.legions.odds.fighter import Fighter
from rules.engine.legions.odds.shooting import shooting_weapons
from rules.engine.legions.odds.worth import MOST_FOES, STANDARD_FOES, best_upgrades, bouts
from rules.engine.legions.pricing import unit_price
from rules.engine.legions.stand import Stand, build_stand


class Kind(NamedTuple):
    roles: tuple[str, ...]
    suits: Callable[[Stand], object]  # the first side's unit, until the player picks one
    results: Callable[[list[Stand], list[Controls], Controls], dict[str, Any]]


def _is_troops(stand: Stand) -> bool:
    return stand.design.kind == "multi"


KINDS = {
    "melee": Kind(("Attacker", "Defender"), _is_troops, results.melee_results),
    "shooting": Kind(("Shooter", "Target"), shooting_weapons, results.shooting_results),
    "magic": Kind(("Mage",), lambda stand: stand.design.mage, results.casting_results),
}
TABS = {"melee": "Melee", "shooting": "Shooting", "magic": "Magic", "armies": "Army against army"}


class Side(NamedTuple):
    name: str
    role: str
    source: Source
    controls: Controls


@require_safe
@never_cache
@vary_on_headers("HX-Request")
@rate_limited(COSTLY)
def odds_page(request: HttpRequest, kind: str = "melee") -> HttpResponse:
    found = sources(request)
    *chosen, faults = chosen_sources(request, found)
    roles = KINDS[kind].roles if kind in KINDS else ("Down the side", "Along the top")
    sides = [
        Side(n, role, source, Controls(request.GET, f"{n}_"))
        for n, role, source in zip("ab", roles, chosen, strict=False)
    ]
    controls = Controls(request.GET)
    context: dict[str, Any] = {
        "kind": kind,
        "tabs": TABS,
        "sources": found.values(),
        "chosen": chosen,
        "faults": faults,
        "sides": sides,
        "controls": controls,
    }
    try:
        if empty := [side.source.title for side in sides if not side.source.stands]:
            context["refusal"] = f"{empty[0]} has no units yet."
        else:
            context |= _one_against_one(KINDS[kind], sides, controls) if kind in KINDS else _armies(chosen, controls)
    except TooMuch as limit:
        context["refusal"] = str(limit)
    return render(request, "odds/form.html" if "HX-Request" in request.headers else "odds/page.html", context)


def _one_against_one(kind: Kind, sides: list[Side], controls: Controls) -> dict[str, Any]:
    keys = []
    for side, suits in zip(sides, (kind.suits, _is_troops), strict=False):
        stands = sorted(side.source.stands.items(), key=lambda held: (not suits(held[1]), not _is_troops(held[1])))
        keys.append(side.controls.ask("unit", "Unit", {key: side.source.names[key] for key, _ in stands}))
    picked = [side.source.stands[key] for side, key in zip(sides, keys, strict=True)]
    context = {"cards": [unit_card(stand) for stand in picked], "swapped": _swapped(sides)}
    return context | kind.results(picked, [side.controls for side in sides], controls)


def _swapped(sides: list[Side]) -> str:
    """A query in which the two sides have changed places, each with its settings."""
    query: dict[str, object] = {}
    for name, side in zip("ba", sides, strict=False):
        settings = {key: value for key, value in side.controls.query.items() if key.startswith(f"{side.name}_")}
        settings |= {control.name: control.value for control in side.controls}
        query |= {name: side.source.key, **{name + key[1:]: value for key, value in settings.items()}}
    return urlencode(query)


def _armies(chosen: list[Source], controls: Controls) -> dict[str, Any]:
    stands = [stand for source in chosen for stand in source.stands.values()]
    return {
        "grid": grid(chosen[0], chosen[1], controls.ask("charging", "Who charges", CHARGES)),
        "enemies": chosen[1].names.values(),
        "verdicts": VERDICTS,
        "not_modelled": list(dict.fromkeys(name for stand in stands for name in Fighter(stand).not_modelled())),
    }


@require_safe
@never_cache
@rate_limited(COSTLY)
def unit_worth(request: HttpRequest, slug: str, unit_id: int) -> HttpResponse:
    """The designer's folded panel."""
    army = load(with_feature(editable_army(request, slug), Feature.ODDS))
    assert isinstance(army.design, ArmyDesign | ListDesign) and isinstance(army.catalogue, Catalogue)
    stand = build_stand(army.design.units[army.index_of(unit_id)], army.catalogue, army.design.lift_caps)
    found = sources(request)
    _, enemy, faults = chosen_sources(request, found)
    against = enemy if (request.GET.get("b") or request.GET.get("link")) and enemy.stands and not faults else None
    if against:
        dearest = sorted(against.stands.items(), key=lambda held: -unit_price(held[1]))[:MOST_FOES]
    else:
        dearest = [("", build_stand(design, army.catalogue)) for design in STANDARD_FOES]
    foes = [foe for _, foe in dearest]
    context: dict[str, Any] = {
        "slug": slug,
        "unit_id": unit_id,
        "sources": found.values(),
        "against": against,
        "left_out": len(against.stands) - len(foes) if against else 0,
        "faults": faults,
        "from_list": bool(stand.design.from_list),
        "casting": results.casting_table(stand),
        "not_modelled": list(dict.fromkeys(name for one in (stand, *foes) for name in Fighter(one).not_modelled())),
    }
    try:
        context["bouts"] = [
            (key, unit_card(foe), bout) for (key, foe), bout in zip(dearest, bouts(stand, foes), strict=True)
        ]
        context["gains"] = best_upgrades(stand, foes)[:4]
    except TooMuch as limit:
        context["refusal"] = str(limit)
    return render(request, "odds/worth.html", context)


@csrf_exempt
@rate_limited(COSTLY, as_json=True)
def odds(request: HttpRequest) -> JsonResponse:
    revision = current_revision()
    return json_answer(request, lambda data: odds_answer(data, catalogue_at(revision)))
