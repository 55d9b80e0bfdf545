"""Handing a guest's things to an account, and changing and deleting one. belongings.py lists the things."""

from django.contrib.auth.models import User
from django.db import transaction

from armybuilder.accounts.belongings import BELONGINGS
from armybuilder.models import Owner


@transaction.atomic
def adopt(guest_cookie_hash: str, user: User) -> None:
    """The guest's row stays: deleting it could take along an army that another tab is making just now."""
    guest = Owner.objects.filter(cookie_hash=guest_cookie_hash).first()
    if guest is None:
        return
    account, _created = Owner.objects.get_or_create(user=user)
    for belonging in BELONGINGS:
        belonging.adopt(guest, account)


def change_email(user: User, email: str) -> None:
    user.email = email
    user.save(update_fields=["email"])


@transaction.atomic
def delete_account(user: User, *, with_frozen: bool) -> None:
    owner = Owner.objects.filter(user=user).first()
    if owner:
        for belonging in BELONGINGS:
            belonging.delete(owner, with_frozen=with_frozen)
    user.delete()
