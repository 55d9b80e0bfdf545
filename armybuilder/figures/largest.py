"""The largest army that a player's figures make from one book.

Only Legions of Battle has a planner to search the legal armies. Any other game gets every whole unit that they fill.
"""

from collections.abc import Iterator
from typing import NamedTuple

from armybuilder.armies.loading import load, load_as
from armybuilder.editions.shelf import Book
from armybuilder.editions.updates import origins_in
from armybuilder.games.legions.game import LEGIONS, LEGIONS_LIST
from armybuilder.games.registry import BOOKS
from rules.engine.books import origin_of
from rules.engine.documents import MAX_COPIES, UnitDesign
from rules.engine.figures import Stock, figures_needed, owned_for
from rules.engine.legions.design import ArmyDesign, Design
from rules.engine.legions.planner.largest import largest_army
from rules.engine.roster import Roster


class Largest(NamedTuple):
    roster: Roster | None  # None if the figures make no army
    was_searched: bool  # among the legal armies, or else it is just every whole unit
    stopped_early: bool = False


def largest_for(book: Book, stock: Stock) -> Largest:
    if book.rows.game == LEGIONS_LIST.key:
        return _largest_legal(book, stock)
    return _every_whole_unit(book, stock)


def _largest_legal(book: Book, stock: Stock) -> Largest:
    loaded = load_as(LEGIONS_LIST, book.rows)
    lift_caps = loaded.design.lift_caps
    one_of_each = [Design.model_validate(unit) for unit in _one_of_each(book, loaded.revision)]
    found = largest_army(one_of_each, stock, loaded.catalogue, lift_caps)
    army = ArmyDesign(units=tuple(found.units), points_limit=None, lift_caps=lift_caps)
    roster = LEGIONS.price(army, loaded.catalogue) if found.units else None
    return Largest(roster, was_searched=True, stopped_early=found.stopped_early)


def _every_whole_unit(book: Book, stock: Stock) -> Largest:
    loaded = load(book.rows)
    units = list(_as_many_as_are_filled(_one_of_each(book, loaded.revision), stock))
    game = BOOKS[book.rows.game].army_game
    army = game.army_model.model_validate({"units": units, "points_limit": None})
    return Largest(game.price(army, loaded.catalogue) if units else None, was_searched=False)


def _one_of_each(book: Book, revision: str) -> list[UnitDesign]:
    return [BOOKS[book.rows.game].enlist(origin) for origin in origins_in(book, revision)]


def _as_many_as_are_filled(one_of_each: list[UnitDesign], stock: Stock) -> Iterator[UnitDesign]:
    for unit in one_of_each:
        origin = origin_of(unit)
        assert origin
        needed = figures_needed(unit, stock)
        filled = owned_for(unit, stock).owned // needed if needed else 0
        if filled:
            yield unit.changed(copies=min(filled, origin.troop_type.limit or MAX_COPIES))
