"""The rulebook's pages, their search and the weapon calculator. Legions of Battle only."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from armybuilder.core.forms import SearchForm
from armybuilder.core.htmx import HtmxRequest
from armybuilder.games.legions.reference.glossary import glossary
from armybuilder.games.legions.reference.sections import SECTIONS, all_tables
from armybuilder.reference import services
from armybuilder.reference.forms import WeaponForm
from rules.catalogue import current_catalogue

SECTION_TABS = [(key, section.title) for key, section in SECTIONS.items()]

# The partial that fills each element that htmx can ask for.
PARTIALS = {
    "results": "reference/rulebook.html#results",
    "weapon-price": "reference/rulebook.html#weapon_price",
}


@require_safe
@vary_on_headers("HX-Request", "HX-Target")
def rulebook(request: HtmxRequest, section: str = "costs") -> HttpResponse:
    if section not in SECTIONS:
        raise Http404
    query = SearchForm(request.GET).query()
    catalogue = current_catalogue()
    tables = services.search(all_tables(catalogue), query, glossary()) if query else SECTIONS[section].tables(catalogue)
    has_calculator = services.finds_the_calculator(query) if query else section == "weapons"
    context = {
        "sections": SECTION_TABS,
        "section": section,
        "title": SECTIONS[section].title,
        "query": query,
        "tables": tables,
        "calculator": WeaponForm(request.GET) if has_calculator else None,
    }
    return render(request, PARTIALS.get(request.htmx.target or "", "reference/rulebook.html"), context)
