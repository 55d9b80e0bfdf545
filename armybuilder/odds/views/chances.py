"""The four odds pages, the designer's panel and the API."""

from collections.abc import Mapping
from functools import partial

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import HttpResponseClientRedirect, replace_url

from armybuilder.armies.loading import load
from armybuilder.core.access import editable_army, existing_owner, own_armies
from armybuilder.core.api import json_answer
from armybuilder.core.errors import Refused
from armybuilder.core.htmx import HtmxRequest
from armybuilder.core.rate_limits import COSTLY, rate_limited
from armybuilder.editions.shelf import followed_by
from armybuilder.games.features import with_feature
from armybuilder.games.game import Feature
from armybuilder.odds import buying, services
from armybuilder.odds.api import odds_answer
from armybuilder.odds.forms.armies import ChosenSources, SourcesForm
from armybuilder.odds.forms.pages import ArmiesForm, GridPartForm, MagicForm, MeleeForm, OddsForm, ShootingForm
from armybuilder.odds.grid import armies_digest, army_grid, matchup_of
from rules.catalogue import catalogue_at, current_revision
from rules.engine.legions.odds.dice import TooMuchWork
from rules.engine.messages import Message

# A page that cannot give odds is still drawn, with the reason in their place.
REFUSALS = (Refused, TooMuchWork)


@require_safe
@never_cache
@vary_on_headers("HX-Request", "HX-Target")
@rate_limited(COSTLY)
def melee(request: HtmxRequest) -> HttpResponse:
    form = MeleeForm(request.GET, _chosen_sources(request))
    context: dict[str, object] = {}
    try:
        context["melee"] = services.melee_odds(form.choose_melee())
    except REFUSALS as refusal:
        context["refusal"] = refusal
    context["swapped_address"] = reverse("odds:melee", query=form.swapped_query())
    return _show(request, "odds:melee", form, context)


@require_safe
@never_cache
@vary_on_headers("HX-Request", "HX-Target")
@rate_limited(COSTLY)
def shooting(request: HtmxRequest) -> HttpResponse:
    form = ShootingForm(request.GET, _chosen_sources(request))
    try:
        odds = services.shooting_odds(form.choose_volley())
    except REFUSALS as refusal:
        return _show(request, "odds:shooting", form, {"refusal": refusal})
    return _show(request, "odds:shooting", form, {"shooting": odds})


@require_safe
@never_cache
@vary_on_headers("HX-Request", "HX-Target")
@rate_limited(COSTLY)
def magic(request: HtmxRequest) -> HttpResponse:
    form = MagicForm(request.GET, _chosen_sources(request))
    try:
        odds = services.casting_odds(form.choose_mage())
    except REFUSALS as refusal:
        return _show(request, "odds:magic", form, {"refusal": refusal})
    return _show(request, "odds:magic", form, {"casting": odds})


@require_safe
@never_cache
@vary_on_headers("HX-Request", "HX-Target")
@rate_limited(COSTLY)
def armies(request: HtmxRequest) -> HttpResponse:
    sources = _chosen_sources(request)
    form = ArmiesForm(request.GET, sources)
    part = GridPartForm(request.GET).validated().cleaned_data
    context: dict[str, object] = {}
    try:
        charging = form.choose_charging()
        digest = armies_digest(sources.first, sources.second)
        if part["armies"] not in ("", digest):
            raise Refused(Message("One of these armies has just been changed. Reload the page to see the new grid."))
        grid = army_grid(sources.first, sources.second, charging, first_row=part["row"] or 0)
        next_part = reverse("odds:armies", query={**form.query(), "row": grid.rows_done, "armies": digest})
        context = {"grid": grid, "next_part": next_part}
        if not (request.htmx and part["row"]):
            context["matchup"] = matchup_of(sources.first, sources.second)
    except REFUSALS as refusal:
        context["refusal"] = refusal
    if request.htmx and part["row"]:
        return render(request, "odds/grid.html#rows", context)
    return _show(request, "odds:armies", form, context)


@require_safe
@never_cache
@vary_on_headers("HX-Target")
@rate_limited(COSTLY)
def unit_worth(request: HtmxRequest, slug: str, unit_id: int) -> HttpResponse:
    """The inside of the designer's "How it fares", which the designer fetches when it is first opened."""
    loaded = load(with_feature(editable_army(request, slug), Feature.ODDS))
    stand = buying.stand_of(loaded, unit_id)
    sources = _chosen_sources(request)
    worth = services.unit_worth(stand, sources.named_enemy, partial(buying.adds_no_problem, loaded, unit_id))

    this_unit = {"a": slug, "a_unit": str(unit_id)}
    foes = []
    for foe in worth.foes:
        both_units = this_unit | {"b": sources.second.key, "b_unit": foe.unit_key}
        address = reverse("odds:melee", query=both_units) if foe.unit_key else ""
        foes.append((foe, address))

    context = {
        "slug": slug,
        "unit_id": unit_id,
        "version": loaded.army.version,
        "sources": sources,
        "worth": worth,
        "points_left": buying.points_left(loaded.roster),
        "foes": foes,
        "melee_address": reverse("odds:melee", query=this_unit),
    }
    if request.htmx.target == "worth-figures":
        return render(request, "odds/worth.html#changes", context)
    return render(request, "odds/worth.html", context)


@csrf_exempt
@rate_limited(COSTLY, as_json=True)
def odds_api(request: HttpRequest) -> JsonResponse:
    return json_answer(request, lambda body: odds_answer(body, catalogue_at(current_revision())))


def _chosen_sources(request: HttpRequest) -> ChosenSources:
    return SourcesForm(request.GET).chosen_sources(own_armies(request), followed_by(existing_owner(request)))


def _show(request: HtmxRequest, route: str, form: OddsForm, results: Mapping[str, object]) -> HttpResponse:
    """The whole page. For htmx, just what a choice can change, and the address that would draw the page so."""
    context = {"route": route, "form": form, "tabs": _tabs(form), **results}
    if not request.htmx:
        return render(request, "odds/page.html", context)
    if request.htmx.target != "results":
        # A page left open from an earlier release, which would put these changes in place of its whole form.
        return HttpResponseClientRedirect(reverse(route, query=form.query()), status=204)
    response = render(request, "odds/page.html#changes", context)
    return replace_url(response, reverse(route, query=form.query()))


def _tabs(form: OddsForm) -> list[dict[str, str]]:
    """Each leads to the same armies and units on another page. The magic page looks for a mage of its own."""
    same_armies = {"a": form.sources.first.key, "b": form.sources.second.key, **form.sources.spare_links}
    same_units = same_armies | {name: key for name, key in form.query().items() if name in ("a_unit", "b_unit")}
    return [
        _tab(_("Melee"), "odds:melee", same_units),
        _tab(_("Shooting"), "odds:shooting", same_units),
        _tab(_("Magic"), "odds:magic", same_armies),
        _tab(_("Army against army"), "odds:armies", same_units),
    ]


def _tab(label: str, route: str, query: Mapping[str, str]) -> dict[str, str]:
    return {"label": label, "route": route, "address": reverse(route, query=query)}
