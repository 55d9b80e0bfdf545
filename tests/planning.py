"""For the planner's tests."""

from random import Random

from armybuilder.games.army_file import read_army_file
from armybuilder.games.registry import LEGIONS
from rules.engine import DATA
from rules.engine.books import Provenance
from rules.engine.legions.catalogue import book
from rules.engine.legions.design import ArmyDesign
from rules.engine.legions.planner.brief import Blocked, Brief
from rules.engine.legions.planner.planning import propose
from tests.helpers import read, units_of

JUST_OVER = (
    "Star Reader",
    "Hunt Captain",
    "Court Spears",
    "Fern Scouts",
    "Blade Dancers",
    "Dusk Riders",
    "Dusk Riders",
    "Moonlance Knights",
    "Thorn Thrower",
    "Oak Sentinel",
)


def published(army_book, key):
    """A unit of each troop type, with the keys that the site would give."""
    keyed = [troop.changed(key=f"troop-{place}") for place, troop in enumerate(army_book.units)]
    return units_of(army_book.changed(units=keyed), Provenance(list=key, book=key, edition=1, checked=True))


def recruits(*troop_types):
    return published(read(*troop_types, type="list"), "holds")


STARTERS = {
    path.stem: published(read_army_file(path.read_bytes(), None), path.stem)
    for path in sorted(DATA.glob("lists/*.json"))
    if '"homebrew"' not in path.read_text(encoding="utf-8")  # tests/books finishes from the one that has inventions
}
ELVES = STARTERS["elven-courts"]


def elves_just_over():
    by_name = {unit.name: unit for unit in ELVES}
    return ArmyDesign(units=[by_name[name] for name in JUST_OVER])


def just_over(seed):
    dice = Random(seed)
    units = STARTERS[dice.choice(sorted(STARTERS))]
    army = ArmyDesign()
    while roster(army).total <= 6000:
        army = army.changed(units=[*army.units, dice.choice(units)])
    return army, units


def roster(army):
    return LEGIONS.price(army, book())


def outcomes(army, units=(), **wishes):
    return propose(Brief(army, book(), units, **wishes), roster(army)).outcomes


def unless_blocked(army, units=(), **wishes):
    try:
        return outcomes(army, units, **wishes)
    except Blocked:
        return []


def rosters(army, found):
    """Priced afresh, and not taken from the planner."""
    return [roster(army.changed(units=outcome.units)) for outcome in found]


def words(outcome):
    return [str(edit.words) for edit in outcome.edits]
