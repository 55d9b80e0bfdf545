"""Reading a roster, on screen or on paper: your own, a shared one or a frozen one."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armybuilder.armies.loading import load
from armybuilder.armies.services import copy_army
from armybuilder.core.access import editable_army, own_armies, owner_of, shared_army
from armybuilder.core.links import public_link, share_link
from armybuilder.core.rate_limits import CREATING, rate_limited
from armybuilder.models import FrozenRoster
from armybuilder.sharing.snapshots import roster_in
from rules.engine.documents import MAX_COPIES


def _shared(request: HttpRequest, token: str) -> dict[str, Any]:
    loaded, back = load(army := shared_army(token)), reverse("sharing:roster", args=[token])
    context = {"army": army, "roster": loaded.roster, "link": share_link(request, army), "back": back}
    return {**context, "has_odds": "odds" in loaded.game.features}


def _frozen(request: HttpRequest, token: str) -> dict[str, Any]:
    frozen = get_object_or_404(FrozenRoster, token=token)
    link, back = public_link(request, "sharing:frozen", token), reverse("sharing:frozen", args=[token])
    return {"frozen": frozen, "roster": roster_in(frozen.snapshot), "link": link, "back": back}


def _on_paper(request: HttpRequest, context: dict[str, Any]) -> HttpResponse:
    most_copies = MAX_COPIES if context["roster"].prints_every_copy else 1
    layout = "cards" if request.GET.get("layout") == "cards" else "sheet"
    return render(request, f"sharing/print/{layout}.html", {**context, "most_copies": most_copies})


@require_safe
@never_cache
def roster_page(request: HttpRequest, token: str) -> HttpResponse:
    context = _shared(request, token)
    return render(
        request, "sharing/roster.html", {**context, "is_owner": own_armies(request).contains(context["army"])}
    )


@require_safe
@never_cache
def frozen_page(request: HttpRequest, frozen_token: str) -> HttpResponse:
    return render(request, "sharing/roster.html", _frozen(request, frozen_token))


@require_safe
@never_cache
def print_own(request: HttpRequest, slug: str) -> HttpResponse:
    army = editable_army(request, slug)
    context = {
        "army": army,
        "roster": load(army).roster,
        "link": share_link(request, army),
        "back": army.get_absolute_url(),
    }
    return _on_paper(request, context)


@require_safe
@never_cache
def print_shared(request: HttpRequest, token: str) -> HttpResponse:
    return _on_paper(request, _shared(request, token))


@require_safe
@never_cache
def print_frozen(request: HttpRequest, frozen_token: str) -> HttpResponse:
    return _on_paper(request, _frozen(request, frozen_token))


@require_POST
@rate_limited(CREATING)
def copy_shared(request: HttpRequest, token: str) -> HttpResponse:
    copy = copy_army(shared_army(token), owner_of(request))
    messages.success(request, "This copy is yours to change. The original is unchanged.")
    return redirect(copy)
