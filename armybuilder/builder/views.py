"""The army's page, the unit's page, and the commands that their controls post."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armybuilder.armies.editor import ArmyEditor
from armybuilder.armies.loading import load
from armybuilder.builder import pages
from armybuilder.builder.commanding import command, reload_after_upgrade
from armybuilder.builder.forms import AddUnitForm, EditForm, MoveForm, RowForm, RulesSeenForm, StepForm
from armybuilder.builder.services import fields, notices, undo, units
from armybuilder.builder.services.commands import Done
from armybuilder.core.access import editable_army, is_signed_out
from armybuilder.core.errors import Gone
from armybuilder.core.htmx import HtmxRequest

# Pages


@require_safe
@never_cache
def army_page(request: HtmxRequest, slug: str) -> HttpResponse:
    if is_signed_out(request):
        return HttpResponse(status=401)
    return pages.army_page(request, load(editable_army(request, slug)))


@require_safe
@never_cache
def unit_page(request: HtmxRequest, slug: str, unit_id: int) -> HttpResponse:
    if is_signed_out(request):
        return HttpResponse(status=401)
    army = editable_army(request, slug)
    try:
        return pages.unit_page(request, load(army), unit_id)
    except Gone:
        messages.success(request, _("That unit has been removed."))
        return redirect(army)


@require_POST
def old_save(request: HtmxRequest, slug: str, unit_id: int | None = None) -> HttpResponse:
    editable_army(request, slug)
    return reload_after_upgrade(request)


# Commands for the army


@require_POST
@command
def set_setting(request: HtmxRequest, editor: ArmyEditor) -> Done:
    return fields.set_setting(editor, EditForm(request.POST).validated().edit)


@require_POST
@command
def accept_rules(request: HtmxRequest, editor: ArmyEditor) -> Done:
    return notices.accept_rules(editor, RulesSeenForm(request.POST).validated().cleaned_data["revision"])


@require_POST
@command
def undo_step(request: HtmxRequest, editor: ArmyEditor) -> Done:
    return undo.undo(editor, shown=StepForm(request.POST).validated().cleaned_data["step"])


@require_POST
@command
def redo_step(request: HtmxRequest, editor: ArmyEditor) -> Done:
    return undo.redo(editor, shown=StepForm(request.POST).validated().cleaned_data["step"])


@require_POST
@command
def add_unit(request: HtmxRequest, editor: ArmyEditor) -> Done:
    return units.add_blank_unit(editor, AddUnitForm(request.POST).validated().cleaned_data["category"])


# Commands for a unit


@require_POST
@command
def set_field(request: HtmxRequest, editor: ArmyEditor, unit_id: int) -> Done:
    return fields.set_unit_field(editor, unit_id, EditForm(request.POST).validated().edit)


@require_POST
@command
def add_row(request: HtmxRequest, editor: ArmyEditor, unit_id: int) -> Done:
    sent = RowForm(request.POST).validated().cleaned_data
    return fields.add_row(editor, unit_id, sent["rows"], sent["row"])


@require_POST
@command
def remove_row(request: HtmxRequest, editor: ArmyEditor, unit_id: int) -> Done:
    sent = RowForm(request.POST).validated().cleaned_data
    return fields.remove_row(editor, unit_id, sent["rows"], sent["row"])


@require_POST
@command
def duplicate_unit(request: HtmxRequest, editor: ArmyEditor, unit_id: int) -> Done:
    return units.duplicate_unit(editor, unit_id)


@require_POST
@command
def move_unit(request: HtmxRequest, editor: ArmyEditor, unit_id: int) -> Done:
    direction = MoveForm(request.POST).validated().cleaned_data["direction"]
    return units.move_unit(editor, unit_id, up=direction == "up")


@require_POST
@command
def remove_unit(request: HtmxRequest, editor: ArmyEditor, unit_id: int) -> Done:
    return units.remove_unit(editor, unit_id)
