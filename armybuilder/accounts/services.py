"""Handing a guest's things to an account, and deleting one."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest

from armybuilder.core import guests
from armybuilder.models import FrozenRoster, Owner


@transaction.atomic
def adopt(cookie_hash: str, user: User) -> None:
    guest = Owner.objects.filter(cookie_hash=cookie_hash).first()
    if not guest:
        return
    account = Owner.objects.get_or_create(user=user)[0]
    account.held.add(*guest.held.all())
    guest.held.clear()
    # The guest's row stays: deleting it could take along an army that another tab is making just now.
    for relation in Owner._meta.related_objects:
        if relation.one_to_many and isinstance(relation.related_model, type):
            relation.related_model._default_manager.filter(owner=guest).update(owner=account)


@transaction.atomic
def delete_account(user: User, with_frozen: bool) -> None:
    if with_frozen:
        FrozenRoster.objects.filter(owner__user=user).delete()
    user.delete()


def adopt_on_sign_in(request: HttpRequest, user: User, **_signal: Any) -> None:
    """On the signal, so that it holds for the admin's sign-in page too."""
    if guests.COOKIE in request.COOKIES:
        adopt(guests.cookie_hash(request), user)
