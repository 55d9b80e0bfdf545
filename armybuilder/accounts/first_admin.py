"""The link that creates the first admin. It works until there is one, and for a day at most."""

from django.contrib.auth.models import User
from django.core import signing
from django.urls import reverse

_SALT = "first-admin"
_LIFETIME = 24 * 60 * 60


def _needed() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def setup_path() -> str | None:
    return reverse("accounts:first-admin", args=[signing.dumps(_SALT, salt=_SALT)]) if _needed() else None


def is_open(token: str) -> bool:
    try:
        signing.loads(token, salt=_SALT, max_age=_LIFETIME)
    except signing.BadSignature:
        return False
    return _needed()
