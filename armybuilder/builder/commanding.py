"""What every command's view shares, and the replies that static/js/outbox.js reads.

200 is the sender's page as it now stands, and 204 means that it has to fetch that itself. 422 is a refusal, as JSON.
401 means that the visitor is no longer who queued the command.
"""

import json
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec
from urllib.parse import urlsplit

from django.contrib import messages
from django.http import Http404, HttpResponse, JsonResponse
from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _

from armybuilder.armies.editor import ArmyEditor
from armybuilder.builder import pages
from armybuilder.builder.forms import CommandForm
from armybuilder.builder.services.commands import Done, Outcome, apply_once
from armybuilder.builder.services.fields import TextHasChanged
from armybuilder.core.access import InBin, editable_army, is_signed_out, owner_of
from armybuilder.core.error_pages import error_page
from armybuilder.core.errors import Gone, Refused, TooBig
from armybuilder.core.htmx import HtmxRequest

UrlArguments = ParamSpec("UrlArguments")
CommandView = Callable[Concatenate[HtmxRequest, ArmyEditor, UrlArguments], Done]


def command(view: CommandView[UrlArguments]) -> Callable[..., HttpResponse]:
    """The view is given the army of the address's slug, locked for editing. A repeat of its id never reaches it."""

    @wraps(view)
    def commanded_view(
        request: HtmxRequest, /, slug: str, *args: UrlArguments.args, **kwargs: UrlArguments.kwargs
    ) -> HttpResponse:
        if is_signed_out(request):
            return HttpResponse(status=401)
        try:
            army = editable_army(request, slug)
        except InBin:
            return _refused(_("This is in the bin. Restore it from there, and try again."))
        except Http404:
            if not request.htmx:
                raise
            return _refused(_("This has been deleted, or is no longer yours to edit."), status=404)
        if "id" not in request.POST:
            return reload_after_upgrade(request)
        sent = CommandForm(request.POST).validated().cleaned_data

        try:
            outcome = apply_once(
                army, owner_of(request), sent["id"], lambda editor: view(request, editor, *args, **kwargs)
            )
        except TextHasChanged as conflict:
            return _refused(str(conflict), final=True, stored=conflict.stored)
        except Refused as refusal:
            return _refused(str(refusal), final=not isinstance(refusal, TooBig))
        except Gone:
            return _refused(_("That unit has been removed."))
        if outcome.done.refusal:
            return _refused(str(outcome.done.refusal))
        return _page_after(request, outcome, sent["opens_from"])

    return commanded_view


def reload_after_upgrade(request: HtmxRequest) -> HttpResponse:
    """For a page of format 1 that is still open. Its script shows the header's faults, and a button the page."""
    text = _(
        "Muster has been upgraded, and this change was not saved. Copy anything that you typed, and reload the page."
    )
    response = error_page(422, _("Reload the page"), text)
    fields = request.POST.getlist("fields")[:1]
    if fields:
        response["Muster-Save"] = json.dumps({"version": None, "faults": dict.fromkeys(fields, text)})
    return response


def _refused(reason: str, status: int = 422, final: bool = False, stored: str | None = None) -> HttpResponse:
    """It is `final` if trying again could not help. `stored` is the text that somebody else has written."""
    return JsonResponse({"reason": reason, "final": final, "stored": stored}, status=status)


def _page_after(request: HtmxRequest, outcome: Outcome, opens_from: str) -> HttpResponse:
    """The outbox is shared by tabs, so the page that sent a command can be any, even another army's."""
    loaded, done = outcome.loaded, outcome.done
    path = urlsplit(request.htmx.current_url or "").path
    try:
        page = resolve(path)
    except Resolver404:
        return HttpResponse(status=204)
    opens_new_unit = done.new_unit is not None and opens_from == path
    is_drawn_here = page.view_name in ("builder:army", "builder:unit")
    if page.kwargs.get("slug") != loaded.army.slug or not (is_drawn_here or opens_new_unit):
        return HttpResponse(status=204)

    if done.notice:
        messages.success(request, str(done.notice))
    unit_id = done.new_unit if opens_new_unit else page.kwargs.get("unit_id")
    if unit_id is not None and any(unit.pk == unit_id for unit in loaded.units):
        return pages.unit_page(request, loaded, unit_id, outcome.added_step)
    return pages.army_page(request, loaded, outcome.added_step)
