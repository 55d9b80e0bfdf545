"""The pages for learning the main game: a first game, and the quick reference."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.armies.samples import FIRST_GAME_SAMPLES, samples
from armybuilder.games.registry import DEFAULT
from armybuilder.reference.views.rulebook import SECTION_TABS
from rules.catalogue import current_revision


@require_safe
@never_cache
def first_game(request: HttpRequest) -> HttpResponse:
    all_samples = samples(current_revision())
    context = {"sections": SECTION_TABS, "armies": [all_samples[key] for key in FIRST_GAME_SAMPLES]}
    return render(request, "reference/first_game.html", context)


@require_safe
def quick_reference(request: HttpRequest) -> HttpResponse:
    context = {"sections": SECTION_TABS, "quick_reference": DEFAULT.quick_reference()}
    return render(request, "reference/quick_reference.html", context)
