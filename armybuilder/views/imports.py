"""Importing an army. The form carries the file's text through the preview, so nothing is stored before its time."""

from hashlib import sha256
from pathlib import PurePath
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from pydantic import ValidationError

from armybuilder.access import owner_of
from armybuilder.editing import number
from armybuilder.formats.reading import Source, open_source, read_source
from armybuilder.games import price_design
from armybuilder.writes.armies import create_army
from rules.catalogue import current_revision
from rules.documents import cause
from rules.files import MAX_BYTES, BadFile
from rules.legions.design import DEFAULT_LIMIT, ArmySettings


def _source(request: HttpRequest) -> Source:
    if upload := request.FILES.get("file"):
        return open_source(upload.read(MAX_BYTES + 1), upload.name or "")
    if not request.POST.get("text", "").strip():
        raise BadFile("Choose a file, or paste its text.")
    return open_source(request.POST["text"].encode())


def _settings(form: dict[str, Any]) -> ArmySettings:
    try:
        return ArmySettings(name=form["name"], points_limit=number(form["points_limit"]), lift_caps=form["lift_caps"])
    except ValidationError as error:
        faults = (f"The army's {str(fault['loc'][0]).replace('_', ' ')} {cause(fault)}." for fault in error.errors())
        raise BadFile(*faults) from None


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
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
        return render(request, "files/import.html", context)
    revision = current_revision()
    try:
        source = _source(request)
        context |= {"text": source.text, "is_spreadsheet": source.is_spreadsheet}
        army, notes = read_source(source, revision, _settings(context) if source.is_spreadsheet else ArmySettings())
    except BadFile as refusal:
        return render(request, "files/import.html", {**context, "faults": refusal.faults}, status=422)
    # What is saved is what was previewed: a change to the text or the settings leads to a new preview.
    digest = sha256(army.model_dump_json(exclude={"name"}).encode()).hexdigest()
    if request.POST.get("confirm") != digest:
        context |= {"roster": price_design(army, revision), "notes": notes, "digest": digest}
        return render(request, "files/import.html", context)
    created = create_army(owner_of(request), army)
    messages.success(request, f"Imported {army.title}.")
    return redirect(created)
