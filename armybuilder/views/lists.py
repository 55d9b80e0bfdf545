"""Army lists: the index of them, adding a unit from one, and saving a unit to one."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django.views.decorators.vary import vary_on_headers
from pydantic import ValidationError

from armybuilder.access import own_army, owner_of, shared_army, with_feature
from armybuilder.army_lists import available_lists, chosen_list, enlisted, own_lists, starter_lists
from armybuilder.army_pane import army_regions
from armybuilder.loading import Loaded, load, load_all
from armybuilder.models import Army, Unit
from armybuilder.views.armies import builder_context
from armybuilder.writes.armies import copy_army, create_army
from armybuilder.writes.draft import Refused
from armybuilder.writes.units import add_unit
from rules.documents import first_cause
from rules.legions.army_list import as_troop_type
from rules.legions.design import ArmyDesign, ListDesign
from rules.roster import Card
from rules.text import fold


@require_safe
@never_cache
def lists_page(request: HttpRequest) -> HttpResponse:
    context = {"own": own_lists(request), "starters": starter_lists(), "list_game": ListDesign.game}
    return render(request, "lists/index.html", context)


def _matches(army_list: Loaded, category: str, query: str) -> list[tuple[Unit, Card]]:
    def says(card: Card) -> str:
        parts = [army_list.roster.name, card.name, card.subtitle, *card.gear, *(term.text for term in card.details)]
        return fold(" ".join(parts))

    cards = zip(army_list.units, army_list.roster.cards, strict=True)
    words = fold(query).split()
    return [(u, card) for u, card in cards if card.category == category and all(word in says(card) for word in words)]


@require_safe
@never_cache
@vary_on_headers("HX-Target")
def pick_troop_type(request: HttpRequest, slug: str, category: str) -> HttpResponse:
    army, lists = load(with_feature(own_army(request, slug), "lists")), available_lists(request)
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
        return render(request, "lists/troop_types.html", context)
    return render(request, "lists/pick.html", {**builder_context(army, army_regions(army)), **context})


@require_POST
def add_from_list(request: HttpRequest, slug: str) -> HttpResponse:
    army = with_feature(own_army(request, slug), "lists")
    list_slug, _, troop = request.POST.get("troop_type", "").partition(":")
    try:
        for source in (load(found) for found in available_lists(request) if found.slug == list_slug):
            for unit, design in zip(source.units, enlisted(source), strict=True):
                if str(unit.pk) == troop:
                    return redirect("unit", slug, add_unit(army, design).pk)
        raise Refused("That troop type is no longer in its list. Nothing was added.")
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(army)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def save_to_list(request: HttpRequest, slug: str, unit_id: int) -> HttpResponse:
    army, lists = load(with_feature(own_army(request, slug), "lists")), own_lists(request)
    index, name = army.index_of(unit_id), request.POST.get("name", "")
    context = {"army": army.army, "unit_id": unit_id, "card": army.roster.cards[index], "lists": lists, "name": name}
    if request.method != "POST":
        return render(request, "lists/save.html", context)
    target = next((found for found in lists if found.slug == request.POST.get("list")), None)
    try:
        with transaction.atomic():
            target = target or create_army(owner_of(request), ListDesign(name=name, lift_caps=army.design.lift_caps))
            troop = add_unit(target, as_troop_type(army.design.units[index]))
    except (Refused, ValidationError) as error:
        fault = f"The list's name {first_cause(error)}." if isinstance(error, ValidationError) else str(error)
        return render(request, "lists/save.html", {**context, "fault": fault}, status=422)
    messages.success(request, f"Saved to {target.title}.")
    return redirect("unit", target.slug, troop.pk) if "then_edit" in request.POST else redirect("unit", slug, unit_id)


@require_POST
@transaction.atomic
def build_from_list(request: HttpRequest, token: str) -> HttpResponse:
    """Somebody else's list is copied first, so that it stays at hand whatever they do with it."""
    source, owner = shared_army(token), owner_of(request)
    if source.game != ListDesign.game:
        raise Http404
    if source not in available_lists(request):
        source = copy_army(source, owner)
        messages.success(request, f"A copy of {source.title} is now among your lists.")
    army = create_army(owner, ArmyDesign(lift_caps=source.document["lift_caps"]), first_list=source.slug)
    return redirect("finish", army.slug)
