"""A player's books and the site's library, following a book, and beginning an army from one."""

from collections.abc import Sequence
from typing import NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armybuilder.armies.loading import title_of
from armybuilder.armies.summaries import Summary, summarised
from armybuilder.books import services
from armybuilder.books.forms import ShelfSearchForm
from armybuilder.core.access import existing_owner, owner_of, shared_army
from armybuilder.core.confirming import Question, asks_first
from armybuilder.core.forms import command_id_of
from armybuilder.core.rate_limits import CREATING, rate_limited
from armybuilder.editions import publishing
from armybuilder.editions.shelf import Book, as_edition, shelf_of
from armybuilder.figures.stock import Tally, stock_of, tallies_by_book
from armybuilder.games.game import Feature
from armybuilder.games.registry import BOOK_GAMES, GAMES
from armybuilder.models import Edition
from rules.engine.figures import Stock

BOOKS_A_PAGE = 24


class Tile(NamedTuple):
    book: Book
    summary: Summary
    figures: Tally | None

    @property
    def address(self) -> str:
        if self.book.is_own:
            return self.book.rows.get_absolute_url()
        source = self.book.provenance
        return reverse("sharing:roster", args=[source.book if source.starter else self.book.rows.share_token])


def tiles_of(books: Sequence[Book], stock: Stock | None = None) -> list[Tile]:
    tallies = tallies_by_book(stock or {})
    summaries = summarised([book.rows for book in books])
    return [
        Tile(book, summary, tallies.get(book.provenance.book))
        for book, (_rows, summary) in zip(books, summaries, strict=True)
    ]


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    """The visitor's own books and those that they follow, above the library. A search shows the library alone."""
    query = ShelfSearchForm(request.GET).validated().cleaned_data["q"]
    page = Paginator(publishing.library(query), BOOKS_A_PAGE).get_page(request.GET.get("page"))
    owner = existing_owner(request)
    stock = stock_of(owner)
    library = tiles_of([*map(as_edition, page)], stock)
    context = {"query": query, "page": page, "games": BOOK_GAMES, "library": library}
    if not query and page.number == 1:
        shelf = shelf_of(owner, *(game.key for game in BOOK_GAMES))
        context |= {"own": tiles_of(shelf.own, stock), "followed": tiles_of(shelf.followed, stock)}
    return render(request, "books/index.html", context)


@require_POST
@rate_limited(CREATING)
def follow(request: HttpRequest, token: str) -> HttpResponse:
    publishing.follow(_edition_behind(token).book, owner_of(request))
    messages.success(
        request, _("You follow this book. Its troop types and inventions are now on offer in your armies.")
    )
    return redirect("sharing:roster", token)


@asks_first
@never_cache
def stop_following(request: HttpRequest, token: str) -> HttpResponse:
    book = _edition_behind(token).book
    question = Question(
        title=_("Stop following this book?"),
        consequence=_(
            "Its author has deleted it, so you may not find it again. Your armies keep what they have of it."
        ),
        button=_("Stop following"),
        back=reverse("sharing:roster", args=[token]),
        is_needed=book.draft_id is None,
    )
    if detour := question.detour(request):
        return detour
    publishing.stop_following(book, owner_of(request))
    messages.success(request, _("You no longer follow that book. Your armies keep what they have of it."))
    return redirect(question.back if book.draft_id else "books:index")


@require_POST
@rate_limited(CREATING)
def build(request: HttpRequest, token: str) -> HttpResponse:
    rows = shared_army(token)
    if not rows.is_book:
        raise Http404
    army, copy = services.begin_army_from(rows, owner_of(request), command_id_of(request))
    if copy:
        wording = _("%(book)s has no published edition to follow, so a copy of it is now among your books.")
        messages.success(request, wording % {"book": title_of(copy)})
    if Feature.FINISH in GAMES[army.game].features and rows.units.exists():
        return redirect("books:finish", army.slug)
    return redirect(army)


def _edition_behind(token: str) -> Edition:
    edition: Edition | None = getattr(shared_army(token), "edition", None)
    if edition is None:
        raise Http404
    return edition
