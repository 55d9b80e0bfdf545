"""The largest legal army that a player's figures make from one book."""

from typing import NamedTuple

from armybuilder.armies.loading import load
from armybuilder.editions.shelf import Book
from armybuilder.editions.updates import origins_in
from armybuilder.games.registry import BOOKS
from rules.engine.figures import Stock
from rules.engine.messages import Text
from rules.engine.roster import Card, Roster


class Largest(NamedTuple):
    roster: Roster | None  # None if the figures make no legal army
    units: list[tuple[Card, Text]]  # each with its upgrades
    stopped_early: bool
    bounds: Text  # of the search
    first_step: Text  # for a player whose figures make no legal army


def largest_for(book: Book, stock: Stock) -> Largest:
    books = BOOKS[book.rows.game]
    game = books.army_game
    loaded = load(book.rows)
    one_of_each = [books.enlist(origin) for origin in origins_in(book, loaded.revision)]
    empty = game.army_model.model_validate({**books.shared_settings(dict(loaded.design)), "points_limit": None})
    found = game.largest_army(one_of_each, stock, empty, loaded.catalogue)
    roster = game.price(empty.changed(units=found.units), loaded.catalogue)
    upgrades = found.upgrades or [""] * len(found.units)
    units = list(zip(roster.cards, upgrades, strict=True))
    return Largest(roster if units else None, units, found.stopped_early, game.search_bounds, game.first_figures)
