"""Optional accounts, on Django's own auth. Signing in and resetting a password use Django's views."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.contrib.messages.views import SuccessMessageMixin
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armybuilder.accounts.archive import archive
from armybuilder.accounts.first_admin import is_open
from armybuilder.accounts.forms import DeleteForm, EmailForm, SignUpForm
from armybuilder.accounts.services import delete_account
from armybuilder.armies.loading import load_all
from armybuilder.core.access import is_visitor, own_armies, own_battles
from armybuilder.core.error_pages import error_page
from armybuilder.core.rate_limits import COSTLY, CREATING, rate_limited
from armybuilder.exchange.downloads import attachment
from armybuilder.models import FrozenRoster


def sign_in_as(request: HttpRequest, user: User) -> None:
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")


def _page(title: str, button: str, **more: str) -> dict[str, Any]:
    return {"heading": title, "button": button, **more}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limited(COSTLY)
@rate_limited(CREATING)
def sign_up(request: HttpRequest) -> HttpResponse:
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        intro = "An account is optional. It keeps your armies, those in this browser too, and opens them on any device."
        return render(request, "accounts/form.html", {"form": form, **_page("Sign up", "Sign up", intro=intro)})
    sign_in_as(request, form.save())
    messages.success(request, "Welcome. Your armies now belong to your account.")
    return redirect("armies:home")


@method_decorator(rate_limited(COSTLY), name="dispatch")
class SignIn(auth_views.LoginView):
    template_name = "accounts/sign_in.html"
    extra_context = _page("Sign in", "Sign in")


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    logout(request)
    messages.success(request, "Signed out. Your armies are safe in your account: sign in to see them.")
    return redirect("armies:home")


def locked_out(request: HttpRequest, *_details: Any) -> HttpResponse:
    minutes = round(settings.AXES_COOLOFF_TIME.total_seconds() / 60)
    return error_page(429, "Too many wrong passwords", f"Wait {minutes} minutes, and then sign in again.")


class ChangePassword(SuccessMessageMixin[Any], auth_views.PasswordChangeView):
    template_name = "accounts/form.html"
    extra_context = _page("Change your password", "Change password")
    success_url = reverse_lazy("accounts:account")
    success_message = "Your password is changed."


@method_decorator(rate_limited(CREATING), name="dispatch")
class AskForReset(SuccessMessageMixin[Any], auth_views.PasswordResetView):
    template_name = "accounts/form.html"
    email_template_name = "accounts/reset_email.txt"
    subject_template_name = "accounts/reset_subject.txt"
    extra_context = _page("Reset your password", "Send the link", intro="We will email you a link to set a new one.")
    success_url = reverse_lazy("accounts:sign-in")
    success_message = "If an account has that address, a link is on its way to it."

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.MAIL_IS_SET_UP:
            return error_page(200, "This site sends no email", "Ask its admin to set a new password for you.")
        return super().dispatch(request, *args, **kwargs)


class SetNewPassword(SuccessMessageMixin[Any], auth_views.PasswordResetConfirmView):
    template_name = "accounts/form.html"
    extra_context = _page("Set a new password", "Set password")
    success_url = reverse_lazy("accounts:sign-in")
    success_message = "Your password is set. Sign in with it."


@require_safe
@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/account.html", {"can_mail": settings.MAIL_IS_SET_UP})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def change_email(request: HttpRequest) -> HttpResponse:
    form = EmailForm(request, initial={"email": getattr(request.user, "email", "")})
    if not form.is_valid():
        return render(request, "accounts/form.html", {"form": form, **_page("Change your email address", "Save")})
    form.user.email = form.cleaned_data["email"]
    form.user.save(update_fields=["email"])
    messages.success(request, "Your email address is saved.")
    return redirect("accounts:account")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    form = DeleteForm(request)
    if not form.is_valid():
        intro = "This deletes your account and all that it holds, for good. Download everything first to keep a copy."
        context = _page("Delete your account", "Delete my account", intro=intro)
        return render(request, "accounts/form.html", {"form": form, **context})
    logout(request)
    delete_account(form.user, form.cleaned_data["with_frozen"])
    messages.success(request, "Your account is deleted.")
    return redirect("armies:home")


@require_safe
@never_cache
@rate_limited(COSTLY)
def download_everything(request: HttpRequest) -> HttpResponse:
    """Guests can too."""
    armies = load_all(own_armies(request) | own_armies(request, binned=True))
    frozen = FrozenRoster.objects.filter(is_visitor(request, "owner"))
    user = request.user if isinstance(request.user, User) else None
    return attachment(archive(armies, frozen, own_battles(request), user), "muster.zip", "application/zip")


@require_http_methods(["GET", "POST"])
@never_cache
@transaction.atomic
def first_admin(request: HttpRequest, token: str) -> HttpResponse:
    if not is_open(token):
        text = (
            "It works once, and for a day. Sign in at /admin/, or restart Muster for a new link if there is no admin."
        )
        return error_page(404, "This link has expired", text)
    admin = User(is_staff=True, is_superuser=True)
    form: UserCreationForm[User] = UserCreationForm(request.POST if request.method == "POST" else None, instance=admin)
    if not form.is_valid():
        return render(request, "accounts/first_admin.html", {"form": form})
    sign_in_as(request, form.save())
    return redirect("admin:index")
