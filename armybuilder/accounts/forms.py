"""The forms of an account."""

from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.http import HttpRequest

EMAIL_HELP = "Optional. It is used only to reset a forgotten password."


class SignUpForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username", "email"]
        help_texts = {"username": "", "email": EMAIL_HELP}


class ConfirmedForm(forms.Form):
    """For what someone who finds a browser signed in must not be able to do."""

    password = forms.CharField(label="Your password", strip=False, widget=forms.PasswordInput)

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, **options)
        assert isinstance(request.user, User)
        self.user = request.user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


class EmailForm(ConfirmedForm):
    email = forms.EmailField(label="Email address", max_length=254, required=False, help_text=EMAIL_HELP)
    field_order = ["email"]


class DeleteForm(ConfirmedForm):
    with_frozen = forms.BooleanField(
        label="Delete my frozen rosters too", required=False, help_text="Links that organisers hold will stop working."
    )
