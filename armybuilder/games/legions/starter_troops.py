"""The troops of the starter books as Muster ships them, against which a fair price is measured."""

from functools import cache

from armybuilder.games.legions.army_file import with_keys
from rules.engine import DATA
from rules.engine.files import parse_json
from rules.engine.legions.army import stands_of
from rules.engine.legions.catalogue import book
from rules.engine.legions.design import ListDesign
from rules.engine.legions.stand import Stand
from rules.engine.legions.value.yardstick import Yardstick, yardstick_from


def starter_troops() -> list[Stand]:
    troops = []
    for path in sorted(DATA.glob("lists/*.json")):
        document, _faults = with_keys(parse_json(path.read_bytes()), book())
        design = ListDesign.model_validate({"units": document["units"], "inventions": document["inventions"]})
        troops += stands_of(design, book())
    return troops


@cache
def starter_yardstick() -> Yardstick:
    """It depends on nothing that an admin can edit, so a process fits it once."""
    return yardstick_from(starter_troops())
