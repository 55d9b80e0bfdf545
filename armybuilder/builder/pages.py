"""Draws the builder's pages: whole for a browser's own visit, and for htmx just the partial that it morphs in."""

from collections.abc import Mapping
from urllib.parse import urlsplit

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import patch_vary_headers

from armybuilder.armies.following_packs import rules_mark
from armybuilder.armies.loading import LoadedArmy
from armybuilder.armies.lone_units import holds_a_lone_unit
from armybuilder.armies.rule_changes import rules_notice
from armybuilder.builder import listing, sections
from armybuilder.builder.row_ids import row_ids_of
from armybuilder.builder.services.undo import NextSteps, next_steps
from armybuilder.core.access import existing_owner
from armybuilder.core.htmx import HtmxRequest
from armybuilder.editions.offering import offer_for
from armybuilder.editions.shelf import as_draft, shelf_of
from armybuilder.editions.updates import updates_for
from armybuilder.figures.shortages import note_for
from armybuilder.figures.stock import stock_of, tallies_by_book
from armybuilder.games.game import Feature
from armybuilder.games.registry import BOOKS
from armybuilder.games.unit_form import OpenUnit
from armybuilder.models import Owner, Step
from rules.engine.packs import pack_of


def army_page(request: HtmxRequest, loaded: LoadedArmy, added_step: Step | None = None) -> HttpResponse:
    roster = loaded.roster
    visitor = _visitor(request, added_step)
    stock = stock_of(visitor)
    context = {
        "address": loaded.army.get_absolute_url(),
        "categories": listing.cards_by_category(loaded),
        "problems": listing.problem_lines(loaded),
        "spare_points": None if roster.limit is None else max(0, roster.limit - roster.total),
        "settings": sections.settings_section(loaded),
        "first_step": f"{loaded.game.templates}/first_step.html",
        "updates": updates_for(loaded, visitor),
        "book": as_draft(loaded.army) if loaded.army.is_book else None,
        "shortages": note_for(loaded, stock),
        "figures": tallies_by_book(stock).get(loaded.army.book_key) if loaded.army.is_book else None,
    }
    return builder_page(request, "builder/army.html", loaded, context, visitor, added_step)


def unit_page(request: HtmxRequest, loaded: LoadedArmy, unit_id: int, added_step: Step | None = None) -> HttpResponse:
    index = loaded.index_of(unit_id)
    unit, design, card = loaded.units[index], loaded.design.units[index], loaded.roster.cards[index]
    row_ids = row_ids_of(loaded.game, unit.document, unit.row_ids)
    visitor = _visitor(request, added_step)
    offer = offer_for(visitor, loaded.game, loaded.revision, loaded)
    place = (loaded.army.slug, unit_id)
    open_unit = OpenUnit(loaded.design, design, card, row_ids, unit.remembered, place, offer.described())
    form = loaded.game.unit_form(open_unit, offer.rules.catalogue)
    all_sections = [*form.sections, sections.notes_section(design)]
    context = {
        "address": reverse("builder:unit", args=[loaded.army.slug, unit_id]),
        "categories": listing.rows_by_category(loaded, open_unit=unit_id),
        "unit": unit,
        "is_lone_unit": holds_a_lone_unit(loaded),
        "design": design,
        "card": card,
        "meter": next(meter for meter in loaded.roster.meters if meter.category == card.category),
        "form": form,
        "sections": all_sections,
        "summary_lines": [section.summary_line for section in all_sections],
        "icon_section": sections.icon_section(design) if _wants_icons(request) else None,
    }
    return builder_page(request, "builder/unit.html", loaded, context, visitor, added_step)


def _visitor(request: HtmxRequest, added_step: Step | None) -> Owner | None:
    return added_step.author if added_step else existing_owner(request)


def _wants_icons(request: HtmxRequest) -> bool:
    """The icons on offer are a tenth of the page and seldom wanted, so only an address with ?icons has them."""
    address = request.htmx.current_url if request.method == "POST" else request.get_full_path()
    return urlsplit(address or "").query == "icons"


def _adds_from_books(loaded: LoadedArmy, visitor: Owner | None) -> bool:
    """A game with no starter books goes straight to a blank unit, until its player has a book for it."""
    features = loaded.game.features
    if Feature.BOOKS not in features or Feature.FINISH in features:
        return Feature.BOOKS in features
    return bool(visitor and visitor.has_books and shelf_of(visitor, BOOKS[loaded.game.key].key).books)


def builder_page(
    request: HtmxRequest,
    template: str,
    loaded: LoadedArmy,
    context: Mapping[str, object],
    visitor: Owner | None,
    added_step: Step | None = None,
) -> HttpResponse:
    """For a template that extends builder/frame.html. `added_step` is one that this request has just added."""
    steps = NextSteps(added_step, redo=None) if added_step else next_steps(loaded.army, visitor)
    frame = {
        "army": loaded.army,
        "game": loaded.game,
        "roster": loaded.roster,
        "rules_mark": rules_mark(loaded.army, loaded.revision),
        "pack": pack_of(loaded.design),
        "army_menu": listing.army_menu(loaded, visitor),
        "adds_from_books": _adds_from_books(loaded, visitor),
        "steps": steps,
        "rule_changes": rules_notice(loaded),
        "notices": list(messages.get_messages(request)),
    }
    response = render(request, f"{template}#page" if request.htmx else template, {**frame, **context})
    patch_vary_headers(response, ["HX-Request"])
    # From these the script tells, before it draws a reply, which page that is and whether it has a newer one.
    response["Muster-Page"] = str(context["address"])
    response["Muster-Version"] = loaded.army.version
    return response
