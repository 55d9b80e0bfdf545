"""One row of a spreadsheet as a design."""

import re

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from armybuilder.exchange.spreadsheet import stat_line
from armybuilder.exchange.spreadsheet.cells import whole_number
from armybuilder.exchange.spreadsheet.choices import ChoicesReader
from armybuilder.exchange.spreadsheet.row import Row
from armybuilder.games.legions.army_file import NAME_LISTS
from rules.engine.documents import fault
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import Design
from rules.engine.legions.names import known_key
from rules.engine.legions.pricing import stand_price, unit_price
from rules.engine.legions.stand import Stand, build_stand
from rules.engine.messages import Message, joined
from rules.engine.text import printable, quoted

_MAGE_COLUMNS = {"level": "mage_level", "mana": "mana", "realms": "realms"}
_MAX_STRAY_TEXT = 200  # characters of the notes that are looked at


def read_unit(row: Row, catalogue: Catalogue, lift_caps: bool) -> Design | None:
    """The unit, if one can be made out. The row is left with its faults and its notes."""
    without_stats = _validated(ChoicesReader(row, catalogue).read(), row)
    line = stat_line.printed_line(row)
    if without_stats is None or not without_stats.race:
        return None

    bare_stand = build_stand(without_stats, catalogue, lift_caps)
    own_values = stat_line.own_values(row, line, bare_stand)
    stat_line.check_other_moves(row, bare_stand)
    stat_line.check_missile_skill(row, line, bare_stand)
    design = _validated({**dict(without_stats), "stats": own_values}, row)
    if design is None:
        return None

    _check_points(row, build_stand(design, catalogue, lift_caps))
    _check_notes(row, catalogue)
    return design


def _validated(fields: dict[str, object], row: Row) -> Design | None:
    try:
        return Design.model_validate(fields)
    except ValidationError as error:
        for details in error.errors():
            row.faults.append(fault(row.place_of(_column_of(details)), details))
        return None


def _column_of(error: ErrorDetails) -> str:
    """The column that a faulty field of a Design came from."""
    field, *inner = (str(step) for step in error["loc"])
    if field == "stats":
        return inner[0]
    if field == "mage":
        return _MAGE_COLUMNS[inner[0]]
    return field


def _check_points(row: Row, stand: Stand) -> None:
    """The Points column is never trusted. A note says where it differs, and why if that can be guessed."""
    text = row.cell("points")
    ours = unit_price(stand)
    theirs = _points_in(text)
    if not text or theirs == ours:
        return
    if theirs == stand_price(stand):
        verdict = Message("Muster makes it %(points)s for the whole unit.", points=ours)
    elif theirs == ours * stand.design.copies:
        verdict = Message("Muster makes it %(points)s for one copy.", points=ours)
    else:
        verdict = Message("Muster makes it %(points)s.", points=ours)
    claim = Message("%(row)s says %(cell)s points.", row=row.place, cell=printable(text))
    row.notes.append(joined(" ", [claim, verdict]))


def _points_in(text: str) -> int | None:
    try:
        return whole_number(text, units=["points", "pts"])
    except ValueError:
        return None


def _check_notes(row: Row, catalogue: Catalogue) -> None:
    """A comma with no quotes around it pushes its neighbour's tail into this cell, which takes anything."""
    notes = row.cell("notes")[:_MAX_STRAY_TEXT]
    is_gear = any(known_key(catalogue, group, notes) for group in NAME_LISTS.values())
    is_end_of_points = row.cell("points") and re.fullmatch(r"\d{3}", notes)  # the 324 of 1,324
    if is_gear or is_end_of_points:
        note = Message(
            "%(row)s has %(cell)s under Notes. Does the cell before it need quotes?", row=row.place, cell=quoted(notes)
        )
        row.notes.append(note)
