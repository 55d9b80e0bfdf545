from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armybuilder.access import own_armies, own_army, owner_of
from armybuilder.games import GAMES
from armybuilder.loading import load_page
from armybuilder.writes import armies


@require_safe
@never_cache
def bin_page(request: HttpRequest) -> HttpResponse:
    armies, page = load_page(own_armies(request, binned=True).order_by("-binned"), request.GET.get("page"))
    return render(request, "bin.html", {"armies": armies, "page": page})


@require_POST
def delete_army(request: HttpRequest, slug: str) -> HttpResponse:
    armies.put_in_bin(army := own_army(request, slug))
    messages.success(request, "It is in the bin, from where you can restore it.")
    return redirect(GAMES[army.game].home)


@require_POST
def restore_army(request: HttpRequest, slug: str) -> HttpResponse:
    armies.restore(own_army(request, slug, binned=True))
    messages.success(request, "Restored, with its links and its history.")
    return redirect("army", slug)


@require_POST
def delete_for_good(request: HttpRequest, slug: str) -> HttpResponse:
    deleted = armies.delete_for_good(own_army(request, slug, binned=True), owner_of(request))
    messages.success(
        request, "Deleted for good." if deleted else "It is off this device. Its owner's bin still has it."
    )
    return redirect("bin")
