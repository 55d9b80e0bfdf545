"""What the planner's tests start from."""

from functools import cache

import pytest

from armybuilder.games.army_file import read_army_file
from rules.engine import DATA
from rules.engine.figures import Owned, troop_type_of
from rules.engine.legions.design import ArmyDesign
from tests.helpers import RUNECALLER, WARRIORS
from tests.planning import (
    STARTERS,
    outcomes,
)

SAMPLE = read_army_file((DATA / "samples/dwarf-holds.json").read_bytes(), None)
PLAIN_MAGE = {**RUNECALLER, "items": [], "scrolls": []}
FOUR_WARRIORS = {**WARRIORS, "sizes": [4]}  # 800 points
each_starter_book = pytest.mark.parametrize("key", STARTERS)


@cache
def armies_from(key):
    return outcomes(ArmyDesign(), STARTERS[key])


def owning(units, figures):
    return {troop_type_of(unit): Owned(figures, painted=0, per_stand=4) for unit in units}


def named(units, *names):
    by_name = {unit.name: unit for unit in units}
    return [by_name[name] for name in names]
