"""The link that creates the first admin. It works until there is one, and for a day at most."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.core import signing
from django.urls import reverse

LIFETIME = timedelta(days=1)
_SALT = "first-admin"


def setup_path() -> str | None:
    """A new link, or None if the site has its admin."""
    if _has_an_admin():
        return None
    token = signing.dumps(_SALT, salt=_SALT)  # only its signature and its time matter
    return reverse("accounts:first-admin", args=[token])


def link_works(token: str) -> bool:
    try:
        signing.loads(token, salt=_SALT, max_age=LIFETIME)
    except signing.BadSignature:
        return False
    return not _has_an_admin()


def _has_an_admin() -> bool:
    return User.objects.filter(is_superuser=True).exists()
