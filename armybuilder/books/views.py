"""The index of lists, adding a unit from one, saving a unit to one, and Finish my army."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armybuilder.armies.editor import ArmyEditor
from armybuilder.armies.loading import load_as, title_of
from armybuilder.armies.summaries import summarised
from armybuilder.books import services, troop_types
from armybuilder.books.forms import CopiesForm, ListChoiceForm, ProposalForm, SaveToListForm, SearchForm, TroopTypeForm
from armybuilder.books.proposals import Proposal, additions, mends
from armybuilder.books.shelf import LoadedLegionsArmy, lists_among, shelf_of
from armybuilder.builder.commanding import command, is_signed_out
from armybuilder.builder.listing import rows_by_category
from armybuilder.builder.pages import builder_page
from armybuilder.builder.services.commands import Done, Outcome, was_applied
from armybuilder.core.access import own_armies, own_army, owner_of, shared_army
from armybuilder.core.errors import Refused
from armybuilder.core.forms import command_id_of, posted
from armybuilder.core.htmx import HtmxRequest
from armybuilder.core.rate_limits import COSTLY, CREATING, rate_limited
from armybuilder.games.features import with_feature
from armybuilder.games.game import Feature
from armybuilder.games.legions.game import LEGIONS, LEGIONS_LIST
from armybuilder.models import Army
from rules.engine.legions.design import Design, ListDesign
from rules.engine.legions.finishing import Blocked
from rules.engine.legions.mending import needs_mending
from rules.engine.messages import Message, Text, plural
from rules.engine.roster import Roster


@require_safe
@never_cache
def lists_page(request: HttpRequest) -> HttpResponse:
    shelf = shelf_of(own_armies(request))
    context = {
        "own": summarised([shelved.army for shelved in shelf.own]),
        "starters": summarised([shelved.army for shelved in shelf.starters]),
        "list_game": LEGIONS_LIST.key,
    }
    return render(request, "books/index.html", context)


@require_POST
@rate_limited(CREATING)
def build_from_list(request: HttpRequest, token: str) -> HttpResponse:
    army_list = shared_army(token)
    if army_list.game != LEGIONS_LIST.key:
        raise Http404
    army, copy = services.begin_army_from(
        army_list, owner_of(request), shelf_of(own_armies(request)), command_id_of(request)
    )
    if copy:
        messages.success(request, _("A copy of %(list)s is now among your lists.") % {"list": title_of(copy)})
    return redirect("books:finish", army.slug)


@require_safe
@never_cache
def pick_troop_type(request: HtmxRequest, slug: str, category: str) -> HttpResponse:
    if is_signed_out(request):
        return HttpResponse(status=401)
    army = _load_own_army(request, slug)
    meters = {meter.category: meter for meter in army.roster.meters}
    if category not in meters:
        raise Http404
    asked = SearchForm(request.GET).validated().cleaned_data
    shelf = shelf_of(own_armies(request))
    chosen = shelf.chosen_for(army, asked["list"]) or shelf.first_with_troop_types()
    context = {
        "address": request.path,
        "categories": rows_by_category(army),
        "meter": meters[category],
        "shelf": shelf,
        "chosen": chosen,
        "query": asked["q"],
        "found": troop_types.search(shelf, chosen, category, asked["q"]),
    }
    return builder_page(request, "books/pick.html", army, context)


@require_POST
@command
def add_from_list(request: HtmxRequest, editor: ArmyEditor) -> Done:
    with_feature(editor.army, Feature.LISTS)
    list_slug, troop_type_id = TroopTypeForm(request.POST).validated().cleaned_data["troop_type"]
    return services.add_from_list(editor, shelf_of(own_armies(request)), list_slug, troop_type_id)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limited(CREATING)
def save_to_list(request: HttpRequest, slug: str, unit_id: int) -> HttpResponse:
    army = _load_own_army(request, slug)
    index = army.index_of(unit_id)
    form = SaveToListForm(lists_among(own_armies(request)), posted(request))
    if form.is_valid():
        try:
            saved = _save(request, army, army.design.units[index], form)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("Saved to %(list)s.") % {"list": saved.loaded.roster.name})
            if form.then_edit:
                return redirect("builder:unit", saved.loaded.army.slug, saved.done.new_unit)
            return redirect("builder:unit", slug, unit_id)
    context = {"army": army.army, "unit_id": unit_id, "card": army.roster.cards[index], "form": form}
    return render(request, "books/save.html", context, status=422 if form.errors else 200)


def _save(request: HttpRequest, army: LoadedLegionsArmy, unit: Design, form: SaveToListForm) -> Outcome:
    owner, command_id = owner_of(request), command_id_of(request)
    if form.cleaned_data["list"]:
        return services.save_to_list(unit, form.cleaned_data["list"], owner, command_id)
    settings = ListDesign(name=form.cleaned_data["name"], lift_caps=army.design.lift_caps)
    return services.save_to_new_list(unit, settings, owner, command_id)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limited(COSTLY)
def finish_army(request: HttpRequest, slug: str) -> HttpResponse:
    """Mends an army that is over a limit, and adds to any other. A post works the proposals out again."""
    army = _load_own_army(request, slug)
    if request.method == "POST" and was_applied(army.army, _proposal_key(request)):  # a second tap
        return _after_applying(request, army.army, army.roster)
    shelf = shelf_of(own_armies(request))
    chosen = shelf.chosen_for(army, ListChoiceForm(request.GET).validated().cleaned_data["list"])
    copies = CopiesForm(request.GET).chosen
    context = {
        "army": army.army,
        "roster": army.roster,
        "needs_mending": needs_mending(army.roster),
        "units_with_problems": [card.name for card in army.roster.cards if card.problems],
        "shelf": shelf,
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


def _proposals(army: LoadedLegionsArmy, army_list: Army | None, copies: int | None) -> list[Proposal]:
    if needs_mending(army.roster):
        return mends(army)
    if copies is None:
        raise Blocked(CopiesForm.FAULT)
    if army_list is None:
        return []
    return additions(army, load_as(LEGIONS_LIST, army_list), copies)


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
    if roster.problems:  # cuts can only make room for the Common that an army lacks, so additions come next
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


def _load_own_army(request: HttpRequest, slug: str) -> LoadedLegionsArmy:
    return load_as(LEGIONS, with_feature(own_army(request, slug), Feature.LISTS))
