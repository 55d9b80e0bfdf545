import re
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from pydantic import ValidationError

from armybuilder.armies.loading import load
from armybuilder.battles import services as battles
from armybuilder.battles.forms import OpponentForm
from armybuilder.battles.state import battle_regions, outcome, state_of
from armybuilder.core.access import own_army, own_battles, owner_of
from armybuilder.core.errors import Refused
from armybuilder.core.links import public_link
from armybuilder.core.numbers import read_number
from armybuilder.core.rate_limits import CREATING, rate_limited
from armybuilder.games.features import with_feature
from armybuilder.games.game import Feature
from armybuilder.games.regions import Region, by_name, changed_html
from armybuilder.models import Battle
from armybuilder.sharing.snapshots import to_snapshot
from rules.engine.documents import first_cause
from rules.engine.legions.battle import NotNow, Tap


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limited(CREATING)
def new_battle(request: HttpRequest, slug: str) -> HttpResponse:
    army = load(with_feature(own_army(request, slug), Feature.PLAY))
    form = OpponentForm(request.POST if request.method == "POST" else None, army.roster)
    if form.is_valid():
        try:
            return redirect(battles.start_battle(owner_of(request), to_snapshot(army), form.enemy()))
        except Refused as refusal:
            form.add_error(None, str(refusal))
    context = {"army": army.army, "roster": army.roster, "form": form, "battles": own_battles(request)[:3]}
    return render(request, "battles/new.html", context)


def _regions(request: HttpRequest, battle: Battle) -> list[Region]:
    return battle_regions(state_of(battle), public_link(request, "battles:result", battle.share_token))


@require_safe
@never_cache
def battle_page(request: HttpRequest, battle_slug: str) -> HttpResponse:
    battle = get_object_or_404(own_battles(request), slug=battle_slug)
    regions = _regions(request, battle)
    sides = [[region for region in regions if region.name.startswith(f"side{place}")] for place in (0, 1)]
    context = {
        "battle": battle,
        "regions": by_name(regions),
        "sides": sides,
        "types_enemies": "roster" not in battle.armies[1],
    }
    return render(request, "battles/battle.html", context)


def _read_tap(posted: QueryDict) -> Tap | None:
    if posted.get("do") == "undo":
        return None
    fields: dict[str, Any] = {
        name: read_number(posted.get(name, ""), 0) for name in ("side", "unit", "which", "amount")
    }
    figures = [read_number(figure, 0) for figure in posted.getlist("figures")]
    try:
        return Tap.model_validate(
            {**fields, "do": posted.get("do"), "name": posted.get("name", ""), "figures": figures}
        )
    except ValidationError as error:
        what = "The name" if error.errors()[0]["loc"] == ("name",) else "Each figure"
        raise NotNow(f"{what} {first_cause(error)}.") from None


@require_POST
def tap(request: HttpRequest, battle_slug: str) -> HttpResponse:
    """Also answers with no `do`, for a page that has woken up and may be behind."""
    battle, refusal = get_object_or_404(own_battles(request), slug=battle_slug), ""
    if "do" in request.POST:
        if not re.fullmatch(r"[\w.-]{1,40}", receipt := request.POST.get("id", ""), re.ASCII):
            raise BadRequest("A tap needs its id. Reload the page.")
        try:
            battle = battles.record_tap(battle, receipt, _read_tap(request.POST))
        except NotNow as reason:
            refusal = str(reason)
    html = changed_html(_regions(request, battle), request.POST.get("held", ""))
    return JsonResponse({"html": html, "refusal": refusal}, status=422 if refusal else 200)


@require_POST
def delete_battle(request: HttpRequest, battle_slug: str) -> HttpResponse:
    battles.delete_battle(get_object_or_404(own_battles(request), slug=battle_slug))
    messages.success(request, "The battle is deleted.")
    return redirect("armies:home")


@require_safe
@never_cache
def result_page(request: HttpRequest, battle_token: str) -> HttpResponse:
    state = state_of(battle := get_object_or_404(Battle, share_token=battle_token))
    return render(request, "battles/result.html", {"battle": battle, "view": outcome(state), "sides": state.sides})
