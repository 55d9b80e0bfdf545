"""Finding troop types in books, and making units of them."""

from typing import NamedTuple

from armybuilder.armies.loading import LoadedArmy, load_all
from armybuilder.editions.shelf import Book, Shelf, as_the_army_has_it
from armybuilder.editions.updates import origins_in
from armybuilder.games.game import Feature
from armybuilder.games.registry import BOOKS
from armybuilder.models import Army
from rules.engine.books import BookTroopType, origin_of
from rules.engine.documents import UnitDesign
from rules.engine.messages import Text
from rules.engine.packs import RulePack, pack_of
from rules.engine.roster import Card
from rules.engine.searching import Search


class Match(NamedTuple):
    key: str
    card: Card
    warnings: list[Text]  # how it would break the army's rule pack


class Matches(NamedTuple):
    """The troop types that a search found in one book."""

    book: Book
    troop_types: list[Match]
    is_allowed: bool  # by the army's rule pack


def chosen_book(shelf: Shelf, army: LoadedArmy, slug: str) -> Book | None:
    """The one that is asked for. With no slug, the one that the army drew on last, or else was begun from.

    If the army's rule pack does not allow that one, it is the first that the pack does.
    """
    if slug:
        return shelf.find(slug)
    origins = filter(None, map(origin_of, reversed(army.design.units)))
    drawn_on = filter(None, map(shelf.source_of, origins))
    usual = next(drawn_on, None) or shelf.find(army.army.first_list)
    pack = _pack_followed(army)
    if pack is None or not pack.books:
        return usual
    return next((book for book in (usual, *shelf.books) if book and pack.allows_book(book.provenance)), usual)


def _pack_followed(army: LoadedArmy) -> RulePack | None:
    return pack_of(army.design) if Feature.PACK_RULES in army.game.features else None


def barred_books(shelf: Shelf, army: LoadedArmy) -> set[str]:
    """The slugs of those that the army's rule pack does not allow."""
    pack = _pack_followed(army)
    return {book.slug for book in shelf.books if pack and not pack.allows_book(book.provenance)}


def first_with_troop_types(shelf: Shelf) -> Book | None:
    return next((book for book in shelf.books if book.rows.units.exists()), None)


def search(shelf: Shelf, chosen: Book | None, army: LoadedArmy, category: str, query: str) -> list[Matches]:
    """A category's troop types in the chosen book. A query looks in every book, starting with that one."""
    books = [book for book in shelf.books if book == chosen]
    if query:
        books += [book for book in shelf.books if book != chosen]
    books = [as_the_army_has_it(book, army.design) for book in books]
    loaded = {each.army.pk: each for each in load_all(Army.objects.filter(pk__in=[book.rows.pk for book in books]))}
    wanted = Search(query)
    pack = _pack_followed(army)
    found = (
        Matches(
            book,
            _matching(loaded[book.rows.pk], army, category, wanted),
            is_allowed=pack is None or pack.allows_book(book.provenance),
        )
        for book in books
        if book.rows.pk in loaded
    )
    return [matches for matches in found if matches.troop_types]


def _matching(book: LoadedArmy, army: LoadedArmy, category: str, wanted: Search) -> list[Match]:
    return [
        Match(troop_type.key, card, army.game.pack_warnings(troop_type, army.design, book.catalogue))
        for troop_type, card in zip(book.design.units, book.roster.cards, strict=True)
        if isinstance(troop_type, BookTroopType)
        and card.category == category
        and wanted.finds(*_shown(book, card), *_former_names(book, troop_type))
    ]


def _shown(book: LoadedArmy, card: Card) -> list[Text]:
    return [book.roster.name, card.name, card.subtitle, *card.gear, *(term.text for term in card.details)]


def _former_names(book: LoadedArmy, design: UnitDesign) -> list[str]:
    entries = (getattr(book.catalogue, group)[key] for group, key in design.chosen())
    return [name for entry in entries for name in getattr(entry, "trait", entry).former_names]


def enlisted(book: Book, revision: str) -> dict[str, UnitDesign]:
    """A new unit of each troop type, by the troop type's key."""
    game = BOOKS[book.rows.game]
    return {origin.troop_type.key: game.enlist(origin) for origin in origins_in(book, revision)}
