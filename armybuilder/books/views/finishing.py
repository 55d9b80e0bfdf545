"""Finish my army, and Mend my army. Legions of Battle only."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from armybuilder.armies.loading import load_as
from armybuilder.books import services
from armybuilder.books.forms import BookChoiceForm, CopiesForm, ProposalForm
from armybuilder.books.proposals import LoadedLegionsArmy, Proposal, additions, mends
from armybuilder.books.troop_types import barred_books, chosen_book
from armybuilder.books.views.shelves import tiles_of
from armybuilder.builder.services.commands import was_applied
from armybuilder.core.access import existing_owner, own_army, owner_of
from armybuilder.core.errors import Refused
from armybuilder.core.rate_limits import COSTLY, rate_limited
from armybuilder.editions.shelf import Book, shelf_of
from armybuilder.games.features import with_feature
from armybuilder.games.game import Feature
from armybuilder.games.legions.game import LEGIONS, LEGIONS_LIST
from armybuilder.models import Army
from rules.engine.legions.finishing import Blocked
from rules.engine.legions.pack_limits import PACK_CODES
from rules.engine.messages import Message, Text, plural
from rules.engine.roster import Roster, labelled


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limited(COSTLY)
def finish_army(request: HttpRequest, slug: str) -> HttpResponse:
    """Mends an army that is over a limit or breaks its rule pack, and adds to any other.

    A post works the proposals out again.
    """
    army = load_as(LEGIONS, with_feature(own_army(request, slug), Feature.FINISH))
    if request.method == "POST" and was_applied(army.army, _proposal_key(request)):  # a second tap
        return _after_applying(request, army.army, army.roster)
    shelf = shelf_of(existing_owner(request), LEGIONS_LIST.key)
    chosen = chosen_book(shelf, army, BookChoiceForm(request.GET).validated().cleaned_data["list"])
    copies = CopiesForm(request.GET).chosen
    context = {
        "army": army.army,
        "roster": army.roster,
        "needs_mending": LEGIONS.needs_mending(army.design, army.roster),
        "units_with_problems": _units_for_the_designer(army.roster),
        "pack_problems": _units_pack_problems(army.roster),
        "shelf": shelf,
        "barred": barred_books(shelf, army),
        "tiles": partial(tiles_of, shelf.books),
        "chosen": chosen,
        "copies": copies,
        "copy_choices": CopiesForm.CHOICES,
    }
    try:
        proposals = _proposals(army, chosen, copies)
    except Blocked as reason:
        return render(request, "books/finish.html", {**context, "blocked": str(reason)})
    if request.method == "POST":
        return _apply(request, army, proposals)
    return render(request, "books/finish.html", {**context, "proposals": proposals})


def _units_for_the_designer(roster: Roster) -> list[Text]:
    """Those that break the rulebook, which Mend leaves to their player."""
    return [card.name for card in roster.cards if any(problem.code not in PACK_CODES for problem in card.problems)]


def _units_pack_problems(roster: Roster) -> list[Text]:
    return [
        labelled(card.name, problem.message)
        for card in roster.cards
        for problem in card.problems
        if problem.code in PACK_CODES
    ]


def _proposals(army: LoadedLegionsArmy, book: Book | None, copies: int | None) -> list[Proposal]:
    if LEGIONS.needs_mending(army.design, army.roster):
        return mends(army)
    if copies is None:
        raise Blocked(CopiesForm.FAULT)
    if book is None:
        return []
    return additions(army, book, copies)


def _apply(request: HttpRequest, army: LoadedLegionsArmy, proposals: list[Proposal]) -> HttpResponse:
    try:
        proposal = services.apply_proposal(army.army, owner_of(request), proposals, _proposal_key(request))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(request.get_full_path())
    messages.success(request, str(_what_was_done(proposal.points)))
    return _after_applying(request, army.army, proposal.after)


def _proposal_key(request: HttpRequest) -> str:
    key: str = ProposalForm(request.POST).validated().cleaned_data["proposal"]
    return key


def _after_applying(request: HttpRequest, army: Army, roster: Roster) -> HttpResponse:
    # Cuts can only make room for the Common that an army lacks, so additions come next.
    if any(problem.code == "common-min" for problem in roster.problems):
        return redirect(request.get_full_path())
    return redirect(army)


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
