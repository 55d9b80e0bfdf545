from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from armybuilder.first_admin import is_open
from armybuilder.views.accounts import sign_in_as
from armybuilder.views.errors import error_page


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
        return render(request, "first_admin.html", {"form": form})
    sign_in_as(request, form.save())
    return redirect("admin:index")
