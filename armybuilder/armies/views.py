"""The home page, starting and copying an army, and the bin."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from armybuilder.armies import finding, services
from armybuilder.armies.forms import FindForm, NewArmyForm
from armybuilder.armies.samples import samples
from armybuilder.armies.summaries import summarised
from armybuilder.core.access import (
    NotTheOwner,
    binned_army,
    editable_army,
    existing_owner,
    has_frozen_rosters,
    is_owner,
    own_armies,
    owned_army,
    owner_of,
)
from armybuilder.core.forms import command_id_of
from armybuilder.core.htmx import HtmxRequest
from armybuilder.core.rate_limits import CREATING, rate_limited
from armybuilder.games.registry import DEFAULT, GAMES
from rules.catalogue import current_revision

ARMIES_A_PAGE = 24


@require_safe
@never_cache
@vary_on_headers("HX-Request")
def home(request: HtmxRequest) -> HttpResponse:
    listed_here = [key for key, game in GAMES.items() if game.index_route == "armies:home"]
    armies = list(own_armies(request).filter(game__in=listed_here))
    asked = FindForm(request.GET)
    found = finding.in_order(finding.matching(armies, asked.query()), asked.order())
    page = Paginator(found, ARMIES_A_PAGE).get_page(request.GET.get("page"))
    listing = {"page": page, "armies": summarised(page), "query": asked.query()}
    if request.htmx:
        return render(request, "armies/home.html#found", listing)

    all_samples = samples(current_revision()).values()
    context = {
        "has_armies": bool(armies),
        "orders": finding.ORDERS,
        "order": asked.order(),
        "binned": own_armies(request, binned=True).count(),
        "has_frozen": has_frozen_rosters(request),
        "example": DEFAULT.example_card(),
        "samples": [sample for sample in all_samples if sample.design.game == DEFAULT.key],
    }
    return render(request, "armies/home.html", {**listing, **context})


@require_POST
@rate_limited(CREATING)
def new_army(request: HttpRequest) -> HttpResponse:
    game = NewArmyForm(request.POST).validated().chosen_game
    army = services.create_army_once(owner_of(request), game.army_model(), command_id_of(request))
    return redirect(army)


@require_POST
@rate_limited(CREATING)
def new_army_with_unit(request: HttpRequest) -> HttpResponse:
    """Straight to the designer, for whoever only wants to know what a unit costs.

    The army has no limit, so it is not short of anything.
    """
    empty = DEFAULT.army_model(points_limit=None)
    unit = DEFAULT.blank_unit(empty, "common", DEFAULT.catalogue(current_revision()))
    army = services.create_army_once(owner_of(request), empty.changed(units=[unit]), command_id_of(request))
    stored = army.units.first()  # a repeat of the command can find it removed
    return redirect("builder:unit", army.slug, stored.pk) if stored else redirect(army)


@require_POST
@rate_limited(CREATING)
def copy_sample(request: HttpRequest, sample: str) -> HttpResponse:
    found = samples(current_revision()).get(sample)
    if found is None:
        raise Http404
    army = services.create_army_once(owner_of(request), found.design, command_id_of(request))
    messages.success(request, _("This copy of the sample is yours to change."))
    return redirect(army)


@require_POST
@rate_limited(CREATING)
def duplicate_army(request: HttpRequest, slug: str) -> HttpResponse:
    army = editable_army(request, slug)
    copy = services.copy_army(army, owner_of(request), command_id_of(request))
    messages.success(request, _("This is the copy. The original is unchanged."))
    return redirect(copy)


@require_safe
@never_cache
def bin_page(request: HttpRequest) -> HttpResponse:
    armies = own_armies(request, binned=True).order_by("-binned")
    page = Paginator(armies, ARMIES_A_PAGE).get_page(request.GET.get("page"))
    context = {"armies": summarised(page), "page": page, "visitor": existing_owner(request)}
    return render(request, "armies/bin.html", context)


@require_POST
def delete_army(request: HttpRequest, slug: str) -> HttpResponse:
    army = owned_army(request, slug)
    services.put_in_bin(army)
    messages.success(request, _("It is in the bin, from where you can restore it."))
    return redirect(GAMES[army.game].index_route)


@require_POST
def restore_army(request: HttpRequest, slug: str) -> HttpResponse:
    army = binned_army(request, slug)
    if not is_owner(request, army):
        raise NotTheOwner
    services.restore(army)
    messages.success(request, _("Restored, with its links and its history."))
    return redirect(army)


@require_POST
def delete_for_good(request: HttpRequest, slug: str) -> HttpResponse:
    army = binned_army(request, slug)
    if not is_owner(request, army):
        raise NotTheOwner
    services.delete_for_good(army)
    messages.success(request, _("Deleted for good."))
    return redirect("armies:bin")
