"""One row's cells by column, and what is found to say about them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from armybuilder.exchange.spreadsheet.categories import category_names
from armybuilder.exchange.spreadsheet.cells import unguarded
from armybuilder.exchange.spreadsheet.columns import ARMY_COLUMNS, header_of
from armybuilder.exchange.spreadsheet.splitting import RawRow
from rules.engine.messages import Message, Text
from rules.engine.roster import labelled, with_aside
from rules.engine.text import fold, printable

_SUM = r"(?:sub ?)?(?:totals?|sum)"
_OF_WHAT = r"points?|pts|cost|spent|used|army|units?|of|for|all|the|(?:un)?common|rare|heroes|and|legends"
_TOTAL_LABEL = re.compile(rf"(?:\w+ ){{0,3}}{_SUM}(?:\W+(?:{_OF_WHAT}))*\W*")  # as in "Grand total (pts):"
_TOTAL_FIGURE = re.compile(r"[\d,. ]+(?:units?|stands?|points|pts)?")
_SUMMED_COLUMNS = {"race", "stands", "copies", "points"}  # where a total with no label can stand
_MAX_TOTAL_CELL = 80  # characters that are looked at


class Row:
    def __init__(self, raw: RawRow, columns: Sequence[str | None]) -> None:
        """Empty cells and unknown columns are left out of `cells`."""
        self.cells = {
            column: unguarded(cell) for column, cell in zip(columns, raw.cells, strict=False) if column and cell
        }
        self.of_the_army = {column: self.cells.pop(column) for column in ARMY_COLUMNS if column in self.cells}
        self.place = with_aside(raw.place, printable(self.cell("name")))
        self.faults: list[Text] = []
        self.notes: list[Text] = []

    def cell(self, column: str) -> str:
        return self.cells.get(column, "")

    def place_of(self, column: str) -> Message:
        """As in "Row 2 (Dwarf Warriors), Mt"."""
        return Message("%(row)s, %(column)s", row=self.place, column=header_of(column))

    def add_fault(self, column: str, cause: Text) -> None:
        self.faults.append(labelled(self.place_of(column), cause))

    @contextmanager
    def reading(self, column: str) -> Iterator[None]:
        """Keeps a ValueError as a fault in this column, so that reading goes on and finds the other faults too."""
        try:
            yield
        except ValueError as error:
            self.add_fault(column, str(error))

    @property
    def heading(self) -> str:
        """A category's name, if that is all that the row holds."""
        texts = list(self.cells.values())
        return texts[0].strip(":") if len(texts) == 1 and fold(texts[0]).strip(":") in category_names() else ""

    def is_total(self) -> bool:
        """Whether it says "Total" beside nothing but figures, or holds only sums."""
        texts = [fold(cell[:_MAX_TOTAL_CELL]) for cell in self.cells.values()]
        unlabelled = [text for text in texts if not _TOTAL_LABEL.fullmatch(text)]
        if not all(_TOTAL_FIGURE.fullmatch(text) for text in unlabelled):
            return False
        has_label = len(unlabelled) < len(texts)
        return has_label or self.cells.keys() <= _SUMMED_COLUMNS
