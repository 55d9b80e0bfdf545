"""Starting a battle, its page and its taps, and the result that others can follow."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armybuilder.armies.loading import load
from armybuilder.battles import services
from armybuilder.battles.forms import OpponentForm, TapForm, TapRequestForm
from armybuilder.battles.loading import state_of
from armybuilder.battles.region import by_name, changed_html
from armybuilder.battles.regions import all_regions, outcome_of, table_regions, unit_regions
from armybuilder.core.access import battles_to_list, own_army, own_battles, owner_of, shared_battle
from armybuilder.core.errors import Refused
from armybuilder.core.forms import posted
from armybuilder.core.links import public_link
from armybuilder.core.rate_limits import CREATING, rate_limited
from armybuilder.games.features import with_feature
from armybuilder.games.game import Feature
from armybuilder.models import Battle
from armybuilder.sharing.snapshots import to_snapshot
from rules.engine.legions.battle import ENEMY, OWN

RECENT_BATTLES = 3  # offered beside starting another


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limited(CREATING)
def new_battle(request: HttpRequest, slug: str) -> HttpResponse:
    army = load(with_feature(own_army(request, slug), Feature.PLAY))
    form = OpponentForm(army.roster, posted(request))
    if form.is_valid():
        try:
            battle = services.start_battle(owner_of(request), to_snapshot(army), form.enemy)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(battle)
    context = {
        "army": army.army,
        "roster": army.roster,
        "form": form,
        "battles": battles_to_list(request)[:RECENT_BATTLES],
    }
    return render(request, "battles/new.html", context)


@require_safe
@never_cache
def battle_page(request: HttpRequest, battle_slug: str) -> HttpResponse:
    battle = _own_battle(request, battle_slug)
    state = state_of(battle)
    context = {
        "battle": battle,
        "regions": by_name(table_regions(state, _result_link(request, battle))),
        "unit_regions_of_sides": [unit_regions(state, OWN), unit_regions(state, ENEMY)],
        "enemy_is_typed_in": not state.sides[ENEMY].has_roster,
    }
    return render(request, "battles/battle.html", context)


@require_POST
def tap(request: HttpRequest, battle_slug: str) -> HttpResponse:
    """Answers with the regions that differ from those that the page holds, and with any refusal."""
    battle = _own_battle(request, battle_slug)
    sent = TapRequestForm(request.POST).validated()
    refusal = ""
    if sent.has_tap:
        try:
            battle = _take_tap(battle, sent)
        except Refused as reason:
            refusal = str(reason)
    regions = all_regions(state_of(battle), _result_link(request, battle))
    html = changed_html(regions, sent.cleaned_data["held"])
    return JsonResponse({"html": html, "refusal": refusal}, status=422 if refusal else 200)


def _take_tap(battle: Battle, sent: TapRequestForm) -> Battle:
    tap_id = sent.cleaned_data["id"]
    if sent.cleaned_data["do"] == "undo":
        return services.undo_last_tap(battle, tap_id)
    form = TapForm(sent.data)
    if not form.is_valid():
        raise Refused(form.fault)
    return services.record_tap(battle, form.tap, tap_id)


@require_POST
def delete_battle(request: HttpRequest, battle_slug: str) -> HttpResponse:
    services.delete_battle(_own_battle(request, battle_slug))
    messages.success(request, _("The battle is deleted."))
    return redirect("armies:home")


@require_safe
@never_cache
def result_page(request: HttpRequest, battle_token: str) -> HttpResponse:
    battle = shared_battle(battle_token)
    state = state_of(battle)
    context = {"battle": battle, "outcome": outcome_of(state), "sides": state.sides}
    return render(request, "battles/result.html", context)


def _own_battle(request: HttpRequest, slug: str) -> Battle:
    return get_object_or_404(own_battles(request), slug=slug)


def _result_link(request: HttpRequest, battle: Battle) -> str:
    return public_link(request, "battles:result", battle.share_token)
