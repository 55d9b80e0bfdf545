"""Small cases, in which every army can be tried."""

from functools import cache
from itertools import combinations, combinations_with_replacement, product
from random import Random

import pytest

from rules.engine.legions.catalogue import book
from rules.engine.legions.design import ArmyDesign
from rules.engine.legions.limits import SHARES, Limits, army_problems
from rules.engine.legions.upgrades import Menu
from tests.planning import recruits, roster, rosters, unless_blocked

COPIES = 2
SEEDS = range(30)


def small_case(seed):
    """An army that is not legal, and three troop types."""
    dice = Random(seed)
    offers = [{"armour": ["Shield"]}, {"traits": ["Fearless"], "weapons": ["Spear"]}, {}]
    units = recruits(
        *(
            {
                "name": str(place),
                "race": dice.choice(["Goblin", "Orc", "Elf"]),
                "category": category,
                "sizes": dice.choice([[4], [4, 6]]),
                "upgrades": dice.choice(offers),
            }
            for place, category in enumerate(["common", *dice.choices(["common", "uncommon", "rare"], k=2)])
        )
    )
    army = ArmyDesign(points_limit=dice.randint(400, 7000), units=units if seed % 2 else [])
    return army.changed(units=[]) if roster(army).legal else army, units


def every_price(unit):
    menu = Menu(unit.from_list.troop_type, book())
    for size, stands in product(range(len(menu.offers()) + 1), menu.troop.allowed_stands):
        for mix in combinations(menu.offers(), size):
            design = unit.changed(stands=stands)
            for upgrade in mix:
                design = menu.take(design, upgrade)
            yield roster(ArmyDesign(units=[design])).total


@cache
def best_total(seed):
    """None if no army is legal."""
    army, units = small_case(seed)
    sums = [set(map(sum, combinations_with_replacement([0, *every_price(unit)], COPIES))) for unit in units]
    limits = Limits.of(army)
    best = 0
    for choice in product(*sums):
        if best < sum(choice) <= army.points_limit:
            spent = dict.fromkeys(SHARES, 0)
            for unit, points in zip(units, choice, strict=True):
                spent[unit.category] += points
            if not army_problems(spent, limits):
                best = sum(choice)
    return best or None


@cache
def proposed(seed):
    army, units = small_case(seed)
    return rosters(army, unless_blocked(army, units, copies=COPIES))


def test_it_is_blocked_just_when_no_army_is_legal():
    impossible = [seed for seed in SEEDS if best_total(seed) is None]

    assert [seed for seed in SEEDS if not proposed(seed)] == impossible
    assert 0 < len(impossible) < len(SEEDS) / 2


@pytest.mark.parametrize("seed", SEEDS)
def test_every_proposal_is_legal_and_within_a_hundredth_of_the_limit_of_the_best(seed):
    for after in proposed(seed):
        assert after.legal
        assert 0 <= best_total(seed) - after.total <= after.limit // 100
