from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.access import editable_army, shared_army
from armybuilder.formats.exports import exports_of, file_name
from armybuilder.loading import load
from armybuilder.models import Army


def attachment(content: bytes, name: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=content_type, headers=headers)


def _export(request: HttpRequest, army: Army, back: str) -> HttpResponse:
    exports = exports_of(loaded := load(army))
    if not (export := exports.get(chosen := request.GET.get("format", "text"))):
        raise Http404
    parts = export.write(loaded)
    if "download" in request.GET:
        name = file_name(loaded.roster.name, export.extension)
        return attachment("\n\n".join(parts).encode(export.encoding), name, f"{export.content_type}; charset=utf-8")
    context = {"roster": loaded.roster, "back": back, "exports": exports, "chosen": chosen, "export": export}
    return render(request, "files/export.html", {**context, "parts": parts})


@require_safe
@never_cache
def export_own(request: HttpRequest, slug: str) -> HttpResponse:
    return _export(request, editable_army(request, slug), reverse("army", args=[slug]))


@require_safe
@never_cache
def export_shared(request: HttpRequest, token: str) -> HttpResponse:
    return _export(request, shared_army(token), reverse("roster", args=[token]))
