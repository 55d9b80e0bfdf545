import pytest

from armybuilder.games.army_file import read_army_file
from armybuilder.games.registry import LEGIONS
from rules.engine import DATA
from rules.engine.legions.catalogue import book
from rules.engine.legions.design import ArmyDesign
from rules.engine.legions.finishing import Blocked
from rules.engine.legions.mending import mend, needs_mending
from tests.helpers import RUNECALLER, TUSKERS, WARRIOR_TYPE, WARRIORS, enlisted, read

SAMPLE = read_army_file((DATA / "samples/dwarf-holds.json").read_bytes(), None)
PLAIN_MAGE = {**RUNECALLER, "items": [], "scrolls": []}
SMALL_ARMIES = [
    (read({"race": "Human", "copies": 4}, points_limit=2000), "drop a copy"),
    (read({"race": "Human", "copies": 5}, points_limit=1700), "drop 2 copies"),
    (read({"race": "Human", "stands": 6}, points_limit=600), "4 stands, not 6"),
    (read({"race": "Human", "copies": 2}, PLAIN_MAGE, points_limit=1460), "2 less mana"),
    (read(WARRIORS, points_limit=770), "drop Steadfast"),
]


def roster(army):
    return LEGIONS.price(army, book())


def mends(army):
    return mend(army, roster(army), book())


def words(cuts):
    return [str(cut.words) for cut in cuts]


def roster_after(army, cuts):
    units = list(army.units)
    for cut in cuts:
        units[cut.place] = cut.applied_to(units[cut.place])
    return roster(army.changed(units=[unit for unit in units if unit]))


def with_common_units_made_uncommon(army):
    units = list(army.units)
    units[2:4] = [unit.changed(category="uncommon") for unit in units[2:4]]
    return army.changed(units=units)


@pytest.mark.parametrize(
    ("units", "limit", "is_needed"),
    [
        pytest.param([WARRIORS], 800, False, id="on the limit"),
        pytest.param([WARRIORS], 799, True, id="over the limit"),
        pytest.param([TUSKERS], 6000, False, id="short of Common, with room for it"),
        pytest.param([WARRIORS, {**WARRIORS, "category": "rare"}], 3000, True, id="over a maximum"),
    ],
)
def test_an_army_needs_mending_if_no_addition_can_make_it_legal(units, limit, is_needed):
    army = read(*units, points_limit=limit)

    assert needs_mending(army, roster(army)) == is_needed


@pytest.mark.parametrize(("army", "smallest"), SMALL_ARMIES)
def test_the_smallest_change_comes_first(army, smallest):
    assert words(mends(army)[0]) == [smallest]


@pytest.mark.parametrize("army", [army for army, _smallest in SMALL_ARMIES])
def test_every_mend_of_a_small_army_is_legal(army):
    assert all(roster_after(army, cuts).legal for cuts in mends(army))


@pytest.mark.parametrize("limit", [5990, 5500, 4000, 2500])
def test_every_mend_of_a_whole_army_is_legal(limit):
    army = SAMPLE.changed(points_limit=limit)

    assert all(roster_after(army, cuts).legal for cuts in mends(army))


def test_every_mend_of_an_army_with_no_limit_is_legal():
    army = SAMPLE.changed(points_limit=None, units=[*SAMPLE.units, SAMPLE.units[0].changed(copies=9)])

    assert all(roster_after(army, cuts).legal for cuts in mends(army))


def test_another_amount_of_mana_is_no_alternative():
    army = read({"race": "Human", "copies": 2}, PLAIN_MAGE, points_limit=1460)

    of_mana_alone = [cuts for cuts in mends(army) if [change.kind for change in cuts[0].changes] == ["mana"]]

    assert len(of_mana_alone) == 1


def test_a_unit_from_a_list_gives_up_only_its_upgrades():
    (unit,) = enlisted(WARRIOR_TYPE)
    army = ArmyDesign(points_limit=860, units=[unit.changed(armour=["heavy-armour", "shield"])])

    (cuts,) = mends(army)

    assert words(cuts) == ["drop Heavy Armour"]
    assert cuts[0].applied_to(army.units[0]).armour == ("shield", "medium-armour")


def test_putting_units_back_in_their_lists_categories_comes_first():
    army = with_common_units_made_uncommon(SAMPLE)

    first = mends(army)[0]

    assert words(first) == ["back to Common, as in its book", "back to Common, as in its book"]
    assert roster_after(army, first) == roster(SAMPLE)


def test_units_are_not_put_back_if_that_is_not_enough():
    army = with_common_units_made_uncommon(SAMPLE).changed(points_limit=5500)

    assert all(cut.points for cuts in mends(army) for cut in cuts)


@pytest.mark.parametrize(
    ("unit", "limit", "reason"),
    [
        (WARRIORS, 10, "no part of this army makes a legal one of 10"),
        (TUSKERS, None, "no cut leaves 25% of the army Common"),
        ({**WARRIORS, "copies": 99}, 10, "cuts at most 50,000 points at a time, and this army has 79,190 too many"),
    ],
)
def test_it_says_what_blocks_it(unit, limit, reason):
    with pytest.raises(Blocked, match=reason):
        mends(read(unit, points_limit=limit))
