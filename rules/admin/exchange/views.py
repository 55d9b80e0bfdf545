"""The admin's pages that export and import custom entries."""

import json
from collections.abc import Mapping

from django.contrib import admin, messages
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rules.admin.exchange.forms import ImportForm
from rules.admin.exchange.importing import Outcome, State, import_entries
from rules.catalogue import current_catalogue
from rules.engine.files import FORMAT, BadFile, parse_json
from rules.engine.legions.custom import all_custom
from rules.models import LEGIONS_MODELS


def _on_every_kind_of_entry(*actions: str) -> list[str]:
    return [f"rules.{action}_{model._meta.model_name}" for model in LEGIONS_MODELS.values() for action in actions]


@permission_required(_on_every_kind_of_entry("view"), raise_exception=True)
def export_custom(request: HttpRequest) -> HttpResponse:
    document = {"format": FORMAT, "custom": all_custom(current_catalogue())}
    return HttpResponse(
        json.dumps(document, indent=2, ensure_ascii=False),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="muster-custom-entries.json"'},
    )


@permission_required(_on_every_kind_of_entry("add", "change"), raise_exception=True)
def import_custom(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _import_page(request, {})
    form = ImportForm(request.POST, request.FILES)
    if not form.is_valid():
        return _import_page(request, {"faults": [fault for faults in form.errors.values() for fault in faults]})

    data = form.read()
    replace = set(form.cleaned_data["replace"])
    confirmed = form.cleaned_data["confirm"]
    try:
        outcomes = import_entries(data, replace, commit=confirmed)
    except BadFile as refusal:
        return _import_page(request, {"faults": refusal.faults})

    if confirmed:
        messages.success(request, _what_was_done(outcomes, replace))
        return redirect("admin:index")
    # The preview carries only the entries, and not the army that may have come with them.
    entries_alone = json.dumps({"custom": parse_json(data)["custom"]}, ensure_ascii=False)
    return _import_page(request, {"outcomes": outcomes, "text": entries_alone})


def _import_page(request: HttpRequest, context: Mapping[str, object]) -> HttpResponse:
    admin_context = {**admin.site.each_context(request), "title": _("Import custom entries")}
    return render(request, "admin/import_custom.html", {**admin_context, **context})


def _what_was_done(outcomes: list[Outcome], replace: set[str]) -> str:
    added = sum(outcome.state is State.NEW for outcome in outcomes)
    replaced = sum(outcome.replaceable and outcome.id in replace for outcome in outcomes)
    kept = len(outcomes) - added - replaced
    return _("Added %(added)s, replaced %(replaced)s, kept %(kept)s.") % {
        "added": added,
        "replaced": replaced,
        "kept": kept,
    }
