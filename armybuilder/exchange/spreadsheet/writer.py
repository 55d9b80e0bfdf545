"""An army as a spreadsheet, which reader.py can read again."""

import csv
import io
from collections.abc import Iterable, Mapping
from itertools import zip_longest

from armybuilder.armies.loading import load_as
from armybuilder.exchange.spreadsheet.cells import guarded, write_extras
from armybuilder.exchange.spreadsheet.columns import COLUMNS, header_of
from armybuilder.exchange.spreadsheet.inventions import write_inventions
from armybuilder.exchange.spreadsheet.settings import LIFTED, NO_LIMIT
from armybuilder.games.army_file import unchecked
from armybuilder.games.legions.army_file import names_of
from armybuilder.games.legions.game import LEGIONS
from armybuilder.models import Army
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import ArmyDesign, Mage, Scroll
from rules.engine.legions.homebrew.writing import for_file
from rules.engine.legions.limits import SHARES
from rules.engine.legions.names import name_of
from rules.engine.legions.pricing import unit_price
from rules.engine.legions.stand import Stand, build_stand
from rules.engine.legions.stats import MISSILE_STATS, STATS
from rules.engine.messages import in_english

NO_STAT = "-"  # the missile stats of a unit that does not shoot
SELDOM_USED = ("hates", "army_inventions")  # columns that are left out when they are empty
NO_CELLS: Mapping[str, str | int] = {}


def spreadsheet_of(army: Army, delimiter: str = ",") -> str:
    loaded = load_as(LEGIONS, army)
    return write_spreadsheet(loaded.design, loaded.catalogue, delimiter)


def write_spreadsheet(army: ArmyDesign, catalogue: Catalogue, delimiter: str = ",") -> str:
    written = for_file(unchecked(army), catalogue, in_cells=True)
    units = [_cells(build_stand(design, written.catalogue, army.caps_are_lifted)) for design in army.units] or [{}]
    inventions = [{"army_inventions": cell} for cell in write_inventions(written.homebrew)]
    rows = [{**unit, **invention} for unit, invention in zip_longest(units, inventions, fillvalue=NO_CELLS)]
    rows[0] |= _army_cells(army)

    text = io.StringIO()
    columns = [column for column in COLUMNS if column not in SELDOM_USED or any(row.get(column) for row in rows)]
    writer = csv.DictWriter(text, fieldnames=columns, extrasaction="ignore", delimiter=delimiter)
    writer.writerow({column: header_of(column) for column in columns})
    for cells in rows:
        no_shooting = dict.fromkeys(MISSILE_STATS, NO_STAT) if "race" in cells else {}
        writer.writerow(no_shooting | {column: guarded(str(cell)) for column, cell in cells.items()})
    return text.getvalue()


def _army_cells(army: ArmyDesign) -> dict[str, str | int]:
    """A sheet holds no rule pack, so it has the limit and the caps that are in force, and is priced the same."""
    return {
        "army_name": army.name,
        "army_notes": army.notes,
        "army_limit": NO_LIMIT if army.limit_in_force is None else army.limit_in_force,
        "army_caps": LIFTED if army.caps_are_lifted else "Kept",
    }


def _cells(stand: Stand) -> dict[str, str | int]:
    design = stand.design
    catalogue = stand.catalogue
    return {
        "name": in_english(stand.name),
        "race": stand.race.name,
        "stands": "C" if design.kind == "character" else design.stands,
        "copies": design.copies,
        "category": in_english(SHARES[design.category].label),
        **{key: STATS[key].show(value) for key, value in stand.line.items()},
        "mount": stand.mount.name if stand.mount else "",
        "armour": _list_cell(catalogue, "armour", design.armour),
        "weapons": _list_cell(catalogue, "weapons", design.weapons),
        "traits": _list_cell(catalogue, "grades", design.traits),
        "points": unit_price(stand),
        "base_width": "" if design.base_width is None else design.base_width,
        **_mage_cells(design.mage, catalogue),
        "items": _list_cell(catalogue, "items", design.items),
        "scrolls": ", ".join(_scroll(scroll, catalogue) for scroll in design.scrolls),
        "extras": write_extras(design.extras),
        "notes": design.notes,
        "hates": design.hates,
    }


def _list_cell(catalogue: Catalogue, group: str, keys: Iterable[str]) -> str:
    return ", ".join(names_of(catalogue, group, keys))


def _mage_cells(mage: Mage | None, catalogue: Catalogue) -> dict[str, str | int]:
    if mage is None:
        return {"mage_level": "", "mana": "", "realms": ""}
    return {"mage_level": mage.level, "mana": mage.mana, "realms": _list_cell(catalogue, "realms", mage.realms)}


def _scroll(scroll: Scroll, catalogue: Catalogue) -> str:
    return f"{name_of(catalogue, 'realms', scroll.realm)} {scroll.level}"
