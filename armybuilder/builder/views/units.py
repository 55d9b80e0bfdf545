from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armybuilder.armies.loading import LoadedArmy, load
from armybuilder.builder.army_pane import army_regions, builder_context, dock_region
from armybuilder.builder.autosave import read_stamp, saved_reply, stale_reply
from armybuilder.builder.services import saving as edits
from armybuilder.builder.services import units
from armybuilder.core.access import editable_army
from armybuilder.core.errors import Refused
from armybuilder.core.numbers import read_number
from armybuilder.games.fields import FormValues
from armybuilder.games.regions import Region
from armybuilder.models import Step


def _regions(loaded: LoadedArmy, unit_id: int, step: Step | None = None) -> list[Region]:
    index = loaded.index_of(unit_id)
    card = loaded.roster.cards[index]
    form = loaded.game.regions(loaded.design, index, loaded.roster, loaded.catalogue)
    return [*army_regions(loaded, unit_id, step), dock_region(loaded.roster, card), *form]


@require_safe
@never_cache
def unit_page(request: HttpRequest, slug: str, unit_id: int) -> HttpResponse:
    loaded = load(editable_army(request, slug))
    index = loaded.index_of(unit_id)
    design = loaded.design.units[index]
    context = {
        **builder_context(loaded, _regions(loaded, unit_id)),
        "unit": loaded.units[index],
        "card": loaded.roster.cards[index],
        "design": design,
        **loaded.game.form_context(design, loaded.catalogue),
    }
    return render(request, f"{loaded.game.templates}/unit.html", context)


@require_POST
def save_unit(request: HttpRequest, slug: str, unit_id: int) -> HttpResponse:
    try:
        saved = edits.save(
            editable_army(request, slug), unit_id, read_stamp(request), FormValues(dict(request.POST.lists()))
        )
    except edits.Stale as stale:
        return stale_reply(stale)
    return saved_reply(request, _regions(saved.loaded, unit_id, saved.step), saved.version, saved.faults)


@require_POST
def add_unit(request: HttpRequest, slug: str) -> HttpResponse:
    loaded = load(army := editable_army(request, slug))
    if (category := request.POST.get("category", "")) not in [meter.category for meter in loaded.roster.meters]:
        raise BadRequest("There is no such category.")
    try:
        return redirect(
            "builder:unit",
            slug,
            units.add_unit(army, loaded.game.blank_unit(loaded.design, category, loaded.catalogue)).pk,
        )
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(army)


@require_POST
def duplicate_unit(request: HttpRequest, slug: str, unit_id: int) -> HttpResponse:
    try:
        copy = units.duplicate_unit(editable_army(request, slug), unit_id)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("builder:unit", slug, unit_id)
    messages.success(request, "This is the copy. The original is unchanged.")
    return redirect("builder:unit", slug, copy.pk)


@require_POST
def move_unit(request: HttpRequest, slug: str, unit_id: int) -> HttpResponse:
    loaded = units.move_unit(editable_army(request, slug), unit_id, up=request.POST.get("direction") == "up")
    open_unit = read_number(request.POST.get("open", ""))
    regions = army_regions(loaded, open_unit if isinstance(open_unit, int) else None)
    # The form is not redrawn, so the document that it is based on must stay as it is.
    return saved_reply(request, [region for region in regions if region.name != "seen"], None, {})


@require_POST
def remove_unit(request: HttpRequest, slug: str, unit_id: int) -> HttpResponse:
    name = units.remove_unit(editable_army(request, slug), unit_id)
    messages.success(request, f"Removed {name}. Undo brings it back.")
    return redirect("builder:army", slug)
