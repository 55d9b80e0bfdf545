"""A fair price for a unit, an army or a book. Other pages fetch these once they are drawn, and so never wait."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import trigger_client_event

from armybuilder.armies.editor import ArmyEditor
from armybuilder.armies.loading import load
from armybuilder.builder.commanding import command
from armybuilder.builder.services.commands import Done
from armybuilder.core.access import editable_army, frozen_roster, shared_army
from armybuilder.core.htmx import HtmxRequest
from armybuilder.core.rate_limits import COSTLY, rate_limited
from armybuilder.games.features import with_feature
from armybuilder.games.game import Feature
from armybuilder.games.legions.starter_troops import starter_yardstick
from armybuilder.models import Army
from armybuilder.odds import buying
from armybuilder.odds.forms.pages import BuyForm
from armybuilder.odds.value_chart import role_charts
from armybuilder.odds.valuing import ArmyValue, army_value, snapshot_value
from armybuilder.sharing.snapshots import roster_in
from rules.catalogue import catalogue_at
from rules.engine.legions.army import stands_of
from rules.engine.legions.odds.dice import TooMuchWork
from rules.engine.legions.value.appraisal import appraise
from rules.engine.roster import Roster


@require_safe
@never_cache
def unit_value(request: HtmxRequest, slug: str, unit_id: int) -> HttpResponse:
    """The designer asks after each pause in changes. It is one unit's work, so it waits behind no costly request."""
    army = with_feature(editable_army(request, slug), Feature.ODDS)
    context: dict[str, object] = {"army": army, "unit_id": unit_id, "yardstick": starter_yardstick()}
    try:
        context["unit"] = appraise(buying.stand_of(load(army), unit_id), starter_yardstick())
    except TooMuchWork as limit:
        context["refusal"] = limit
    response = render(request, "odds/unit_value.html", context)
    if (request.htmx.current_url or "").endswith("#worth"):  # "How it fares" is open, and so is out of date too
        trigger_client_event(response, "unitChanged")
    return response


@require_POST
@command
def apply_buy(request: HtmxRequest, editor: ArmyEditor, unit_id: int) -> Done:
    with_feature(editor.army, Feature.ODDS)
    return buying.apply_buy(editor, unit_id, BuyForm(request.POST).validated().cleaned_data["buy"])


@require_safe
@never_cache
@vary_on_headers("HX-Request", "HX-Target")
@rate_limited(COSTLY)
def own_value(request: HtmxRequest, slug: str) -> HttpResponse:
    army = editable_army(request, slug)
    return _show_stored(request, army, back=army.get_absolute_url())


@require_safe
@never_cache
@vary_on_headers("HX-Request", "HX-Target")
@rate_limited(COSTLY)
def shared_value(request: HtmxRequest, token: str) -> HttpResponse:
    return _show_stored(request, shared_army(token), back=reverse("sharing:roster", args=[token]))


@require_safe
@never_cache
@vary_on_headers("HX-Request", "HX-Target")
@rate_limited(COSTLY)
def frozen_value(request: HtmxRequest, frozen_token: str) -> HttpResponse:
    snapshot = frozen_roster(frozen_token).snapshot
    value = snapshot_value(snapshot)
    if value is None:
        raise Http404
    return _show(request, roster_in(snapshot), value, back=reverse("sharing:frozen", args=[frozen_token]))


def _show_stored(request: HtmxRequest, army: Army, back: str) -> HttpResponse:
    loaded = load(with_feature(army, Feature.ODDS))
    value = army_value(stands_of(loaded.design, catalogue_at(loaded.revision)))
    return _show(request, loaded.roster, value, back)


def _show(request: HtmxRequest, roster: Roster, value: ArmyValue, back: str) -> HttpResponse:
    if request.htmx.target == "army-verdict":
        return render(request, "odds/army_value.html#summary", {"value": value})
    context = {
        "roster": roster,
        "value": value,
        "charts": role_charts(value.units) if roster.is_list else [],
        "yardstick": starter_yardstick(),
        "back": back,
    }
    return render(request, "odds/army_value.html#figures" if request.htmx else "odds/army_value.html", context)
