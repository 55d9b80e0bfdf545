"""Corrections and rulings that change the dice."""

import pytest

from rules.engine.legions.odds.fight import fight_of
from rules.engine.legions.odds.melee import Melee, strike
from rules.engine.legions.odds.rounds import break_chance, break_test, outcomes
from rules.engine.legions.odds.shooting import shoot
from tests.rules.engine.odds.test_melee import melee
from tests.rules.engine.odds.test_shooting import volley
from tests.rules.engine.odds.units import fighter, hero, with_traits

SPEARS = {"weapons": ["Spear"]}


def break_test_of(loser):
    return break_test(Melee(fighter(), loser), loser)


def scores(attack):
    return [roll.needed for roll in attack.rolls]


def test_in_melee_the_default_magic_weapon_is_no_bow():
    fight = melee(hero(items=["Sharpshooter's Bow", "Caliburn"]))

    assert scores(strike(fight, fight.attacker)) == [3, 3]


def test_in_shooting_the_default_magic_weapon_is_the_bow():
    archer = hero(items=["Caliburn", "Sharpshooter's Bow"], weapons=["Bow"])

    assert scores(shoot(volley(archer)))[0] == 2


@pytest.mark.parametrize(("lost_by", "holds_in_36"), [(1, 30), (5, 21)])
def test_a_stubborn_unit_takes_its_own_test_or_its_leaders(lost_by, holds_in_36):
    test = break_test_of(fighter(with_traits("Stubborn"), leader=10))

    assert break_chance(test, lost_by) == pytest.approx(1 - holds_in_36 / 36)


def test_horde_stops_at_12():
    assert break_test_of(fighter(with_traits("Horde"), horde=6)).leadership == 12


@pytest.mark.parametrize(("facing", "to_hit"), [("front", [3, 3]), ("flank", [2, 4])])
def test_a_counter_charge_is_to_the_front_and_nobody_holds(facing, to_hit):
    fight = melee(SPEARS, SPEARS, charge=True, counter_charge=True, facing=facing)

    assert [scores(strike(fight, side))[0] for side in (fight.attacker, fight.defender)] == to_hit


def test_a_unit_that_is_removed_is_not_left_unsteady():
    already_unsteady = fighter(wounds_taken=10)

    _attacker, defender = outcomes(melee(None, already_unsteady, charge=True))

    assert defender.unsteady == pytest.approx(1 - defender.removed)


def test_a_pair_is_remembered_whoever_charges():
    assert fight_of(melee(SPEARS, charge=True)).later is fight_of(melee(SPEARS)).later
