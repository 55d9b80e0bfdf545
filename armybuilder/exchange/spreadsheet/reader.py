"""Finds the table in a spreadsheet as people really save them, and reads each of its rows."""

import csv
import io
import re
from difflib import get_close_matches

from armybuilder.exchange.spreadsheet.cells import unguarded
from armybuilder.exchange.spreadsheet.columns import COLUMNS, SPELLINGS, column_of, is_paired, squashed
from armybuilder.exchange.spreadsheet.row import RowReader
from rules.engine.documents import MAX_UNITS
from rules.engine.files import MAX_BYTES, MAX_FAULTS, BadFile
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import Design
from rules.engine.text import fold, quoted

HEADER_WITHIN = 50  # rows
MAX_COLUMNS = 200
_SUM = r"(?:sub ?)?(?:totals?|sum)"
_OF_WHAT = r"points?|pts|cost|spent|used|army|units?|of|for|all|the|(?:un)?common|rare|heroes|and|legends"
_TOTAL = re.compile(rf"(?:\w+ ){{0,3}}{_SUM}(?:\W+(?:{_OF_WHAT}))*\W*")
_COUNT = re.compile(r"[\d,. ]+(?:units?|stands?|points|pts)?")
_SUMMED = {"name", "race", "stands", "copies", "points"}

csv.field_size_limit(MAX_BYTES)


def read_spreadsheet(text: str, catalogue: Catalogue, lift_caps: bool) -> tuple[tuple[Design, ...], list[str]]:
    """The units, and notes on whatever was passed over or looks wrong."""
    rows, broken, header_at = _find_table(text)
    header, body = rows[header_at], list(enumerate(rows[header_at + 1 :], start=header_at + 2))
    body = [(number, row) for number, row in body if (any(row) and row != header) or number in broken]
    columns, faults, notes = _columns(header, header_at + 1, [row for _, row in body])
    units: list[Design] = []
    for number, row in body:
        cells = {column: unguarded(cell) for column, cell in zip(columns, row, strict=False) if column and cell}
        if number in broken:
            faults.append(f'Row {number}: a quote (") is not closed, or text follows its closing.')
        elif _is_total(cells):
            notes.append(f"Row {number} was taken for a total, and skipped.")
        elif any(row[len(header) :]):
            faults.append(f"Row {number} has more cells than the header. Put quotes around a cell that holds commas.")
        else:
            reader = RowReader(number, cells, catalogue, lift_caps)
            units += filter(None, [reader.read()])
            faults += reader.faults
            notes += reader.notes
        if len(units) > MAX_UNITS:
            raise BadFile(f"Row {number}: an army holds at most {MAX_UNITS} units.", *faults)
        if len(faults) > MAX_FAULTS:
            break
    if faults:
        raise BadFile(*faults)
    if not units:
        notes.append("There are no units under the header.")
    return tuple(units), notes[:MAX_UNITS]


def _rows(text: str, delimiter: str) -> tuple[list[list[str]], set[int]]:
    """The rows, and the numbers of those whose quotes make no sense, which are left empty."""
    lines, start = io.StringIO(text, newline=""), 0
    reader = csv.reader(iter(lines.readline, ""), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows: list[list[str]] = []
    broken: set[int] = set()
    while start < len(text) and len(broken) <= MAX_FAULTS:
        try:
            row = next(reader)
        except csv.Error:
            lines.seek(start)
            line = lines.readline()
            reader = csv.reader(iter(lines.readline, ""), reader.dialect)
            # Cells copied from a spreadsheet come with tabs, and with their quotes as typed.
            row = line.split("\t") if delimiter == "\t" and line.count('"') % 2 == 0 else []
            broken.update([] if row else [len(rows) + 1])
        rows.append([cell.strip() for cell in row])
        start = lines.tell()
    return rows, broken


def _find_table(text: str) -> tuple[list[list[str]], set[int], int]:
    likeliest: tuple[int, set[str | None]] = (0, set())
    for delimiter in ",;\t|":
        rows, broken = _rows(text, delimiter)
        for index, row in enumerate(rows[:HEADER_WITHIN]):
            found = set(map(column_of, row[:MAX_COLUMNS])) - {None}
            if found >= {"name", "race"}:
                return rows, broken, index
            likeliest = max(likeliest, (index + 1, found), key=lambda candidate: len(candidate[1]))
    if len(likeliest[1]) > 1:
        missing = " or ".join(COLUMNS[column][0] for column in ("name", "race") if column not in likeliest[1])
        raise BadFile(f"Row {likeliest[0]} looks like the header, but has no {missing} column.")
    raise BadFile('No row has the headers "Name" and "Race". Muster reads a CSV spreadsheet or a JSON army file.')


def _columns(header: list[str], number: int, body: list[list[str]]) -> tuple[list[str | None], list[str], list[str]]:
    if any(header[MAX_COLUMNS:]):
        raise BadFile(f"Row {number}: the header has more than {MAX_COLUMNS} columns.")
    columns = [column_of(title) for title in header[:MAX_COLUMNS]]
    filled = {index for row in body for index, cell in enumerate(row[:MAX_COLUMNS]) if cell}
    faults, notes = [], []
    for index, (title, column) in enumerate(zip(header, columns, strict=False)):
        if column == "attacks" and index > 0 and columns[index - 1] == "missile_skill":
            paired = {other for other, heading in zip(columns, header, strict=False) if is_paired(heading)}
            if columns.count("attacks") > 1 or title.startswith("(") or "combat_skill" in paired:
                column = columns[index] = "missile_attacks"  # Cs, A, Ms, A
            elif squashed(title) == "a" and "missile_attacks" not in columns and not paired:
                faults.append(f'Row {number}: "A" after Ms could be either attacks. Call it "Attacks" or "Ms A".')
        if column and column in columns[:index]:
            faults.append(f"Row {number}: two columns are both {COLUMNS[column][0]}. Remove or rename {quoted(title)}.")
        elif not column and index in filled:
            if close := get_close_matches(squashed(title[:80]), SPELLINGS, n=1, cutoff=0.8):
                meant = COLUMNS[SPELLINGS[close[0]]][0]
                faults.append(f'Row {number}: there is no column {quoted(title)}. Did you mean "{meant}"?')
            else:
                notes.append(
                    f"Column {quoted(title) if title else index + 1} is not one that Muster knows, and was ignored."
                )
    return columns, faults, notes


def _is_total(cells: dict[str, str]) -> bool:
    """A row with no race that says "Total", or holds nothing but sums."""
    labels = [cell for cell in cells.values() if _TOTAL.fullmatch(fold(cell[:80]))]
    others = {column: cell for column, cell in cells.items() if cell not in labels}
    if not all(_COUNT.fullmatch(fold(cell[:80])) for cell in others.values()):
        return False
    return bool(labels) or ("name" not in cells and cells.keys() <= _SUMMED)
