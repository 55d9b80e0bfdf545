"""The pages on which a player counts their figures: all their books, one book, and one army."""

from collections.abc import Callable
from typing import NamedTuple

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import patch_vary_headers
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from armybuilder.armies.loading import load
from armybuilder.armies.summaries import Summary, summarised
from armybuilder.core.access import existing_owner, own_army
from armybuilder.core.htmx import HtmxRequest
from armybuilder.core.rate_limits import COSTLY, CREATING, rate_limited
from armybuilder.editions.shelf import Book, Shelf, shelf_of
from armybuilder.figures import sheet
from armybuilder.figures.largest import largest_for
from armybuilder.figures.lines import Line, lines_of_army, lines_of_book, lines_without_a_book
from armybuilder.figures.shortages import shortages_of
from armybuilder.figures.stock import Tally, stock_of, tallies_by_book
from armybuilder.games.features import with_feature
from armybuilder.games.game import Feature
from armybuilder.games.registry import BOOK_GAMES
from armybuilder.models import Owner
from rules.engine.figures import Stock

Context = dict[str, object]


class Tile(NamedTuple):
    book: Book
    summary: Summary
    figures: Tally | None


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limited(CREATING)
def index(request: HtmxRequest) -> HttpResponse:
    """The books on the player's shelf. Figures of any other book are counted here, so that none is out of reach."""
    owner = existing_owner(request)
    books = _shelf(owner).books

    def context(stock: Stock) -> Context:
        tallies = tallies_by_book(stock)
        summaries = summarised([book.rows for book in books])
        tiles = [
            Tile(book, summary, tallies.get(book.provenance.book))
            for book, (_rows, summary) in zip(books, summaries, strict=True)
        ]
        return {"tiles": sorted(tiles, key=lambda tile: tile.figures is None), "has_figures": bool(stock)}

    lines = lines_without_a_book(owner, [book.provenance.book for book in books])
    return _sheet_page(request, "figures/index.html", lines, context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limited(CREATING)
def book_page(request: HtmxRequest, shelved_slug: str) -> HttpResponse:
    owner = existing_owner(request)
    book = _shelved_book(owner, shelved_slug)

    def context(stock: Stock) -> Context:
        return {"book": book, "figures": tallies_by_book(stock).get(book.provenance.book)}

    return _sheet_page(request, "figures/book.html", lines_of_book(book, load(book.rows), owner), context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limited(CREATING)
def army_page(request: HtmxRequest, slug: str) -> HttpResponse:
    army = own_army(request, slug)
    if army.is_book:
        return redirect("figures:book", army.slug)
    loaded = load(with_feature(army, Feature.BOOKS))

    def context(stock: Stock) -> Context:
        return {"army": army, "roster": loaded.roster, "shortages": shortages_of(loaded, stock)}

    return _sheet_page(request, "figures/army.html", lines_of_army(loaded), context)


@require_safe
@never_cache
@rate_limited(COSTLY)
def largest(request: HtmxRequest, shelved_slug: str) -> HttpResponse:
    """A fragment, which a book's pages ask for once they are drawn."""
    owner = existing_owner(request)
    book = _shelved_book(owner, shelved_slug)
    return render(request, "figures/largest.html#answer", {"largest": largest_for(book, stock_of(owner))})


def _sheet_page(
    request: HtmxRequest, template: str, lines: list[Line], context_for: Callable[[Stock], Context]
) -> HttpResponse:
    """Takes a post, and draws the page. `context_for` is given the figures as they are after that."""
    is_post = request.method == "POST"
    unsaved = sheet.take(request, lines) if is_post else {}
    has_lost_a_line = sheet.has_lost_a_line(request.POST, lines)
    if is_post and not (unsaved or has_lost_a_line or request.htmx):
        messages.success(request, _("Saved"))
        return redirect(request.path)

    stock = stock_of(existing_owner(request))
    context = {
        "rows": sheet.rows_of(lines, stock, unsaved),
        "unsaved": len(unsaved),
        "has_lost_a_line": has_lost_a_line,
        "was_posted": is_post,
    }
    response = render(request, f"{template}#page" if request.htmx else template, context | context_for(stock))
    patch_vary_headers(response, ["HX-Request"])
    return response


def _shelf(owner: Owner | None) -> Shelf:
    return shelf_of(owner, *(game.key for game in BOOK_GAMES))


def _shelved_book(owner: Owner | None, slug: str) -> Book:
    book = _shelf(owner).find(slug)
    if book is None:
        raise Http404
    return book
