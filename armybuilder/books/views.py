"""Army lists: the index of them, adding a unit from one, and saving a unit to one."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django.views.decorators.vary import vary_on_headers
from pydantic import ValidationError

from armybuilder.armies.loading import LoadedArmy, load_all, load_as, title_of
from armybuilder.armies.services import copy_army, create_army
from armybuilder.books.proposals import Proposal, additions, mends
from armybuilder.books.shelf import available_lists, chosen_list, enlisted, own_lists, starter_lists
from armybuilder.builder.army_pane import army_regions, builder_context
from armybuilder.builder.services.units import add_unit, carry_out
from armybuilder.core.access import own_army, owner_of, shared_army
from armybuilder.core.errors import Refused
from armybuilder.core.numbers import read_number
from armybuilder.core.rate_limits import COSTLY, CREATING, rate_limited
from armybuilder.games.features import with_feature
from armybuilder.games.game import Feature
from armybuilder.games.legions.game import LEGIONS, LEGIONS_LIST
from armybuilder.models import Army, Unit
from rules.engine.documents import first_cause
from rules.engine.legions.army import spending
from rules.engine.legions.army_list import as_troop_type
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import ArmyDesign, ListDesign
from rules.engine.legions.finishing import MOST_COPIES, USUAL_COPIES, Blocked
from rules.engine.legions.mending import is_over
from rules.engine.roster import Card, Roster
from rules.engine.text import counted, fold


@require_safe
@never_cache
def lists_page(request: HttpRequest) -> HttpResponse:
    context = {"own": own_lists(request), "starters": starter_lists(), "list_game": ListDesign.game}
    return render(request, "books/index.html", context)


def _matches(army_list: LoadedArmy, category: str, query: str) -> list[tuple[Unit, Card]]:
    def says(card: Card) -> str:
        parts = [army_list.roster.name, card.name, card.subtitle, *card.gear, *(term.text for term in card.details)]
        return fold(" ".join(map(str, parts)))

    cards = zip(army_list.units, army_list.roster.cards, strict=True)
    words = fold(query).split()
    return [(u, card) for u, card in cards if card.category == category and all(word in says(card) for word in words)]


@require_safe
@never_cache
@vary_on_headers("HX-Target")
def pick_troop_type(request: HttpRequest, slug: str, category: str) -> HttpResponse:
    army, lists = load_as(LEGIONS, with_feature(own_army(request, slug), Feature.LISTS)), available_lists(request)
    if not (meter := next((meter for meter in army.roster.meters if meter.category == category), None)):
        raise Http404
    chosen = chosen_list(lists, request.GET.get("list"), army) or next(
        (found for found in lists if getattr(found, "troop_types", 0)), None
    )
    query = request.GET.get("q", "").strip()[:100]
    shown = [found.pk for found in lists if query or found == chosen]  # a search looks in every list
    loaded = sorted(load_all(Army.objects.filter(pk__in=shown)), key=lambda found: found.army != chosen)
    groups = [(found, matches) for found in loaded if (matches := _matches(found, category, query))]
    context = {"meter": meter, "lists": lists, "chosen": chosen, "query": query, "groups": groups, "army": army.army}
    if request.headers.get("HX-Target") == "troop-types":
        return render(request, "books/troop_types.html", context)
    return render(request, "books/pick.html", {**builder_context(army, army_regions(army)), **context})


@require_POST
def add_from_list(request: HttpRequest, slug: str) -> HttpResponse:
    army = with_feature(own_army(request, slug), Feature.LISTS)
    list_slug, _, troop = request.POST.get("troop_type", "").partition(":")
    try:
        for source in (load_as(LEGIONS_LIST, found) for found in available_lists(request) if found.slug == list_slug):
            for unit, design in zip(source.units, enlisted(source), strict=True):
                if str(unit.pk) == troop:
                    return redirect("builder:unit", slug, add_unit(army, design).pk)
        raise Refused("That troop type is no longer in its list. Nothing was added.")
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(army)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limited(CREATING)
def save_to_list(request: HttpRequest, slug: str, unit_id: int) -> HttpResponse:
    army, lists = load_as(LEGIONS, with_feature(own_army(request, slug), Feature.LISTS)), own_lists(request)
    index, name = army.index_of(unit_id), request.POST.get("name", "")
    context = {"army": army.army, "unit_id": unit_id, "card": army.roster.cards[index], "lists": lists, "name": name}
    if request.method != "POST":
        return render(request, "books/save.html", context)
    target = next((found for found in lists if found.slug == request.POST.get("list")), None)
    try:
        with transaction.atomic():
            target = target or create_army(owner_of(request), ListDesign(name=name, lift_caps=army.design.lift_caps))
            troop = add_unit(target, as_troop_type(army.design.units[index]))
    except (Refused, ValidationError) as error:
        fault = f"The list's name {first_cause(error)}." if isinstance(error, ValidationError) else str(error)
        return render(request, "books/save.html", {**context, "fault": fault}, status=422)
    messages.success(request, f"Saved to {title_of(target)}.")
    return (
        redirect("builder:unit", target.slug, troop.pk)
        if "then_edit" in request.POST
        else redirect("builder:unit", slug, unit_id)
    )


@require_POST
@rate_limited(CREATING)
@transaction.atomic
def build_from_list(request: HttpRequest, token: str) -> HttpResponse:
    """Somebody else's list is copied first, so that it stays at hand whatever they do with it."""
    source, owner = shared_army(token), owner_of(request)
    if source.game != ListDesign.game:
        raise Http404
    if source not in available_lists(request):
        source = copy_army(source, owner)
        messages.success(request, f"A copy of {title_of(source)} is now among your lists.")
    army = create_army(owner, ArmyDesign(lift_caps=source.document["lift_caps"]), first_list=source.slug)
    return redirect("books:finish", army.slug)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limited(COSTLY)
def finish_army(request: HttpRequest, slug: str) -> HttpResponse:
    army, lists = load_as(LEGIONS, with_feature(own_army(request, slug), Feature.LISTS)), available_lists(request)
    context: dict[str, Any] = {
        "army": army.army,
        "roster": army.roster,
        "lists": lists,
        "chosen": chosen_list(lists, request.GET.get("list"), army),
        "copies": read_number(request.GET.get("copies", ""), blank=USUAL_COPIES),
        "copy_choices": range(1, MOST_COPIES + 1),
        "is_over": is_over(spending(army.roster.cards), army.roster.limit),
        "broken": [card.name for card in army.roster.cards if card.problems],
    }
    try:
        context["proposals"] = _proposals(army, context)
        if request.method == "POST":
            after = _apply(request, army, context["proposals"])
            # Cuts can only make room for the Common that an army lacks. Additions are the next step.
            return redirect(request.get_full_path() if after.problems else army.army)
    except Blocked as reason:
        context["blocked"] = str(reason)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(request.get_full_path())
    return render(request, "books/finish.html", context)


def _proposals(army: LoadedArmy[ArmyDesign, Catalogue], context: dict[str, Any]) -> list[Proposal]:
    if context["is_over"]:
        return mends(army)
    if context["copies"] not in context["copy_choices"]:
        raise Blocked(f"The cap on copies must be from 1 to {MOST_COPIES}.")
    return additions(army, load_as(LEGIONS_LIST, context["chosen"]), context["copies"]) if context["chosen"] else []


def _apply(request: HttpRequest, army: LoadedArmy[ArmyDesign, Catalogue], proposals: list[Proposal]) -> Roster:
    if not (chosen := next((found for found in proposals if found.key == request.POST.get("proposal")), None)):
        raise Refused("The army or the list has changed in the meantime, so nothing was applied. These are up to date.")
    carry_out(army.army, chosen.plan)
    done = (
        f"{'Added' if chosen.points > 0 else 'Cut'} {counted(abs(chosen.points), 'point')}" if chosen.points else "Done"
    )
    messages.success(request, f"{done}. One Undo takes it all back.")
    return chosen.after
