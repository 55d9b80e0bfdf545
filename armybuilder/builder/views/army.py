from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armybuilder.armies.editor import MAX_STEPS
from armybuilder.armies.loading import load
from armybuilder.builder.army_pane import army_regions, builder_context
from armybuilder.builder.autosave import read_stamp, saved_reply, stale_reply
from armybuilder.builder.services import notices
from armybuilder.builder.services import saving as edits
from armybuilder.builder.services.undo import replay
from armybuilder.core.access import editable_army
from armybuilder.core.errors import Refused
from armybuilder.core.numbers import read_number
from armybuilder.games.fields import FormValues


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
        saved = edits.save(
            editable_army(request, slug), None, read_stamp(request), FormValues(dict(request.POST.lists()))
        )
    except edits.Stale as stale:
        return stale_reply(stale)
    return saved_reply(request, army_regions(saved.loaded), saved.version, saved.faults)


@require_POST
def undo_or_redo(request: HttpRequest, slug: str, undo: bool) -> HttpResponse:
    army, step_number = editable_army(request, slug), read_number(request.POST.get("step", ""))
    try:
        step = replay(army, step_number if isinstance(step_number, int) else 0, undo)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(army)
    messages.success(request, f"{'Undid' if undo else 'Redid'} {step.label}.")
    first, *others = step.changes
    edited_one_unit = not others and first.get("unit") and first["before"] and first["after"]
    return redirect("builder:unit", slug, first["unit"]) if edited_one_unit else redirect(army)


@require_POST
def accept_rules(request: HttpRequest, slug: str) -> HttpResponse:
    notices.accept_rules(editable_army(request, slug))
    return redirect("builder:army", slug)
