"""Finds the table in a spreadsheet as people really save them: with any delimiter, under titles, among blank rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from armybuilder.exchange.spreadsheet.columns import MAX_COLUMNS, REQUIRED, column_of, header_of
from armybuilder.exchange.spreadsheet.splitting import RawRow, ways_to_split
from rules.engine.documents import MAX_UNITS
from rules.engine.files import BadFile
from rules.engine.messages import Message, any_of

HEADER_WITHIN = 50  # rows
MAX_ROWS = 1_100_000  # Excel can save all of its 1,048,576, however blank
MAX_FILLED_ROWS = 5_000


class NoTable(BadFile):
    """Nothing in the text looks like a header."""


@dataclass(frozen=True)
class Table:
    header: RawRow
    body: list[RawRow]  # less blank rows, and repeats of the header

    @property
    def has_races(self) -> bool:
        return "race" in _columns_named_in(self.header)


def find_table(text: str) -> Table:
    """The header is the first row that has Name and Race. Failing that, it is the one that names most columns."""
    likeliest: tuple[RawRow, Iterator[RawRow]] | None = None
    most_columns: set[str] = set()
    for rows in ways_to_split(text):
        top = list(islice(rows, HEADER_WITHIN))
        for place, row in enumerate(top, start=1):
            columns = _columns_named_in(row)
            if columns.issuperset(REQUIRED):
                return _table(row, chain(top[place:], rows))
            if len(columns) > len(most_columns):
                likeliest, most_columns = (row, chain(top[place:], rows)), columns

    if likeliest and "name" in most_columns:
        return _table(*likeliest)
    if likeliest and len(most_columns) > 1:
        missing = any_of(header_of(column) for column in REQUIRED if column not in most_columns)
        row = likeliest[0]
        raise NoTable(
            Message("%(row)s looks like the header, but has no %(missing)s column.", row=row.place, missing=missing)
        )
    raise NoTable(
        Message('No row has the headers "Name" and "Race". Muster reads a spreadsheet, a table or a JSON army file.')
    )


def _columns_named_in(row: RawRow) -> set[str]:
    columns = (column_of(cell) for cell in row.cells[:MAX_COLUMNS])
    return {column for column in columns if column}


def _table(header: RawRow, below: Iterator[RawRow]) -> Table:
    body = []
    for row in below:
        if row.has_bad_quotes or (any(row.cells) and row.cells != header.cells):
            body.append(row)
        if len(body) > MAX_FILLED_ROWS or row.number > MAX_ROWS:
            raise BadFile(
                Message(
                    "%(row)s: the sheet is too long. An army holds at most %(most)s units.",
                    row=row.place,
                    most=MAX_UNITS,
                )
            )
    return Table(header, body)
