from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armybuilder.access import own_army, owner_of
from armybuilder.army_pane import army_regions, rules_region
from armybuilder.autosave import Fields, apply_fields, new_tab, number, read_stamp, saved_reply, stale_reply
from armybuilder.loading import Loaded, load
from armybuilder.regions import Region, by_name
from armybuilder.writes import armies, edits
from armybuilder.writes.draft import MAX_STEPS, Json, Refused
from armybuilder.writes.undo import replay
from rules.legions.catalogue import Catalogue
from rules.legions.design import ArmyDesign, ArmySettings

SETTINGS_FIELDS: Fields[ArmySettings] = {
    "name": ("the name", lambda army, posted: army.changed(name=posted.get("name", ""))),
    "notes": ("the notes", lambda army, posted: army.changed(notes=posted.get("notes", ""))),
    "lift_caps": ("the caps", lambda army, posted: army.changed(lift_caps="lift_caps" in posted)),
    "points_limit": (
        "the points limit",
        lambda army, posted: army.changed(points_limit=number(posted.get("points_limit", ""))),
    ),
}


def builder_context(loaded: Loaded, regions: list[Region]) -> dict[str, Any]:
    named = by_name([rules_region(loaded), *regions])
    categories = [named[meter.category] for meter in loaded.roster.meters]
    return {"army": loaded.army, "roster": loaded.roster, "regions": named, "categories": categories, "tab": new_tab()}


@require_POST
def new_army(request: HttpRequest) -> HttpResponse:
    return redirect(armies.create_army(owner_of(request), ArmyDesign()))


@require_safe
@never_cache
def army_page(request: HttpRequest, slug: str) -> HttpResponse:
    loaded = load(own_army(request, slug))
    context = {**builder_context(loaded, army_regions(loaded)), "settings": loaded.design, "max_steps": MAX_STEPS}
    return render(request, "builder/army.html", context)


@require_POST
def save_settings(request: HttpRequest, slug: str) -> HttpResponse:
    def editor(document: Json, catalogue: Catalogue) -> tuple[list[edits.Edit], edits.Faults]:
        return apply_fields(ArmySettings.model_validate(document), request.POST, SETTINGS_FIELDS)

    try:
        saved = edits.save(own_army(request, slug), None, read_stamp(request), editor)
    except edits.Stale as stale:
        return stale_reply(stale)
    return saved_reply(request, army_regions(saved.loaded), saved.version, saved.faults)


@require_POST
def duplicate_army(request: HttpRequest, slug: str) -> HttpResponse:
    copy = armies.copy_army(own_army(request, slug), owner_of(request))
    messages.success(request, "This is the copy. The original is unchanged.")
    return redirect(copy)


@require_POST
def undo_or_redo(request: HttpRequest, slug: str, undo: bool) -> HttpResponse:
    army, step_number = own_army(request, slug), number(request.POST.get("step", ""))
    try:
        step = replay(army, step_number if isinstance(step_number, int) else 0, undo)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(army)
    messages.success(request, f"{'Undid' if undo else 'Redid'} {step.label}.")
    first, *others = step.changes
    edited_one_unit = not others and first.get("unit") and first["before"] and first["after"]
    return redirect("unit", slug, first["unit"]) if edited_one_unit else redirect(army)


@require_POST
def accept_rules(request: HttpRequest, slug: str) -> HttpResponse:
    armies.accept_rules(own_army(request, slug))
    return redirect("army", slug)
