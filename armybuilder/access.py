"""Who may see what. A stranger gets 404, and so learns nothing."""

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from armybuilder.guests import cookie_hash
from armybuilder.models import Army, Owner, Unit


def owner_of(request: HttpRequest) -> Owner:
    """Makes the row if need be, so it is for views that write."""
    return Owner.objects.get_or_create(cookie_hash=cookie_hash(request))[0]


def own_armies(request: HttpRequest) -> QuerySet[Army]:
    return Army.objects.filter(owner__cookie_hash=cookie_hash(request))


def own_army(request: HttpRequest, slug: str) -> Army:
    return get_object_or_404(own_armies(request), slug=slug)


def own_unit(request: HttpRequest, slug: str, unit_id: int) -> Unit:
    return get_object_or_404(own_army(request, slug).units, pk=unit_id)


def shared_army(token: str) -> Army:
    return get_object_or_404(Army, share_token=token)
