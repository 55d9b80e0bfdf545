"""Who may see what. A stranger gets 404, and so learns nothing."""

from typing import Any

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from armybuilder import guests
from armybuilder.games import GAMES
from armybuilder.models import Army, Battle, Owner
from armybuilder.writes.owners import adopt


class InBin(Http404):
    """For the owner alone, who is told where it went."""


def identity(request: HttpRequest, through: str = "") -> dict[str, Any]:
    """A filter for the visitor's Owner: their account, or else their cookie."""
    field, value = (
        ("user", request.user) if request.user.is_authenticated else ("cookie_hash", guests.cookie_hash(request))
    )
    return {f"{through}__{field}" if through else field: value}


def owner_of(request: HttpRequest) -> Owner:
    """Makes the row if need be, so it is for views that write."""
    return Owner.objects.get_or_create(**identity(request))[0]


def own_armies(request: HttpRequest, binned: bool = False) -> QuerySet[Army]:
    return Army.objects.filter(**identity(request, "holders"), binned__isnull=not binned)


def own_army(request: HttpRequest, slug: str, binned: bool = False) -> Army:
    army = get_object_or_404(Army, **identity(request, "holders"), slug=slug)
    if bool(army.binned) != binned:
        raise InBin if army.binned else Http404
    return army


def own_battles(request: HttpRequest) -> QuerySet[Battle]:
    return Battle.objects.filter(**identity(request, "owner")).order_by("-created")


def editable_army(request: HttpRequest, slug: str) -> Army:
    """One's own, or for an admin a starter list."""
    try:
        return own_army(request, slug)
    except Http404:
        may_edit = request.user.has_perm("armybuilder.change_starterlist")
        if may_edit and (starter := Army.objects.filter(slug=slug, starter__isnull=False).first()):
            return starter
        raise


def with_feature(army: Army, feature: str) -> Army:
    if feature not in GAMES[army.game].features:
        raise Http404
    return army


def shared_army(token: str) -> Army:
    return get_object_or_404(Army, share_token=token, binned=None)


def adopt_on_sign_in(request: HttpRequest, user: User, **_signal: Any) -> None:
    """On the signal, so that it holds for the admin's sign-in page too."""
    if guests.COOKIE in request.COOKIES:
        adopt(guests.cookie_hash(request), user)
