"""Searching a reference."""

from collections.abc import Iterable
from dataclasses import replace

from armybuilder.games.tables import Row, Table
from rules.engine.messages import Message
from rules.engine.searching import Search

_CALCULATORS_WORDS = Message("Price a new weapon: the calculator for its cost in points, by the formula")


def search(tables: Iterable[Table], query: str, glossary: Table) -> list[Table]:
    """Just the rows that the query finds. If it is a word of the glossary, that word's meaning comes first."""
    wanted = Search(query)
    meanings = [row for row in glossary.rows if wanted.is_one_of(row.name, *row.former_names)]
    found = [Table(Message("What it means"), columns=(), rows=meanings)]
    for table in tables:
        rows = [row for row in table.rows if row not in meanings and wanted.finds(table.title, *_texts_of(row))]
        found.append(replace(table, rows=rows, note=""))
    return [_without_anchors(table) for table in found if table.rows]


def _texts_of(row: Row) -> list[object]:
    return [row.name, *row.former_names, row.text, row.source, *row.cells]


def _without_anchors(table: Table) -> Table:
    """Rows of different pages can share an anchor, and here they stand on one."""
    return replace(table, rows=[replace(row, anchor="") for row in table.rows])


def finds_the_calculator(query: str) -> bool:
    return Search(query).finds(_CALCULATORS_WORDS)
