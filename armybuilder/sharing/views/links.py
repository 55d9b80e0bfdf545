"""The owner's side of sharing: the read-only link, the edit link and freezing."""

from dataclasses import dataclass
from datetime import datetime

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armybuilder.armies.loading import load
from armybuilder.core.access import army_of_edit_link, own_armies, own_army, owner_of
from armybuilder.core.links import public_link, reach, share_link
from armybuilder.core.rate_limits import CREATING, rate_limited
from armybuilder.models import Army
from armybuilder.sharing import services
from armybuilder.sharing.forms import ShareLinkForm
from armybuilder.sharing.snapshots import roster_in
from rules.engine.messages import Text


@dataclass(frozen=True)
class FrozenLink:
    """One frozen roster, as the Share page lists it."""

    token: str
    link: str
    created: datetime
    points_text: Text
    verdict: Text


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
        "frozen_links": _frozen_links(request, army),
    }
    return render(request, "sharing/share.html", context)


@require_POST
def set_share_link(request: HttpRequest, slug: str) -> HttpResponse:
    army = own_army(request, slug)
    if ShareLinkForm(request.POST).validated().turns_it_off:
        services.turn_off_share_link(army)
        messages.success(request, _("The read-only link is off."))
    else:
        services.make_share_link(army)
        messages.success(request, _("Here is the new link. No earlier one works."))
    return redirect("sharing:share", slug)


@require_POST
def reset_edit_link(request: HttpRequest, slug: str) -> HttpResponse:
    army = own_army(request, slug)
    services.reset_edit_link(army, asked_by=owner_of(request))
    messages.success(request, _("The edit link is new. Other devices that used the old one can no longer edit."))
    return redirect("sharing:share", slug)


@require_POST
@rate_limited(CREATING)
def freeze(request: HttpRequest, slug: str) -> HttpResponse:
    army = own_army(request, slug)
    services.freeze(army, owner_of(request))
    return redirect(reverse("sharing:share", args=[slug], fragment="frozen"))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limited(CREATING)
def open_edit_link(request: HttpRequest, edit_token: str) -> HttpResponse:
    """It asks first, so that a chat program's preview of the link gains nothing."""
    army = army_of_edit_link(edit_token)
    if request.method == "POST":
        services.add_holder(army, owner_of(request))
    if own_armies(request).contains(army):
        return redirect(army)
    return render(request, "sharing/edit_link.html", {"roster": load(army).roster})


def _frozen_links(request: HttpRequest, army: Army) -> list[FrozenLink]:
    links = []
    # One at a time, since the snapshot of a large army runs to megabytes.
    for frozen in army.frozen.order_by("-created").iterator(chunk_size=1):
        roster = roster_in(frozen.snapshot)
        link = public_link(request, "sharing:frozen", frozen.token)
        links.append(FrozenLink(frozen.token, link, frozen.created, roster.points_text, roster.verdict))
    return links
