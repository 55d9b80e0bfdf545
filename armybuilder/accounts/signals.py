"""What follows a sign-in. apps.py connects it to Django's signal, so that it holds for the admin's sign-in too."""

from django.contrib.auth.models import User
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest

from armybuilder.accounts.services import adopt
from armybuilder.core import guests


def adopt_on_sign_in(request: HttpRequest, user: User, **_signal: object) -> None:
    if guests.COOKIE in request.COOKIES:
        adopt(guests.cookie_hash(request), user)


def clear_expired_sessions(**_signal: object) -> None:
    """Only signing in adds a session, so doing this then keeps their number down with no scheduled job."""
    SessionStore.clear_expired()
