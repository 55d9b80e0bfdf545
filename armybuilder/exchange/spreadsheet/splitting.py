"""Text as rows of cells: by each delimiter that a spreadsheet can have, or as a Markdown table."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine.files import MAX_BYTES, MAX_FAULTS
from rules.engine.messages import Message

DELIMITERS = ",;\t"

_MARKDOWN_RULE = re.compile(r"^(?=[ :-]*\|)(?=[ :|]*-)[ :|-]+$", re.MULTILINE)  # under a header, as in |---|:-:|
_BETWEEN_CELLS = re.compile(r"(?<!\\)\|")
_EMPHASISED = re.compile(r"(\*{1,3}|__|`)(?P<text>.+)\1")
_ESCAPED = re.compile(r"\\([^\w\s]|_)")

csv.field_size_limit(MAX_BYTES)


@dataclass(frozen=True, slots=True)
class RawRow:
    number: int  # as a spreadsheet program counts, from 1
    cells: list[str]
    has_bad_quotes: bool = False  # and so no cells

    @property
    def place(self) -> Message:
        return Message("Row %(number)s", number=str(self.number))


def ways_to_split(text: str) -> Iterator[Iterator[RawRow]]:
    for delimiter in DELIMITERS:
        yield _delimited_rows(text, delimiter)
    yield _markdown_rows(text) if _MARKDOWN_RULE.search(text) else _delimited_rows(text, "|")


def _delimited_rows(text: str, delimiter: str) -> Iterator[RawRow]:
    """A quote that is never closed spoils only its own line: reading starts again on the next."""
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 0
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
        number += 1
        yield RawRow(number, [cell.strip() for cell in cells], has_bad_quotes)


def _copied_cells(line: str, delimiter: str) -> list[str]:
    """Cells copied from a spreadsheet come with tabs, and with their quotes as typed. Any other line gives none."""
    quotes_are_paired = line.count('"') % 2 == 0
    if delimiter == "\t" and quotes_are_paired:
        return line.split("\t")
    return []


def _markdown_rows(text: str) -> Iterator[RawRow]:
    """Headings and talk around the table count as blank rows."""
    for number, line in enumerate(io.StringIO(text), start=1):
        if "|" not in line or _MARKDOWN_RULE.match(line):
            yield RawRow(number, [])
        else:
            cells = _BETWEEN_CELLS.split(line.strip().removeprefix("|"))
            yield RawRow(number, [_plain(cell.strip()) for cell in cells])


def _plain(cell: str) -> str:
    emphasised = _EMPHASISED.fullmatch(cell)
    text = emphasised["text"] if emphasised else cell
    return _ESCAPED.sub(r"\1", text).replace("<br>", "\n")
