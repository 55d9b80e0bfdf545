"""The admin's pages for passing custom entries from site to site."""

import json
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rules.admin.importing import import_entries
from rules.catalogue import current_catalogue
from rules.engine.files import FORMAT, MAX_BYTES, BadFile, parse_json
from rules.engine.legions.custom import all_custom
from rules.models import MODELS


def _need(request: HttpRequest, *actions: str) -> None:
    names = [f"rules.{action}_{model._meta.model_name}" for model in MODELS.values() for action in actions]
    if not request.user.has_perms(names):
        raise PermissionDenied


def export_custom(request: HttpRequest) -> HttpResponse:
    _need(request, "view")
    text = json.dumps({"format": FORMAT, "custom": all_custom(current_catalogue())}, indent=2, ensure_ascii=False)
    headers = {"Content-Disposition": 'attachment; filename="muster-custom-entries.json"'}
    return HttpResponse(text, content_type="application/json", headers=headers)


def import_custom(request: HttpRequest) -> HttpResponse:
    _need(request, "add", "change")
    context: dict[str, Any] = {**admin.site.each_context(request), "title": "Import custom entries"}
    if request.method == "POST":
        upload, confirmed = request.FILES.get("file"), "confirm" in request.POST
        data = upload.read(MAX_BYTES + 1) if upload else request.POST.get("text", "").encode()
        replace = set(request.POST.getlist("replace"))
        try:
            outcomes = import_entries(data, replace, commit=confirmed)
        except BadFile as refusal:
            context["faults"] = refusal.faults
        else:
            if confirmed:
                added = sum(outcome.state == "new" for outcome in outcomes)
                replaced = sum(outcome.replaceable and outcome.id in replace for outcome in outcomes)
                messages.success(
                    request, f"Added {added}, replaced {replaced}, kept {len(outcomes) - added - replaced}."
                )
                return redirect("admin:index")
            context |= {"outcomes": outcomes, "text": json.dumps({"custom": parse_json(data)["custom"]})}
    return render(request, "admin/import_custom.html", context)
