from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.access import own_armies, own_battles
from armybuilder.games import DEFAULT, LIST
from armybuilder.loading import load_page
from armybuilder.receipts import rules_change
from armybuilder.samples import samples
from rules.catalogue import current_revision
from rules.legions.cards import unit_card
from rules.legions.catalogue import book
from rules.legions.design import Design
from rules.legions.stand import build_stand

EXAMPLE = Design(
    name="Dwarf Tuskers",
    race="dwarf",
    category="uncommon",
    mount="boar",
    stats={"attacks": 4},
    armour=("medium-armour", "shield"),
    weapons=("hand-weapon", "lance"),
    traits=("shock:2", "trample:1"),
)


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    armies, page = load_page(own_armies(request).exclude(game=LIST.key).order_by("-updated"), request.GET.get("page"))
    context = {
        "page": page,
        "armies": [(loaded, bool(rules_change(loaded))) for loaded in armies],
        "binned": own_armies(request, binned=True).count(),
        "example": unit_card(build_stand(EXAMPLE, book())),
        "battles": own_battles(request).only("slug", "title", "created"),
        "samples": [sample for sample in samples(current_revision()).values() if sample.design.game == DEFAULT.key],
    }
    return render(request, "home.html", context)


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok\n", content_type="text/plain")
