"""Finish my army, and Mend my army. Legions of Battle only."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from armybuilder.armies.loading import load_as
from armybuilder.books import services
from armybuilder.books.forms import CopiesForm, ProposalForm, WishesForm
from armybuilder.books.proposal_keys import command_id_for_key
from armybuilder.books.proposals import LoadedLegionsArmy, Wishes, proposals_for
from armybuilder.books.troop_types import barred_books, chosen_book
from armybuilder.books.views.shelves import Tile, tiles_of
from armybuilder.builder.services.commands import was_applied
from armybuilder.core.access import existing_owner, own_army, owner_of
from armybuilder.core.errors import Refused
from armybuilder.core.rate_limits import COSTLY, rate_limited
from armybuilder.editions.shelf import Shelf, shelf_of
from armybuilder.figures.stock import stock_of
from armybuilder.games.features import with_feature
from armybuilder.games.game import Feature
from armybuilder.games.legions.game import LEGIONS, LEGIONS_LIST
from armybuilder.models import Unit
from rules.engine.legions.planner.brief import Blocked
from rules.engine.legions.planner.labels import unit_labels
from rules.engine.messages import Message, Text, plural


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limited(COSTLY)
def finish_army(request: HttpRequest, slug: str) -> HttpResponse:
    """The player's wishes are all in the address, so that Back brings them back."""
    army = load_as(LEGIONS, with_feature(own_army(request, slug), Feature.FINISH))
    if request.method == "POST":
        return _apply(request, army)

    owner = existing_owner(request)
    asked = WishesForm(request.GET).validated().cleaned_data
    shelf = shelf_of(owner, LEGIONS_LIST.key)
    chosen = chosen_book(shelf, army, asked["list"])
    copies = CopiesForm(request.GET).chosen
    locked = {unit.pk for unit in army.units if str(unit.pk) in asked["lock"]}
    stock = stock_of(owner)
    needs_mending = LEGIONS.needs_mending(army.design, army.roster)
    context = {
        "army": army.army,
        "roster": army.roster,
        "needs_mending": needs_mending,
        "shelf": shelf,
        "barred": barred_books(shelf, army),
        "tiles": partial(_tiles_with_troops, shelf),
        "chosen": chosen,
        "copies": copies,
        "copy_choices": CopiesForm.CHOICES,
        "units": list(zip(army.units, unit_labels(army.roster), strict=True)),
        "locked": locked,
        "has_figures": bool(stock),
        "only_my_figures": asked["figures"],
        "proposals": [],
    }
    if copies is None:
        context["blocked"] = str(CopiesForm.FAULT)
    elif chosen or needs_mending or army.roster.limit is None:  # with no limit, choosing a book would be in vain
        wishes = Wishes(chosen, copies, locked, stock if asked["figures"] else None)
        try:
            context |= proposals_for(army, wishes)._asdict()
        except Blocked as reason:
            context["blocked"] = str(reason)
    return render(request, "books/finish.html", context)


def _tiles_with_troops(shelf: Shelf) -> list[Tile]:
    """A book that holds only inventions has nothing to fill an army with."""
    troop_types = Unit.objects.filter(army__in=[book.rows for book in shelf.books])
    with_troops = set(troop_types.values_list("army_id", flat=True).distinct())
    return tiles_of([book for book in shelf.books if book.rows.pk in with_troops])


def _apply(request: HttpRequest, army: LoadedLegionsArmy) -> HttpResponse:
    key = ProposalForm(request.POST).validated().cleaned_data["proposal"]
    if was_applied(army.army, command_id_for_key(key)):  # a second tap, or another tab
        messages.info(request, _("That proposal was applied once already. This is the army as it now stands."))
        return redirect(army.army)
    try:
        after = services.apply_proposal(army, owner_of(request), key)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(request.get_full_path())
    messages.success(request, str(_what_was_done(after.total - army.roster.total)))
    return redirect(army.army)


def _what_was_done(points: int) -> Text:
    if points > 0:
        return plural(
            "Added %(count)s point. One Undo takes it all back.",
            "Added %(count)s points. One Undo takes it all back.",
            points,
        )
    if points < 0:
        return plural(
            "Cut %(count)s point. One Undo takes it all back.",
            "Cut %(count)s points. One Undo takes it all back.",
            -points,
        )
    return Message("Done. One Undo takes it all back.")
