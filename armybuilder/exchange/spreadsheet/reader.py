"""A spreadsheet as an army. Every fault is found before it is refused, so that one round of mending is enough."""

from armybuilder.exchange.spreadsheet.header import Header
from armybuilder.exchange.spreadsheet.inventions import read_inventions
from armybuilder.exchange.spreadsheet.row import Row
from armybuilder.exchange.spreadsheet.settings import SheetSettings, stated_in
from armybuilder.exchange.spreadsheet.splitting import RawRow
from armybuilder.exchange.spreadsheet.table import Table
from armybuilder.exchange.spreadsheet.unit import read_unit
from armybuilder.games.army_file import unchecked
from rules.catalogue import catalogue_at
from rules.engine.documents import MAX_UNITS
from rules.engine.files import MAX_FAULTS, BadFile
from rules.engine.legions.design import ArmyDesign, Design
from rules.engine.legions.homebrew.overlay import with_inventions
from rules.engine.messages import Message, Text, plural

MAX_NOTES = 500


def read_spreadsheet(table: Table, given: SheetSettings, revision: str | None) -> tuple[ArmyDesign, list[Text]]:
    """The army, and notes on whatever was passed over or looks wrong."""
    settings = given.validated(notes=stated_in(table).get("army_notes", ""))
    header = Header(table)
    inventions = read_inventions((Row(raw, header.columns) for raw in table.body), catalogue_at(revision))
    catalogue = with_inventions(catalogue_at(revision), inventions)
    if not table.has_races and not given.race:
        ask = Message("The sheet has no Race column. Add one, or choose a race for all of its units.")
        raise BadFile(ask, *header.faults)

    units: list[Design] = []
    faults = list(header.faults)
    notes = list(header.notes)
    heading = ""
    for raw in table.body:
        row = Row(raw, header.columns)
        if raw.has_bad_quotes:
            faults.append(Message('%(row)s: a quote (") is not closed, or text follows its closing.', row=raw.place))
        elif row.of_the_army and not row.cells:
            continue
        elif row.heading:
            heading = row.heading
            notes.append(Message("%(row)s was taken for the category of the units below it.", row=row.place))
        elif row.is_total():
            notes.append(Message("%(row)s was taken for a total, and skipped.", row=raw.place))
        elif any(raw.cells[len(table.header.cells) :]):
            faults.append(_too_many_cells(raw))
        else:
            if not table.has_races:
                row.cells["race"] = given.race
            if heading:
                row.cells.setdefault("category", heading)
            if design := read_unit(row, catalogue, settings.lift_caps):
                units.append(design)
            faults += row.faults
            notes += row.notes

        if len(units) > MAX_UNITS:
            raise BadFile(_too_many_units(raw), *faults)
        if len(faults) > MAX_FAULTS:
            break

    if faults:
        raise BadFile(*faults)
    if not units:
        notes.append(Message("There are no units under the header."))
    army = ArmyDesign.model_validate({**dict(settings), "units": units, "inventions": inventions})
    return unchecked(army), list(dict.fromkeys(notes))[:MAX_NOTES]


def _too_many_cells(raw: RawRow) -> Message:
    return Message("%(row)s has more cells than the header. Put quotes around a cell that holds commas.", row=raw.place)


def _too_many_units(raw: RawRow) -> Message:
    return plural(
        "%(row)s: an army holds at most %(count)s unit.",
        "%(row)s: an army holds at most %(count)s units.",
        MAX_UNITS,
        row=raw.place,
    )


def race_names(revision: str | None) -> list[str]:
    """For a sheet that has no column for them."""
    return [race.name for race in catalogue_at(revision).races.values() if not race.retired]
