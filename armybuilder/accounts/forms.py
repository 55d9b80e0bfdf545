"""The forms of an account. Those for signing in and for passwords are Django's own."""

from django import forms
from django.contrib.auth.forms import PasswordResetForm, UserCreationForm
from django.contrib.auth.models import User
from django.core.mail import send_mail
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from armybuilder.accounts.signing_in import users_called

EMAIL_HELP = gettext_lazy("Optional. It is used only to reset a forgotten password.")


class SignUpForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username", "email"]
        help_texts = {"username": "", "email": EMAIL_HELP}

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if users_called(name).exists():
            raise self.instance.unique_error_message(User, ["username"])
        return name


class FirstAdminForm(UserCreationForm[User]):
    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data, instance=User(is_staff=True, is_superuser=True))


class ResetForm(PasswordResetForm):
    def send_mail(
        self,
        subject_template_name: str,
        email_template_name: str,
        context: dict[str, object],
        from_email: str | None,
        to_email: str,
        html_email_template_name: str | None = None,
    ) -> None:
        """Django's own hides a failure, and the page would then say that the mail is on its way."""
        subject = render_to_string(subject_template_name, context).strip()
        send_mail(subject, render_to_string(email_template_name, context), from_email, [to_email])


class PasswordConfirmedForm(forms.Form):
    """For what someone who finds a browser signed in must not be able to do."""

    password = forms.CharField(label=gettext_lazy("Your password"), strip=False, widget=forms.PasswordInput)

    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(data)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))


class EmailForm(PasswordConfirmedForm):
    email = forms.EmailField(label=gettext_lazy("Email address"), max_length=254, required=False, help_text=EMAIL_HELP)
    field_order = ["email", "password"]

    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(user, data)
        self.fields["email"].initial = user.email


class DeleteAccountForm(PasswordConfirmedForm):
    with_frozen = forms.BooleanField(
        label=gettext_lazy("Delete my frozen rosters too"),
        help_text=gettext_lazy("Links that organisers hold will stop working."),
        required=False,
    )
