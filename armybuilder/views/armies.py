from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armybuilder.access import editable_army, owner_of
from armybuilder.army_pane import army_regions, rules_region
from armybuilder.autosave import new_tab, read_stamp, saved_reply, stale_reply
from armybuilder.editing import number
from armybuilder.games import DEFAULT, GAMES
from armybuilder.loading import Loaded, load
from armybuilder.regions import Region, by_name
from armybuilder.samples import samples
from armybuilder.writes import armies, edits
from armybuilder.writes.draft import MAX_STEPS, Refused
from armybuilder.writes.undo import replay
from rules.catalogue import current_revision


def builder_context(loaded: Loaded, regions: list[Region]) -> dict[str, Any]:
    named = by_name([rules_region(loaded), *regions])
    categories = [named[meter.category] for meter in loaded.roster.meters]
    return {
        "army": loaded.army,
        "game": loaded.game,
        "roster": loaded.roster,
        "regions": named,
        "categories": categories,
        "tab": new_tab(),
    }


@require_POST
def new_army(request: HttpRequest) -> HttpResponse:
    if not (game := GAMES.get(request.POST.get("game", DEFAULT.key))):
        raise BadRequest("There is no such game.")
    return redirect(armies.create_army(owner_of(request), game.army()))


@require_POST
def copy_sample(request: HttpRequest, sample: str) -> HttpResponse:
    if not (found := samples(current_revision()).get(sample)):
        raise Http404
    messages.success(request, "This copy of the sample is yours to change.")
    return redirect(armies.create_army(owner_of(request), found.design))


@require_safe
@never_cache
def army_page(request: HttpRequest, slug: str) -> HttpResponse:
    loaded = load(editable_army(request, slug))
    context = {
        **builder_context(loaded, army_regions(loaded)),
        "settings": loaded.design,
        "max_steps": MAX_STEPS,
        "catalogue": loaded.catalogue,
    }
    return render(request, f"{loaded.game.templates}/army.html", context)


@require_POST
def save_settings(request: HttpRequest, slug: str) -> HttpResponse:
    try:
        saved = edits.save(editable_army(request, slug), None, read_stamp(request), request.POST)
    except edits.Stale as stale:
        return stale_reply(stale)
    return saved_reply(request, army_regions(saved.loaded), saved.version, saved.faults)


@require_POST
def duplicate_army(request: HttpRequest, slug: str) -> HttpResponse:
    copy = armies.copy_army(editable_army(request, slug), owner_of(request))
    messages.success(request, "This is the copy. The original is unchanged.")
    return redirect(copy)


@require_POST
def undo_or_redo(request: HttpRequest, slug: str, undo: bool) -> HttpResponse:
    army, step_number = editable_army(request, slug), number(request.POST.get("step", ""))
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
    armies.accept_rules(editable_army(request, slug))
    return redirect("army", slug)
