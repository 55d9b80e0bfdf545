from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armybuilder import writes
from armybuilder.access import own_army, owner_of
from armybuilder.army_pane import army_regions
from armybuilder.autosave import Reader, apply_fields, new_tab, number, read_stamp, saved_reply, stale_reply
from armybuilder.loading import Loaded, load
from armybuilder.regions import Region, by_name
from rules.legions.design import ArmyDesign, ArmySettings

SETTINGS_FIELDS: dict[str, tuple[str, Reader[ArmySettings]]] = {
    "name": ("The name", lambda army, posted: army.changed(name=posted.get("name", ""))),
    "notes": ("The notes", lambda army, posted: army.changed(notes=posted.get("notes", ""))),
    "lift_caps": ("Lifting the caps", lambda army, posted: army.changed(lift_caps="lift_caps" in posted)),
    "points_limit": (
        "The points limit",
        lambda army, posted: army.changed(points_limit=number(posted.get("points_limit", ""))),
    ),
}


def builder_context(loaded: Loaded, regions: list[Region]) -> dict[str, Any]:
    named = by_name(regions)
    categories = [named[meter.category] for meter in loaded.roster.meters]
    return {"army": loaded.army, "roster": loaded.roster, "regions": named, "categories": categories, "tab": new_tab()}


@require_POST
def new_army(request: HttpRequest) -> HttpResponse:
    return redirect(writes.create_army(owner_of(request), ArmyDesign()))


@require_safe
@never_cache
def army_page(request: HttpRequest, slug: str) -> HttpResponse:
    loaded = load(own_army(request, slug))
    return render(
        request, "builder/army.html", {**builder_context(loaded, army_regions(loaded)), "settings": loaded.design}
    )


@require_POST
def save_settings(request: HttpRequest, slug: str) -> HttpResponse:
    army = own_army(request, slug)
    try:
        faults = writes.edit_settings(
            army, read_stamp(request), lambda old: apply_fields(old, request.POST, SETTINGS_FIELDS)
        )
    except writes.Stale as stale:
        return stale_reply(stale)
    return saved_reply(request, army_regions(load(army)), army.version, faults)


@require_POST
def duplicate_army(request: HttpRequest, slug: str) -> HttpResponse:
    copy = writes.copy_army(own_army(request, slug), owner_of(request))
    messages.success(request, "This is the copy. The original is unchanged.")
    return redirect(copy)


@require_POST
def delete_army(request: HttpRequest, slug: str) -> HttpResponse:
    writes.delete_army(own_army(request, slug))
    messages.success(request, "The army is deleted.")
    return redirect("home")
