"""Searching a reference."""

from collections.abc import Iterable
from dataclasses import replace

from armybuilder.games.tables import Row, Table
from rules.engine.messages import Message
from rules.engine.searching import Search

_CALCULATORS_WORDS = Message("Price a new weapon: the calculator for its cost in points, by the formula")


def search(tables: Iterable[Table], query: str) -> list[Table]:
    """Just the rows that the query finds."""
    wanted = Search(query)
    found = []
    for table in tables:
        # Rows of different pages can share an anchor, and here they stand on one.
        rows = [replace(row, anchor="") for row in table.rows if wanted.finds(table.title, *_texts_of(row))]
        if rows:
            found.append(replace(table, rows=rows, note=""))
    return found


def _texts_of(row: Row) -> list[object]:
    return [row.name, *row.former_names, row.text, row.source, *row.cells]


def finds_the_calculator(query: str) -> bool:
    return Search(query).finds(_CALCULATORS_WORDS)
