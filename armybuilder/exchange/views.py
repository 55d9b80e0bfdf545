"""The import page, the export page and its downloads, and POST /api/price."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from armybuilder.armies.loading import load
from armybuilder.core.access import editable_army, owner_of, shared_army
from armybuilder.core.api import json_answer
from armybuilder.core.forms import command_id_of, posted
from armybuilder.core.rate_limits import COSTLY, COSTLY_POSTS, CREATING, rate_limited
from armybuilder.exchange import services
from armybuilder.exchange.downloads import attachment, file_name
from armybuilder.exchange.exports import DEFAULT_EXPORT, exports_for
from armybuilder.exchange.forms import ImportForm
from armybuilder.models import Army


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limited(COSTLY_POSTS)
@rate_limited(CREATING)
def import_army(request: HttpRequest) -> HttpResponse:
    """The first post is answered with a preview, and the one that confirms it stores the army."""
    form = ImportForm(posted(request), request.FILES or None)
    if not form.is_valid():
        status = 422 if form.is_bound and not form.needs_a_race and not form.could_keep_custom else 200
        return render(request, "exchange/import.html", {"form": form}, status=status)

    preview = form.preview
    if not form.is_confirmed:
        context = {"form": form, "roster": preview.roster, "notes": preview.notes, "digest": preview.digest}
        return render(request, "exchange/import.html", context)

    army = services.store_import(owner_of(request), preview.army, command_id_of(request))
    messages.success(request, _("Imported %(name)s.") % {"name": preview.army.title})
    return redirect(army)


@require_safe
@never_cache
def export_own(request: HttpRequest, slug: str) -> HttpResponse:
    army = editable_army(request, slug)
    return _export(request, army, back=army.get_absolute_url())


@require_safe
@never_cache
def export_shared(request: HttpRequest, token: str) -> HttpResponse:
    army = shared_army(token)
    return _export(request, army, back=reverse("sharing:roster", args=[token]))


def _export(request: HttpRequest, army: Army, back: str) -> HttpResponse:
    """The army in the format that the address asks for: on a page to copy from, or as a download."""
    loaded = load(army)
    exports = exports_for(loaded.game)
    export = exports.get(request.GET.get("format", DEFAULT_EXPORT))
    if export is None:
        raise Http404

    if "download" in request.GET:
        name = file_name(loaded.roster.name, export.extension)
        return attachment(export.file(loaded), name, f"{export.content_type}; charset=utf-8")

    context = {
        "roster": loaded.roster,
        "back": back,
        "exports": exports.values(),
        "chosen": export,
        "parts": export.parts(loaded),
    }
    return render(request, "exchange/export.html", context)


@csrf_exempt
@rate_limited(COSTLY, as_json=True)
def price(request: HttpRequest) -> JsonResponse:
    return json_answer(request, services.price_army_file)
