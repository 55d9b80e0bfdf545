"""Who can edit an army, and who owns it: the edit link, leaving, and the recovery link."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from armybuilder.armies.summaries import summary_of
from armybuilder.core.access import (
    NotTheOwner,
    army_of_edit_link,
    army_of_recovery_link,
    held_army,
    is_owner,
    own_armies,
    owned_army,
    owner_of,
)
from armybuilder.core.confirming import Question, asks_first
from armybuilder.core.rate_limits import CREATING, rate_limited
from armybuilder.games.registry import GAMES
from armybuilder.models import Army
from armybuilder.sharing import services

# The edit link


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limited(CREATING)
def open_edit_link(request: HttpRequest, edit_token: str) -> HttpResponse:
    """It asks first, so that a chat program's preview of the link gains nothing."""
    army = army_of_edit_link(edit_token)
    if request.method == "POST":
        services.add_holder(army, owner_of(request))
    if own_armies(request).contains(army):
        return redirect(army)
    return _ask_to_open(request, "sharing/edit_link.html", army)


@asks_first
@never_cache
def reset_edit_link(request: HttpRequest, slug: str) -> HttpResponse:
    army = owned_army(request, slug)
    question = Question(
        title=_("Reset the edit link?"),
        consequence=_("The link stops working for good, and every other device that opened it is locked out."),
        button=_("Reset it"),
        back=reverse("sharing:share", args=[slug]),
        about=army.edit_token,
    )
    if detour := question.detour(request):
        return detour
    services.reset_edit_link(army)
    messages.success(request, _("The edit link is new. Other devices that used the old one can no longer edit."))
    if army.edit_link_recovers and army.recovery_token:
        messages.success(request, _("They could have seen your recovery link, so it has stopped too. Make another."))
    return redirect(question.back)


@asks_first
@never_cache
def leave(request: HttpRequest, slug: str) -> HttpResponse:
    army = held_army(request, slug)
    if is_owner(request, army):
        messages.error(request, _("You own this, so you cannot leave it. Delete it instead."))
        return redirect(army)
    question = Question(
        title=_("Leave this army?"),
        consequence=_("Its owner keeps it as it is. You would need its edit link to open it again."),
        button=_("Leave it"),
        back=reverse("armies:bin") if army.binned else army.get_absolute_url(),
    )
    if detour := question.detour(request):
        return detour
    services.leave(army, owner_of(request))
    messages.success(request, _("You have left it. Its owner still has it."))
    return redirect(GAMES[army.game].index_route)


# Recovering


@asks_first
@never_cache
def make_recovery_link(request: HttpRequest, slug: str) -> HttpResponse:
    army = owned_army(request, slug)
    question = Question(
        title=_("Replace the recovery link?"),
        consequence=_("The link that you have kept stops working for good. Keep the new one in its place."),
        button=_("Replace it"),
        back=reverse("sharing:share", args=[slug], fragment="recovery"),
        about=army.recovery_token or "",
        is_needed=bool(army.recovery_token),
    )
    if detour := question.detour(request):
        return detour
    services.make_recovery_link(army)
    return redirect(question.back)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limited(CREATING)
def open_recovery_link(request: HttpRequest, recovery_token: str) -> HttpResponse:
    army = army_of_recovery_link(recovery_token)
    if request.method == "POST":
        return _recover(request, army)
    if is_owner(request, army):
        return redirect(army)
    return _ask_to_open(request, "sharing/recovery_link.html", army)


@asks_first
@never_cache
def take_over(request: HttpRequest, slug: str) -> HttpResponse:
    """For whoever came by an edit link of format 1, which was a guest's only way back."""
    army = held_army(request, slug)
    if not (army.edit_link_recovers and army.is_recoverable):
        raise NotTheOwner
    question = Question(
        title=_("Is this army your own?"),
        consequence=_("You become its owner, in place of the browser that made it. Do not do this to a friend's army."),
        button=_("It is mine"),
        back=reverse("armies:bin") if army.binned else reverse("sharing:share", args=[slug]),
    )
    return question.detour(request) or _recover(request, army)


def _recover(request: HttpRequest, army: Army) -> HttpResponse:
    services.recover(army, owner_of(request))
    messages.success(request, _("It is yours again, with its links and its frozen rosters."))
    return redirect("armies:bin" if army.binned else army)


def _ask_to_open(request: HttpRequest, template: str, army: Army) -> HttpResponse:
    return render(request, template, {"army": army, "summary": summary_of(army)})
