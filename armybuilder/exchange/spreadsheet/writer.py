import csv
import io

from armybuilder.exchange.spreadsheet.cells import guarded, write_extras
from armybuilder.exchange.spreadsheet.columns import COLUMNS
from armybuilder.games.legions.army_file import named
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import ArmyDesign
from rules.engine.legions.limits import SHARES
from rules.engine.legions.pricing import unit_price
from rules.engine.legions.stand import Stand, build_stand
from rules.engine.legions.stats import STATS
from rules.engine.messages import in_english


def write_spreadsheet(army: ArmyDesign, catalogue: Catalogue) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(spellings[0] for spellings in COLUMNS.values())
    for design in army.units:
        cells = _cells(build_stand(design, catalogue, army.lift_caps))
        writer.writerow(guarded(str(cells[column])) if column in cells else "-" for column in COLUMNS)
    return text.getvalue()


def _cells(stand: Stand) -> dict[str, object]:
    design, names = stand.design, named(stand.design, stand.catalogue)
    mage = names.get("mage", {})
    return {
        "name": in_english(stand.name),
        "race": stand.race.name,
        "stands": "C" if design.kind == "character" else design.stands,
        "copies": design.copies,
        "category": in_english(SHARES[design.category].label),
        **{key: STATS[key].show(value) for key, value in stand.line.items()},
        "mount": names.get("mount", ""),
        **{column: ", ".join(names.get(column, [])) for column in ("armour", "weapons", "traits", "items")},
        "points": unit_price(stand),
        "base_width": names.get("base_width", ""),
        "mage_level": mage.get("level", ""),
        "mana": mage.get("mana", ""),
        "realms": ", ".join(mage.get("realms", [])),
        "scrolls": ", ".join(f"{scroll['realm']} {scroll['level']}" for scroll in names.get("scrolls", [])),
        "extras": write_extras(design.extras),
        "notes": design.notes,
    }
