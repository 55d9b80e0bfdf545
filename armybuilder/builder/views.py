"""The army's page, the unit's page, and what their controls post."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armybuilder.armies.editor import MAX_STEPS
from armybuilder.armies.loading import load
from armybuilder.builder.army_pane import BASE_DOCUMENT, army_regions, builder_context
from armybuilder.builder.autosave import moved_reply, saved_reply, stale_reply
from armybuilder.builder.changes import UnknownField
from armybuilder.builder.forms import AddUnitForm, MoveForm, SaveForm, StepForm
from armybuilder.builder.services import notices, saving, undo, units
from armybuilder.builder.unit_pane import unit_regions
from armybuilder.core.access import editable_army
from armybuilder.core.errors import Refused
from armybuilder.models import Army, Step

# The army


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
    army = editable_army(request, slug)
    form = SaveForm(request.POST).validated()
    try:
        saved = saving.save_settings(army, form.stamp, form.change)
    except saving.Stale as stale:
        return stale_reply(stale)
    except UnknownField as refusal:
        raise BadRequest(refusal) from None
    regions = army_regions(saved.loaded, added_step=saved.added_step)
    return saved_reply(saved, regions, form.cleaned_data["held"])


@require_POST
def accept_rules(request: HttpRequest, slug: str) -> HttpResponse:
    army = editable_army(request, slug)
    notices.accept_rules(army)
    return redirect(army)


# Its history


@require_POST
def undo_step(request: HttpRequest, slug: str) -> HttpResponse:
    army = editable_army(request, slug)
    form = StepForm(request.POST).validated()
    try:
        step = undo.undo_step(army, form.cleaned_data["step"])
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(army)
    messages.success(request, _("Undid %(step)s.") % {"step": step.label})
    return _redirect_to_what_changed(army, step)


@require_POST
def redo_step(request: HttpRequest, slug: str) -> HttpResponse:
    army = editable_army(request, slug)
    form = StepForm(request.POST).validated()
    try:
        step = undo.redo_step(army, form.cleaned_data["step"])
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(army)
    messages.success(request, _("Redid %(step)s.") % {"step": step.label})
    return _redirect_to_what_changed(army, step)


def _redirect_to_what_changed(army: Army, step: Step) -> HttpResponse:
    unit_id = undo.unit_edited_by(step)
    if unit_id is None:
        return redirect(army)
    return redirect("builder:unit", army.slug, unit_id)


# Its units


@require_safe
@never_cache
def unit_page(request: HttpRequest, slug: str, unit_id: int) -> HttpResponse:
    loaded = load(editable_army(request, slug))
    index = loaded.index_of(unit_id)
    design = loaded.design.units[index]
    context = {
        **builder_context(loaded, unit_regions(loaded, unit_id)),
        "unit": loaded.units[index],
        "card": loaded.roster.cards[index],
        "design": design,
        **loaded.game.form_context(design, loaded.catalogue),
    }
    return render(request, f"{loaded.game.templates}/unit.html", context)


@require_POST
def save_unit(request: HttpRequest, slug: str, unit_id: int) -> HttpResponse:
    army = editable_army(request, slug)
    form = SaveForm(request.POST).validated()
    try:
        saved = saving.save_unit(army, unit_id, form.stamp, form.change)
    except saving.Stale as stale:
        return stale_reply(stale)
    except UnknownField as refusal:
        raise BadRequest(refusal) from None
    regions = unit_regions(saved.loaded, unit_id, added_step=saved.added_step)
    return saved_reply(saved, regions, form.cleaned_data["held"])


@require_POST
def add_unit(request: HttpRequest, slug: str) -> HttpResponse:
    army = editable_army(request, slug)
    loaded = load(army)
    categories = [meter.category for meter in loaded.roster.meters]
    form = AddUnitForm(request.POST, categories).validated()
    design = loaded.game.blank_unit(loaded.design, form.cleaned_data["category"], loaded.catalogue)
    try:
        unit = units.add_unit(army, design)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(army)
    return redirect("builder:unit", slug, unit.pk)


@require_POST
def duplicate_unit(request: HttpRequest, slug: str, unit_id: int) -> HttpResponse:
    army = editable_army(request, slug)
    try:
        copy = units.duplicate_unit(army, unit_id)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("builder:unit", slug, unit_id)
    messages.success(request, _("This is the copy. The original is unchanged."))
    return redirect("builder:unit", slug, copy.pk)


@require_POST
def move_unit(request: HttpRequest, slug: str, unit_id: int) -> HttpResponse:
    army = editable_army(request, slug)
    form = MoveForm(request.POST).validated()
    loaded = units.move_unit(army, unit_id, up=form.cleaned_data["direction"] == "up")
    regions = army_regions(loaded, open_unit=form.cleaned_data["open"])
    # The editor is not redrawn, so the document that it is based on must stay as it is.
    redrawn = [region for region in regions if region.name != BASE_DOCUMENT]
    return moved_reply(redrawn, form.cleaned_data["held"])


@require_POST
def remove_unit(request: HttpRequest, slug: str, unit_id: int) -> HttpResponse:
    army = editable_army(request, slug)
    name = units.remove_unit(army, unit_id)
    messages.success(request, _("Removed %(unit)s. Undo brings it back.") % {"unit": name})
    return redirect(army)
