"""Importing an army. The form carries the file's text through the preview, so nothing is stored before its time."""

from hashlib import sha256
from pathlib import PurePath
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe
from pydantic import ValidationError

from armybuilder.armies.loading import load
from armybuilder.armies.services import create_army
from armybuilder.core.access import editable_army, owner_of, shared_army
from armybuilder.core.api import json_answer
from armybuilder.core.numbers import read_number
from armybuilder.core.rate_limits import COSTLY, CREATING, rate_limited
from armybuilder.exchange.exports import exports_of, file_name
from armybuilder.exchange.formats.answer import pricing_answer
from armybuilder.exchange.reading import Source, open_source, read_source
from armybuilder.games.army_file import read_army_file
from armybuilder.games.registry import price_army
from armybuilder.models import Army
from rules.catalogue import current_revision
from rules.engine.documents import cause
from rules.engine.files import MAX_BYTES, BadFile
from rules.engine.legions.design import DEFAULT_LIMIT, ArmySettings


def _source(request: HttpRequest) -> Source:
    if upload := request.FILES.get("file"):
        return open_source(upload.read(MAX_BYTES + 1), upload.name or "")
    if not request.POST.get("text", "").strip():
        raise BadFile("Choose a file, or paste its text.")
    return open_source(request.POST["text"].encode())


def _settings(form: dict[str, Any]) -> ArmySettings:
    try:
        return ArmySettings().changed(
            name=form["name"], points_limit=read_number(form["points_limit"]), lift_caps=form["lift_caps"]
        )
    except ValidationError as error:
        faults = (f"The army's {str(fault['loc'][0]).replace('_', ' ')} {cause(fault)}." for fault in error.errors())
        raise BadFile(*faults) from None


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limited(COSTLY)
@rate_limited(CREATING)
def import_army(request: HttpRequest) -> HttpResponse:
    upload = request.FILES.get("file")
    stem = PurePath(upload.name or "").stem[:120] if upload else request.POST.get("file_stem", "")
    typed = request.POST.get("name", "")
    name = stem if typed == request.POST.get("file_stem", "") else typed  # a new file renames it, unless the player has
    context: dict[str, Any] = {
        "text": request.POST.get("text", ""),
        "name": name,
        "file_stem": stem,
        "points_limit": request.POST.get("points_limit", str(DEFAULT_LIMIT)),
        "lift_caps": "lift_caps" in request.POST,
    }
    if request.method != "POST":
        return render(request, "exchange/import.html", context)
    revision = current_revision()
    try:
        source = _source(request)
        context |= {"text": source.text, "is_spreadsheet": source.is_spreadsheet}
        army, notes = read_source(source, revision, _settings(context) if source.is_spreadsheet else ArmySettings())
    except BadFile as refusal:
        return render(request, "exchange/import.html", {**context, "faults": refusal.faults}, status=422)
    # What is saved is what was previewed: a change to the text or the settings leads to a new preview.
    digest = sha256(army.model_dump_json(exclude={"name"}).encode()).hexdigest()
    if request.POST.get("confirm") != digest:
        context |= {"roster": price_army(army, revision), "notes": notes, "digest": digest}
        return render(request, "exchange/import.html", context)
    created = create_army(owner_of(request), army)
    messages.success(request, f"Imported {army.title}.")
    return redirect(created)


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
    return render(request, "exchange/export.html", {**context, "parts": parts})


@require_safe
@never_cache
def export_own(request: HttpRequest, slug: str) -> HttpResponse:
    return _export(request, editable_army(request, slug), reverse("builder:army", args=[slug]))


@require_safe
@never_cache
def export_shared(request: HttpRequest, token: str) -> HttpResponse:
    return _export(request, shared_army(token), reverse("sharing:roster", args=[token]))


@csrf_exempt
@rate_limited(COSTLY, as_json=True)
def price(request: HttpRequest) -> JsonResponse:
    revision = current_revision()
    return json_answer(request, lambda data: pricing_answer(price_army(read_army_file(data, revision), revision)))
