"""Finds the table in a spreadsheet as people really save them: with any delimiter, under titles, among blank rows."""

import csv
import io
from dataclasses import dataclass

from armybuilder.exchange.spreadsheet.columns import MAX_COLUMNS, REQUIRED, column_of, header_of
from rules.engine.files import MAX_BYTES, MAX_FAULTS, BadFile
from rules.engine.messages import Message, any_of

DELIMITERS = ",;\t|"
HEADER_WITHIN = 50  # rows

csv.field_size_limit(MAX_BYTES)


@dataclass(frozen=True, slots=True)
class RawRow:
    number: int  # as a spreadsheet program counts, from 1
    cells: list[str]
    has_bad_quotes: bool = False  # and so no cells

    @property
    def place(self) -> Message:
        return Message("Row %(number)s", number=str(self.number))


@dataclass(frozen=True)
class Table:
    header: RawRow
    body: list[RawRow]  # less blank rows, and repeats of the header


def find_table(text: str) -> Table:
    """The header is the first row that has the required columns, by the first delimiter that gives one."""
    likeliest_header = None
    most_columns: set[str] = set()
    for delimiter in DELIMITERS:
        rows = _split(text, delimiter)
        for row in rows[:HEADER_WITHIN]:
            columns = _columns_named_in(row)
            if columns.issuperset(REQUIRED):
                return _table_under(row, rows)
            if len(columns) > len(most_columns):
                likeliest_header, most_columns = row, columns

    if likeliest_header and len(most_columns) > 1:
        missing = any_of(header_of(column) for column in REQUIRED if column not in most_columns)
        fault = Message(
            "%(row)s looks like the header, but has no %(missing)s column.", row=likeliest_header.place, missing=missing
        )
    else:
        fault = Message('No row has the headers "Name" and "Race". Muster reads a CSV spreadsheet or a JSON army file.')
    raise BadFile(fault)


def _columns_named_in(row: RawRow) -> set[str]:
    columns = (column_of(cell) for cell in row.cells[:MAX_COLUMNS])
    return {column for column in columns if column}


def _table_under(header: RawRow, rows: list[RawRow]) -> Table:
    below = rows[header.number :]
    body = [row for row in below if row.has_bad_quotes or (any(row.cells) and row.cells != header.cells)]
    return Table(header, body)


def _split(text: str, delimiter: str) -> list[RawRow]:
    """A quote that is never closed spoils only its own line: reading starts again on the next."""
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows: list[RawRow] = []
    bad_rows = 0
    while lines.tell() < len(text) and bad_rows <= MAX_FAULTS:
        start = lines.tell()
        try:
            cells = next(reader)
            has_bad_quotes = False
        except csv.Error:
            lines.seek(start)
            cells = _copied_cells(lines.readline(), delimiter)
            has_bad_quotes = not cells
        if has_bad_quotes:
            bad_rows += 1
        rows.append(RawRow(len(rows) + 1, [cell.strip() for cell in cells], has_bad_quotes))
    return rows


def _copied_cells(line: str, delimiter: str) -> list[str]:
    """Cells copied from a spreadsheet come with tabs, and with their quotes as typed. Any other line gives none."""
    quotes_are_paired = line.count('"') % 2 == 0
    if delimiter == "\t" and quotes_are_paired:
        return line.split("\t")
    return []
