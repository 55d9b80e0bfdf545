"""The Share page, the read-only link, and freezing."""

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armybuilder.armies.summaries import summary_of
from armybuilder.core.access import existing_owner, is_owner, own_army, owned_army, owner_of
from armybuilder.core.confirming import Question, asks_first
from armybuilder.core.forms import command_id_of
from armybuilder.core.links import public_link, reach, share_link
from armybuilder.core.rate_limits import CREATING, rate_limited
from armybuilder.games.registry import GAMES
from armybuilder.models import Army, FrozenRoster
from armybuilder.sharing import services
from armybuilder.sharing.frozen import frozen_rosters_of, newest_first, with_summaries

FROZEN_A_PAGE = 10


@require_safe
@never_cache
def share_page(request: HttpRequest, slug: str) -> HttpResponse:
    army = own_army(request, slug)
    frozen = Paginator(newest_first(army.frozen.all()), FROZEN_A_PAGE).get_page(request.GET.get("page"))
    edit_link = public_link(request, "sharing:edit-link", army.edit_token)
    context = {
        "army": army,
        "summary": summary_of(army),
        "is_list": GAMES[army.game].is_list,
        "is_owner": is_owner(request, army),
        "link": share_link(request, army),
        "edit_link": edit_link,
        "recovery_link": army.recovery_token and public_link(request, "sharing:recovery-link", army.recovery_token),
        "reach": reach(edit_link),
        **_listing(request, frozen),
    }
    return render(request, "sharing/share.html", context)


@asks_first
@never_cache
def replace_share_link(request: HttpRequest, slug: str) -> HttpResponse:
    army = owned_army(request, slug)
    question = _withdrawal(army, _("Replace the read-only link?"), _("Replace it"))
    if detour := question.detour(request):
        return detour
    services.make_share_link(army)
    messages.success(request, _("Here is the new link. No earlier one works."))
    return redirect("sharing:share", slug)


@asks_first
@never_cache
def turn_off_share_link(request: HttpRequest, slug: str) -> HttpResponse:
    army = owned_army(request, slug)
    question = _withdrawal(army, _("Turn off the read-only link?"), _("Turn it off"))
    if detour := question.detour(request):
        return detour
    services.turn_off_share_link(army)
    messages.success(request, _("The read-only link is off."))
    return redirect("sharing:share", slug)


def _withdrawal(army: Army, title: str, button: str) -> Question:
    consequence = _("The link stops working for good, and so does its QR code on every sheet that you have printed.")
    if army.is_book:
        consequence += " " + _("Whoever follows the book keeps it, and each edition keeps a link of its own.")
    back = reverse("sharing:share", args=[army.slug])
    return Question(title, consequence, button, back, about=army.share_token or "", is_needed=bool(army.share_token))


@require_POST
@rate_limited(CREATING)
def freeze(request: HttpRequest, slug: str) -> HttpResponse:
    army = own_army(request, slug)
    services.freeze_once(army, owner_of(request), command_id_of(request))
    return redirect(reverse("sharing:share", args=[slug], fragment="frozen"))


@require_safe
@never_cache
def frozen_list(request: HttpRequest) -> HttpResponse:
    """All of a player's, since they outlive their armies."""
    owner = existing_owner(request)
    frozen = frozen_rosters_of(owner) if owner else FrozenRoster.objects.none()
    page = Paginator(newest_first(frozen), FROZEN_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "sharing/frozen_list.html", _listing(request, page))


def _listing(request: HttpRequest, page: Page[FrozenRoster]) -> dict[str, object]:
    rows = [
        (frozen, summary, public_link(request, "sharing:frozen", frozen.token))
        for frozen, summary in with_summaries(page)
    ]
    return {"page": page, "frozen_rosters": rows}
