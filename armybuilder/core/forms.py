"""What the features' forms share."""

import secrets
from hashlib import sha256
from typing import Self

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest, QueryDict

MAX_QUERY = 100  # characters


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to in a view that both shows it and takes it."""
    return request.POST if request.method == "POST" else None


class ButtonForm(forms.Form):
    """For what a button or a script sends. A player types none of it, so a fault is a 400 and no form to mend."""

    def validated(self) -> Self:
        if not self.is_valid():
            first_field_errors = next(iter(self.errors.values()))
            raise BadRequest(first_field_errors[0])
        return self


class SearchForm(forms.Form):
    q = forms.Field(required=False)  # any text can be searched for, so nothing is refused

    def query(self) -> str:
        self.full_clean()
        typed: str = self.cleaned_data["q"] or ""
        return typed.strip()[:MAX_QUERY]


ID = r"\A[0-9a-z]{1,32}\Z"  # of a command, a row or a run of typing


class CommandIdForm(ButtonForm):
    command_id = forms.RegexField(ID, required=False)


def new_command_id() -> str:
    return secrets.token_hex(10)


def command_id_of(request: HttpRequest) -> str:
    """From the id that {% command_id %} drew, and the address, since one form can have several buttons."""
    drawn = CommandIdForm(request.POST).validated().cleaned_data["command_id"] or new_command_id()
    return sha256(f"{request.path} {drawn}".encode()).hexdigest()[:20]
