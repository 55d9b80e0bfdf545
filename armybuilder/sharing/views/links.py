"""The owner's side of sharing: the read-only link, the edit link and freezing."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armybuilder.armies.loading import load
from armybuilder.core.access import own_armies, own_army, owner_of
from armybuilder.core.links import public_link, reach, share_link
from armybuilder.core.rate_limits import CREATING, rate_limited
from armybuilder.models import Army
from armybuilder.sharing import services
from armybuilder.sharing.snapshots import roster_in


@require_safe
@never_cache
def share_page(request: HttpRequest, slug: str) -> HttpResponse:
    army = own_army(request, slug)
    edit_link = public_link(request, "sharing:edit-link", army.edit_token)
    context = {
        "army": army,
        "roster": load(army).roster,
        "link": share_link(request, army),
        "edit_link": edit_link,
        "reach": reach(edit_link),
        "frozen": [
            (frozen, roster_in(frozen.snapshot), public_link(request, "sharing:frozen", frozen.token))
            for frozen in army.frozen.order_by("-created")
        ],
    }
    return render(request, "sharing/share.html", context)


@require_POST
def set_share_link(request: HttpRequest, slug: str) -> HttpResponse:
    on = request.POST.get("link") != "off"
    services.set_share_link(own_army(request, slug), on)
    messages.success(request, "Here is the new link. No earlier one works." if on else "The read-only link is off.")
    return redirect("sharing:share", slug)


@require_POST
def reset_edit_link(request: HttpRequest, slug: str) -> HttpResponse:
    services.reset_edit_link(own_army(request, slug), owner_of(request))
    messages.success(request, "The edit link is new. Other devices that used the old one can no longer edit.")
    return redirect("sharing:share", slug)


@require_POST
@rate_limited(CREATING)
def freeze(request: HttpRequest, slug: str) -> HttpResponse:
    services.freeze(own_army(request, slug), owner_of(request))
    return redirect(reverse("sharing:share", args=[slug]) + "#frozen")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limited(CREATING)
def open_edit_link(request: HttpRequest, edit_token: str) -> HttpResponse:
    """It asks first, so that a chat program's preview of the link gains nothing."""
    army = get_object_or_404(Army, edit_token=edit_token, binned=None)
    if request.method == "POST":
        services.add_holder(army, owner_of(request))
    if own_armies(request).contains(army):
        return redirect(army)
    return render(request, "sharing/edit_link.html", {"roster": load(army).roster})
