"""Reading a roster, on screen or on paper: your own, a shared one or a frozen one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armybuilder.armies.loading import load
from armybuilder.armies.services import copy_army
from armybuilder.core.access import editable_army, frozen_roster, is_visitor, own_armies, owner_of, shared_army
from armybuilder.core.forms import command_id_of
from armybuilder.core.links import public_link, share_link
from armybuilder.core.rate_limits import CREATING, rate_limited
from armybuilder.editions.shelf import source_of
from armybuilder.games.game import AnyGame, Feature
from armybuilder.models import Army, Edition, FrozenRoster, PublishedBook
from armybuilder.sharing.snapshots import game_in, roster_in
from rules.engine.documents import MAX_COPIES
from rules.engine.roster import Roster


@require_safe
@never_cache
def shared_page(request: HttpRequest, token: str) -> HttpResponse:
    army = shared_army(token)
    loaded = load(army)
    context = {
        "army": army,
        "roster": loaded.roster,
        "token": token,
        "link": public_link(request, "sharing:roster", token),
        "has_odds": Feature.ODDS in loaded.game.features,
    }
    if context["has_odds"]:
        context["value_address"] = reverse("odds:shared-value", args=[token])
    edition: Edition | None = getattr(army, "edition", None) if army.is_book else None
    slug = edition.book.slug if edition else army.slug
    if own_armies(request).filter(slug=slug).exists():
        context["edit_address"] = reverse("builder:army", args=[slug])
    if edition:
        is_followed = PublishedBook.objects.filter(is_visitor(request, "followers"), pk=edition.book_id).exists()
        context |= {"edition": edition, "is_followed": is_followed, "is_starter": edition.book.is_starter}
    return render(request, "sharing/roster.html", context)


@require_safe
@never_cache
def frozen_page(request: HttpRequest, frozen_token: str) -> HttpResponse:
    frozen = frozen_roster(frozen_token)
    context = {
        "frozen": frozen,
        "roster": roster_in(frozen.snapshot),
        "link": public_link(request, "sharing:frozen", frozen_token),
    }
    if "army" in frozen.snapshot and Feature.ODDS in game_in(frozen.snapshot).features:  # format 1 has no choices
        context["value_address"] = reverse("odds:frozen-value", args=[frozen_token])
    return render(request, "sharing/roster.html", context)


@require_POST
@rate_limited(CREATING)
def copy_shared(request: HttpRequest, token: str) -> HttpResponse:
    army = shared_army(token)
    copy = copy_army(army, owner_of(request), command_id_of(request))
    messages.success(request, _("This copy is yours to change. The original is unchanged."))
    return redirect(copy)


@require_safe
@never_cache
def print_own(request: HttpRequest, slug: str) -> HttpResponse:
    army = editable_army(request, slug)
    back = army.get_absolute_url()
    loaded = load(army)
    return _on_paper(request, loaded.roster, loaded.game, link=share_link(request, army), back=back, army=army)


@require_safe
@never_cache
def print_shared(request: HttpRequest, token: str) -> HttpResponse:
    army = shared_army(token)
    back = reverse("sharing:roster", args=[token])
    link = public_link(request, "sharing:roster", token)
    loaded = load(army)
    return _on_paper(request, loaded.roster, loaded.game, link=link, back=back, army=army)


@require_safe
@never_cache
def print_frozen(request: HttpRequest, frozen_token: str) -> HttpResponse:
    frozen = frozen_roster(frozen_token)
    link = public_link(request, "sharing:frozen", frozen_token)
    back = reverse("sharing:frozen", args=[frozen_token])
    return _on_paper(request, roster_in(frozen.snapshot), game_in(frozen.snapshot), link=link, back=back, frozen=frozen)


def _on_paper(
    request: HttpRequest,
    roster: Roster,
    game: AnyGame,
    *,
    link: str,
    back: str,
    army: Army | None = None,
    frozen: FrozenRoster | None = None,
) -> HttpResponse:
    """The roster sheet, or the unit cards if the address asks for them. The sheet has `link` as a QR code."""
    layout = "cards" if request.GET.get("layout") == "cards" else "sheet"
    context = {
        "layout": layout,
        "roster": roster,
        "link": link,
        "back": back,
        "source": source_of(army) if army and army.is_book else None,
        "frozen": frozen,
        "most_copies": MAX_COPIES if roster.prints_every_copy else 1,
        "quick_reference": game.quick_reference(),
        "wants_quick_reference": request.GET.get("quick_reference") == "1",
    }
    return render(request, f"sharing/print/{layout}.html", context)
