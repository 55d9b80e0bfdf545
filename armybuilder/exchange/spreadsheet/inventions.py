"""An army's inventions in its spreadsheet: one to a cell, each as a file's `homebrew` would have it."""

import json
from collections.abc import Iterable, Mapping

from armybuilder.exchange.spreadsheet.row import Row
from rules.engine.books import MAX_INVENTIONS
from rules.engine.files import BadFile, parse_json
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.homebrew.documents import Invented
from rules.engine.legions.homebrew.reading import read_homebrew
from rules.engine.messages import Message
from rules.engine.roster import labelled

COLUMN = "army_inventions"


def write_inventions(homebrew: Mapping[str, list[dict[str, object]]]) -> list[str]:
    return [json.dumps({section: row}, ensure_ascii=False) for section, rows in homebrew.items() for row in rows]


def read_inventions(rows: Iterable[Row], site: Catalogue) -> dict[str, Invented]:
    """Raises BadFile."""
    filled = [row for row in rows if COLUMN in row.of_the_army]
    homebrew: dict[str, list[object]] = {}
    for row in filled[: MAX_INVENTIONS + 1]:  # one more is enough to be refused by
        try:
            cell = parse_json(row.of_the_army[COLUMN])
        except BadFile:
            cause = Message("is not an invention as an export writes it. Empty the cell, or export the army again.")
            raise BadFile(labelled(row.place_of(COLUMN), cause)) from None
        for section, entry in cell.items():
            homebrew.setdefault(section, []).append(entry)
    return read_homebrew(homebrew, site)
