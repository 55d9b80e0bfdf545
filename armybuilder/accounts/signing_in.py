"""Names are blind to case on signing in, as they are on signing up. The settings name what is here."""

import re
from collections.abc import Mapping

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest


def users_called(name: str) -> QuerySet[User]:
    """In any case. A database's own `iexact` may know the cases of A to Z alone."""
    cases = ("|".join(map(re.escape, {letter, letter.lower(), letter.upper()})) for letter in name)
    pattern = "".join(f"({either})" for either in cases)
    return User.objects.filter(username__regex=f"^{pattern}$")


class OtherCaseBackend(ModelBackend):
    """Django's own backend takes a name as it is spelt, so accounts that differ only in case keep their own."""

    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **_more: object
    ) -> User | None:
        namesakes = list(users_called(username or ""))
        if any(user.username == username for user in namesakes):
            return None
        for user in namesakes:
            if user.check_password(password or "") and self.user_can_authenticate(user):
                return user
        return None


def name_to_lock(request: HttpRequest, credentials: Mapping[str, str] | None) -> str:
    """Otherwise each spelling of a name would bring five more guesses."""
    typed: str = (credentials or request.POST).get("username") or ""
    return typed.casefold()
