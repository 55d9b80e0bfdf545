from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armybuilder.access import own_army
from armybuilder.army_pane import army_regions
from armybuilder.autosave import number, read_stamp, saved_reply, stale_reply
from armybuilder.designer.fields import edit_design
from armybuilder.designer.page import blank_design, designer_regions, scroll_menu
from armybuilder.loading import Loaded, load
from armybuilder.regions import Region
from armybuilder.views.armies import builder_context
from armybuilder.writes import edits, units
from armybuilder.writes.draft import Json, Refused
from rules.legions.catalogue import Catalogue
from rules.legions.design import Design
from rules.legions.limits import SHARES


def _index(loaded: Loaded, unit_id: int) -> int:
    for index, unit in enumerate(loaded.units):
        if unit.pk == unit_id:
            return index
    raise Http404


def _regions(loaded: Loaded, unit_id: int) -> list[Region]:
    return [*army_regions(loaded, unit_id), *designer_regions(loaded, _index(loaded, unit_id))]


@require_safe
@never_cache
def unit_page(request: HttpRequest, slug: str, unit_id: int) -> HttpResponse:
    loaded = load(own_army(request, slug))
    index = _index(loaded, unit_id)
    design = loaded.design.units[index]
    context = {
        **builder_context(loaded, _regions(loaded, unit_id)),
        "unit": loaded.units[index],
        "card": loaded.roster.cards[index],
        "design": design,
        "scrolls": [f"{scroll.realm}:{scroll.level}" for scroll in design.scrolls],
        "scroll_menu": scroll_menu(design, loaded.catalogue),
    }
    return render(request, "builder/unit.html", context)


@require_POST
def save_unit(request: HttpRequest, slug: str, unit_id: int) -> HttpResponse:
    def editor(document: Json, catalogue: Catalogue) -> tuple[list[edits.Edit], edits.Faults]:
        return edit_design(Design.model_validate(document), request.POST, catalogue)

    try:
        saved = edits.save(own_army(request, slug), unit_id, read_stamp(request), editor)
    except edits.Stale as stale:
        return stale_reply(stale)
    return saved_reply(request, _regions(saved.loaded, unit_id), saved.version, saved.faults)


@require_POST
def add_unit(request: HttpRequest, slug: str) -> HttpResponse:
    army = own_army(request, slug)
    if (category := request.POST.get("category", "common")) not in SHARES:
        raise BadRequest("There is no such category.")
    try:
        return redirect("unit", slug, units.add_unit(army, blank_design(load(army), category)).pk)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(army)


@require_POST
def duplicate_unit(request: HttpRequest, slug: str, unit_id: int) -> HttpResponse:
    try:
        copy = units.duplicate_unit(own_army(request, slug), unit_id)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("unit", slug, unit_id)
    messages.success(request, "This is the copy. The original is unchanged.")
    return redirect("unit", slug, copy.pk)


@require_POST
def move_unit(request: HttpRequest, slug: str, unit_id: int) -> HttpResponse:
    loaded = units.move_unit(own_army(request, slug), unit_id, up=request.POST.get("direction") == "up")
    regions = army_regions(loaded, number(request.POST.get("open", "")))
    # The form is not redrawn, so the document that it is based on must stay as it is.
    return saved_reply(request, [region for region in regions if region.name != "seen"], None, {})


@require_POST
def remove_unit(request: HttpRequest, slug: str, unit_id: int) -> HttpResponse:
    name = units.remove_unit(own_army(request, slug), unit_id)
    messages.success(request, f"Removed {name}. Undo brings it back.")
    return redirect("army", slug)
