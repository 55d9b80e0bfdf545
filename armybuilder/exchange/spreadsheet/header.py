"""Works out which column each cell of the header stands for."""

from armybuilder.exchange.spreadsheet.columns import (
    MAX_COLUMNS,
    closest_column,
    column_of,
    foreign_column_of,
    header_of,
    is_incomparable,
    is_paired,
    squashed,
)
from armybuilder.exchange.spreadsheet.table import Table
from rules.engine.files import BadFile
from rules.engine.legions.stats import STATS
from rules.engine.messages import Message, Text, plural
from rules.engine.text import quoted


class Header:
    """`columns` runs in step with the cells, and has None for a column that Muster does not know."""

    def __init__(self, table: Table) -> None:
        self.place = table.header.place
        if any(table.header.cells[MAX_COLUMNS:]):
            raise BadFile(
                plural(
                    "%(row)s: the header has more than %(count)s column.",
                    "%(row)s: the header has more than %(count)s columns.",
                    MAX_COLUMNS,
                    row=self.place,
                )
            )
        self.titles = table.header.cells[:MAX_COLUMNS]
        self.columns = [column_of(title) for title in self.titles]
        self.faults: list[Text] = []
        self.notes: list[Text] = []

        filled = {index for row in table.body for index, cell in enumerate(row.cells[:MAX_COLUMNS]) if cell}
        for index, column in enumerate(self.columns):
            if column == "attacks" and index > 0 and self.columns[index - 1] == "missile_skill":
                self._settle_attacks_after_missile_skill(index)
            self._check_for_a_repeat(index)
            if column is None and index in filled:
                self._remark_on_unknown(index)

    def _settle_attacks_after_missile_skill(self, index: int) -> None:
        """In "Cs, A, Ms, A" the second A is the missile attacks. In "Cs, Ms, A" nobody can tell."""
        title = self.titles[index]
        paired = {column for column, other in zip(self.columns, self.titles, strict=True) if is_paired(other)}
        melee_attacks_are_elsewhere = self.columns.count("attacks") > 1 or "combat_skill" in paired
        if melee_attacks_are_elsewhere or title.startswith("("):
            self.columns[index] = "missile_attacks"
        elif squashed(title) == "a" and "missile_attacks" not in self.columns and not paired:
            self.faults.append(
                Message('%(row)s: "A" after Ms could be either attacks. Call it "Attacks" or "Ms A".', row=self.place)
            )

    def _check_for_a_repeat(self, index: int) -> None:
        column = self.columns[index]
        if column and column in self.columns[:index]:
            fault = Message(
                "%(row)s: two columns are both %(column)s. Remove or rename %(title)s.",
                row=self.place,
                column=header_of(column),
                title=quoted(self.titles[index]),
            )
            self.faults.append(fault)

    def _remark_on_unknown(self, index: int) -> None:
        """What looks like a misspelling is a fault. Any other column is the player's own."""
        title = self.titles[index]
        ours = foreign_column_of(title)
        if ours and ours not in self.columns:
            self._read_as_ours(index, ours)
        elif not ours and (meant := closest_column(title)):
            fault = Message(
                "%(row)s: there is no column %(title)s. Did you mean %(meant)s?",
                row=self.place,
                title=quoted(title),
                meant=quoted(header_of(meant)),
            )
            self.faults.append(fault)
        else:
            column = quoted(title) if title else index + 1
            self.notes.append(
                Message("Column %(column)s is not one that Muster knows, and was ignored.", column=column)
            )

    def _read_as_ours(self, index: int, column: str) -> None:
        """For another game's name for a stat."""
        title = self.titles[index]
        if is_incomparable(title):
            fault = Message(
                "%(row)s: %(title)s is another game's stat, on another scale. Muster's is %(ours)s (%(stat)s). "
                "Rename the column and check its figures, or remove it.",
                row=self.place,
                title=quoted(title),
                ours=quoted(header_of(column)),
                stat=STATS[column].label,
            )
            self.faults.append(fault)
        else:
            self.columns[index] = column
            note = Message(
                "Column %(title)s was read as %(ours)s (%(stat)s).",
                title=quoted(title),
                ours=header_of(column),
                stat=STATS[column].label,
            )
            self.notes.append(note)
