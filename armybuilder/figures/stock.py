"""Reading a player's figures."""

import json
from typing import NamedTuple

from armybuilder.models import Owner
from rules.engine.figures import Owned, Stock


class Tally(NamedTuple):
    """All the figures of one book."""

    owned: int
    painted: int


def stock_of(owner: Owner | None) -> Stock:
    """It makes no query for a player who has never recorded any."""
    if owner is None or not owner.has_figures:
        return {}
    rows = owner.figures.values_list("book_key", "troop_key", "owned", "painted", "per_stand")
    return {(book, troop): Owned(owned, painted, per_stand) for book, troop, owned, painted, per_stand in rows}


def tallies_by_book(stock: Stock) -> dict[str, Tally]:
    """By the book's key."""
    tallies: dict[str, Tally] = {}
    for (book_key, _troop_key), figures in stock.items():
        so_far = tallies.get(book_key, Tally(0, 0))
        tallies[book_key] = Tally(so_far.owned + figures.owned, so_far.painted + figures.painted)
    return tallies


def figures_file(owner: Owner) -> str | None:
    """For Download everything. None if they have no figures."""
    records = [
        {
            "book": row.book_name,
            "book_key": row.book_key,
            "troop_type": row.troop_name,
            "troop_type_key": row.troop_key,
            "owned": row.owned,
            "painted": row.painted,
            "per_stand": row.per_stand,
        }
        for row in owner.figures.order_by("book_name", "troop_name", "pk")
    ]
    return json.dumps(records, ensure_ascii=False, indent=2) if records else None
