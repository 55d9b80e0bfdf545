"""Searching a reference."""

from collections.abc import Iterable
from dataclasses import replace

from armybuilder.games.tables import Row, Table
from rules.engine.text import fold


def search(tables: Iterable[Table], query: str) -> list[Table]:
    """Just the rows that hold all of the query's words, as the reader would see them."""
    words = fold(query).split()
    found = []
    for table in tables:
        # Rows of different pages can share an anchor, and here they stand on one.
        rows = [replace(row, anchor="") for row in table.rows if _holds_all(words, table, row)]
        if rows:
            found.append(replace(table, rows=rows, note=""))
    return found


def _holds_all(words: list[str], table: Table, row: Row) -> bool:
    parts = [table.title, row.name, row.text, row.source, *row.cells]
    text = fold(" ".join(str(part) for part in parts))
    return all(word in text for word in words)
