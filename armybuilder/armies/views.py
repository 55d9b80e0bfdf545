"""The home page, starting and copying an army, and the bin."""

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armybuilder.armies import services
from armybuilder.armies.forms import NewArmyForm
from armybuilder.armies.last_seen_prices import rules_have_changed
from armybuilder.armies.loading import LoadedArmy, load_all
from armybuilder.armies.samples import samples
from armybuilder.core.access import binned_army, editable_army, own_armies, own_army, own_battles, owner_of
from armybuilder.core.rate_limits import CREATING, rate_limited
from armybuilder.games.registry import DEFAULT, GAMES
from armybuilder.models import Army
from rules.catalogue import current_revision

ARMIES_A_PAGE = 24


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    listed_here = [key for key, game in GAMES.items() if game.index_route == "armies:home"]
    armies, page = _one_page(request, own_armies(request).filter(game__in=listed_here).order_by("-updated"))
    all_samples = samples(current_revision()).values()
    context = {
        "page": page,
        "armies": [(loaded, rules_have_changed(loaded)) for loaded in armies],
        "binned": own_armies(request, binned=True).count(),
        "example": DEFAULT.example_card(),
        "battles": own_battles(request).only("slug", "title", "created"),
        "samples": [sample for sample in all_samples if sample.design.game == DEFAULT.key],
    }
    return render(request, "armies/home.html", context)


@require_POST
@rate_limited(CREATING)
def new_army(request: HttpRequest) -> HttpResponse:
    game = NewArmyForm(request.POST).validated().chosen_game
    army = services.create_army(owner_of(request), game.army_model())
    return redirect(army)


@require_POST
@rate_limited(CREATING)
def copy_sample(request: HttpRequest, sample: str) -> HttpResponse:
    found = samples(current_revision()).get(sample)
    if found is None:
        raise Http404
    army = services.create_army(owner_of(request), found.design)
    messages.success(request, _("This copy of the sample is yours to change."))
    return redirect(army)


@require_POST
@rate_limited(CREATING)
def duplicate_army(request: HttpRequest, slug: str) -> HttpResponse:
    army = editable_army(request, slug)
    copy = services.copy_army(army, owner_of(request))
    messages.success(request, _("This is the copy. The original is unchanged."))
    return redirect(copy)


@require_safe
@never_cache
def bin_page(request: HttpRequest) -> HttpResponse:
    armies, page = _one_page(request, own_armies(request, binned=True).order_by("-binned"))
    return render(request, "armies/bin.html", {"armies": armies, "page": page})


@require_POST
def delete_army(request: HttpRequest, slug: str) -> HttpResponse:
    army = own_army(request, slug)
    services.put_in_bin(army)
    messages.success(request, _("It is in the bin, from where you can restore it."))
    return redirect(GAMES[army.game].index_route)


@require_POST
def restore_army(request: HttpRequest, slug: str) -> HttpResponse:
    army = binned_army(request, slug)
    services.restore(army)
    messages.success(request, _("Restored, with its links and its history."))
    return redirect(army)


@require_POST
def delete_for_good(request: HttpRequest, slug: str) -> HttpResponse:
    army = binned_army(request, slug)
    if services.delete_for_good(army, owner_of(request)):
        messages.success(request, _("Deleted for good."))
    else:
        messages.success(request, _("It is off this device. Its owner's bin still has it."))
    return redirect("armies:bin")


def _one_page(request: HttpRequest, armies: QuerySet[Army]) -> tuple[list[LoadedArmy], Page[Army]]:
    """The page that the address asks for, and just its armies, loaded."""
    page = Paginator(armies, ARMIES_A_PAGE).get_page(request.GET.get("page"))
    first = (page.number - 1) * ARMIES_A_PAGE
    return load_all(armies[first : first + ARMIES_A_PAGE]), page
