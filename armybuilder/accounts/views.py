"""Optional accounts, on Django's own auth. Signing in and setting a password use Django's views."""

import logging

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.contrib.messages.views import SuccessMessageMixin
from django.core.mail import get_connection
from django.db import transaction
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armybuilder.accounts import first_admin, services
from armybuilder.accounts.archive import zip_everything
from armybuilder.accounts.forms import DeleteAccountForm, EmailForm, FirstAdminForm, ResetForm, SignUpForm
from armybuilder.armies.summaries import summarised
from armybuilder.core.access import existing_owner, own_armies
from armybuilder.core.error_pages import error_page
from armybuilder.core.forms import posted
from armybuilder.core.rate_limits import CREATING, DOWNLOADS, PASSWORDS, rate_limited
from armybuilder.exchange.downloads import attachment

logger = logging.getLogger(__name__)

# Signing up, in and out


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limited(PASSWORDS)
@rate_limited(CREATING)
def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        messages.error(request, _("You are signed in already, so no account was made. Sign out first to make another."))
        return redirect("accounts:account")
    form = SignUpForm(posted(request))
    if not form.is_valid():
        return render(request, "accounts/sign_up.html", {"form": form})
    _sign_in_as(request, form.save())
    messages.success(request, _("Welcome. Your armies now belong to your account."))
    return redirect("armies:home")


@require_http_methods(["GET", "POST"])
@never_cache
@transaction.atomic
def create_first_admin(request: HttpRequest, token: str) -> HttpResponse:
    if not first_admin.link_works(token):
        text = _(
            "It works once, and for a day. Sign in at /admin/, or restart Muster for a new link if there is no admin."
        )
        return error_page(404, _("This link has expired"), text)
    form = FirstAdminForm(posted(request))
    if not form.is_valid():
        return render(request, "accounts/first_admin.html", {"form": form})
    _sign_in_as(request, form.save())
    return redirect("admin:index")


@method_decorator(rate_limited(PASSWORDS), name="dispatch")
class SignIn(auth_views.LoginView):
    template_name = "accounts/sign_in.html"


def locked_out(request: HttpRequest, *_details: object) -> HttpResponse:
    """What django-axes answers after too many wrong passwords. The settings name it."""
    minutes = round(settings.AXES_COOLOFF_TIME.total_seconds() / 60)
    text = ngettext(
        "Wait %(count)s minute, and then sign in again.",
        "Wait %(count)s minutes, and then sign in again.",
        minutes,
    )
    return error_page(429, _("Too many wrong passwords"), text % {"count": minutes})


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    logout(request)
    messages.success(request, _("Signed out. Your armies are safe in your account: sign in to see them."))
    return redirect("armies:home")


# Passwords


class ChangePassword(SuccessMessageMixin[Form], auth_views.PasswordChangeView):
    template_name = "accounts/change_password.html"
    success_url = reverse_lazy("accounts:account")
    success_message = gettext_lazy("Your password is changed.")


@method_decorator(rate_limited(CREATING), name="dispatch")
class AskForReset(SuccessMessageMixin[Form], auth_views.PasswordResetView):
    form_class = ResetForm
    template_name = "accounts/reset_password.html"
    email_template_name = "accounts/reset_email.txt"
    subject_template_name = "accounts/reset_subject.txt"
    success_url = reverse_lazy("accounts:sign-in")
    success_message = gettext_lazy("If an account has that address, a link is on its way to it.")

    def dispatch(self, request: HttpRequest, *args: object, **kwargs: object) -> HttpResponseBase:
        if not settings.MAIL_IS_SET_UP:
            return error_page(200, _("This site sends no email"), _("Ask its admin to set a new password for you."))
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Form) -> HttpResponse:
        try:
            # Tried for any address, so that a server which is down does not tell which have accounts.
            with get_connection():
                return super().form_valid(form)
        except OSError:  # which smtplib's errors are too
            logger.exception("A password reset could not be mailed.")
            form.add_error(None, _("The email could not be sent. Try again later, or ask this site's admin."))
            return self.form_invalid(form)


class SetNewPassword(SuccessMessageMixin[Form], auth_views.PasswordResetConfirmView):
    template_name = "accounts/set_password.html"
    success_url = reverse_lazy("accounts:sign-in")
    success_message = gettext_lazy("Your password is set. Sign in with it.")


# The account and its data


@require_safe
@never_cache
@login_required
def account_page(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/account.html", {"can_mail": settings.MAIL_IS_SET_UP})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def change_email(request: HttpRequest) -> HttpResponse:
    user = _signed_in_user(request)
    form = EmailForm(user, posted(request))
    if not form.is_valid():
        return render(request, "accounts/change_email.html", {"form": form})
    services.change_email(user, form.cleaned_data["email"])
    messages.success(request, _("Your email address is saved."))
    return redirect("accounts:account")


@require_safe
@never_cache
@rate_limited(DOWNLOADS)
def download_everything(request: HttpRequest) -> HttpResponse:
    """For guests too."""
    user = request.user if request.user.is_authenticated else None
    content = zip_everything(existing_owner(request), user)
    return attachment(content, "muster.zip", "application/zip")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    user = _signed_in_user(request)
    form = DeleteAccountForm(user, posted(request))
    if not form.is_valid():
        held = own_armies(request) | own_armies(request, binned=True)
        others = summarised(list(held.exclude(owner__user=user)))
        return render(request, "accounts/delete.html", {"form": form, "armies_of_others": others})
    logout(request)
    services.delete_account(user, with_frozen=form.cleaned_data["with_frozen"])
    # The page that shows a message with this tag clears the device.
    messages.success(request, _("Your account is deleted."), extra_tags="account-deleted")
    return redirect("armies:home")


def _sign_in_as(request: HttpRequest, user: User) -> None:
    # The site has two backends, so Django must be told which vouches for a user who has only just been made.
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")


def _signed_in_user(request: HttpRequest) -> User:
    """For views behind `login_required`."""
    assert isinstance(request.user, User)
    return request.user
