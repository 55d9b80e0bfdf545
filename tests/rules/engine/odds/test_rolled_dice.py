"""The exact odds agree with thousands of fights that dice_rolling.py plays out."""

from random import Random
from statistics import fmean, pstdev

import pytest

from rules.engine.legions.odds.dice import at_least
from rules.engine.legions.odds.fight import fight_of, win_chance
from rules.engine.legions.odds.melee import Melee, strike
from rules.engine.legions.odds.rounds import outcomes
from rules.engine.legions.odds.shooting import Volley, shoot
from tests.helpers import TUSKERS
from tests.rules.engine.odds import dice_rolling
from tests.rules.engine.odds.dice_rolling import Table, Unit
from tests.rules.engine.odds.units import fighter, hero, with_traits

TRIALS = 3000

PIKES = {"stands": 6, "weapons": ["Pike"], "traits": ["Phalanx", "Fanatic"], "stats": {"leadership": 11}}
POISONERS = {"weapons": ["Dual Weapons"], "traits": ["Poisoned Attacks 4+"], "items": ["Banner of Despair"]}

# Each side is given twice: for the engine, and for rolling.
FIGHTS = {
    "a charge at stubborn troops": (
        (fighter(), Unit()),
        (fighter({"stands": 6, "traits": ["Stubborn"]}), Unit(stands=6, stubborn=True)),
        Table(charge=True),
    ),
    "cavalry against trolls uphill": (
        (fighter(TUSKERS), Unit(skill=6, attacks=4, might=6, protection=9, leadership=8, lance=1, shock=2, trample=1)),
        (
            fighter({"race": "Troll", "traits": ["Regeneration 4+", "Unbreakable"]}),
            Unit(attacks=4, might=8, protection=9, regenerates_on=4, unbreakable=True),
        ),
        Table(charge=True, position="uphill"),
    ),
    "poison against a phalanx": (
        (fighter(POISONERS), Unit(extra_attacks=1, poisons_on=4, break_dice=3)),
        (
            fighter(PIKES, column=True),
            Unit(stands=6, leadership=11, column=True, phalanx=True, braced=True, fanatic=True),
        ),
        Table(charge=True),
    ),
    "a hero in the flank of a wounded column": (
        (
            fighter(hero(items=["Caliburn"], stats={"protection": 7})),
            Unit(stands=1, protection=7, to_hit=1, to_wound=1),
        ),
        (
            fighter(with_traits("Undead"), column=True, wounds_taken=7),
            Unit(column=True, wounds_taken=7, unbreakable=True),
        ),
        Table(facing="flank"),
    ),
    "the dead, from the rear and over an obstacle": (
        (fighter(with_traits("Undead")), Unit(unbreakable=True)),
        (fighter(with_traits("Undead")), Unit(unbreakable=True)),
        Table(charge=True, position="obstacle", facing="rear"),
    ),
}


def near_the_mean_of(samples):
    """Within four standard errors."""
    return pytest.approx(fmean(samples), abs=4 * pstdev(samples) / TRIALS**0.5 + 0.002)


@pytest.fixture(scope="module", params=FIGHTS.values(), ids=FIGHTS)
def fought(request):
    """A melee, and for each trial what became of the attacker and of the defender."""
    (attacker, rolled_attacker), (defender, rolled_defender), table = request.param
    melee = Melee(attacker, defender, charge=table.charge, facing=table.facing, position=table.position)
    dice = Random(1)
    return melee, [dice_rolling.fight(dice, rolled_attacker, rolled_defender, table) for _ in range(TRIALS)]


each_side = pytest.mark.parametrize("side", [0, 1], ids=["attacker", "defender"])


@each_side
def test_the_wounds_dealt(fought, side):
    melee, trials = fought
    striker = (melee.attacker, melee.defender)[side]

    assert strike(melee, striker).mean_wounds == near_the_mean_of([trial[side].dealt for trial in trials])


@each_side
def test_who_wins_the_round(fought, side):
    melee, trials = fought

    assert outcomes(melee)[side].wins == near_the_mean_of([trial[side].won_first_round for trial in trials])


@each_side
def test_who_is_removed(fought, side):
    melee, trials = fought

    assert outcomes(melee)[side].removed == near_the_mean_of([trial[side].removed_at_once for trial in trials])


@each_side
def test_who_wins_in_the_end(fought, side):
    melee, trials = fought
    fight = fight_of(melee)

    exact = win_chance((fight, fight.mirrored)[side])

    assert exact == near_the_mean_of([trial[side].won_in_the_end for trial in trials])


def test_a_poisoned_machine_against_regeneration():
    guns = fighter({"weapons": ["Organ Gun"], "traits": ["Poisoned Attacks 5+"]})
    target = fighter(with_traits("Regeneration 5+"))
    dice = Random(1)
    hits = [sum(dice.randint(1, 6) - 1 for _ in range(8)) for _ in range(TRIALS)]
    rolled = [
        dice_rolling.wounds_of(dice, count, Unit(might=5, poisons_on=5), Unit(regenerates_on=5)) for count in hits
    ]

    attack = shoot(Volley(guns, target, guns.stand.machines[0], range=10, cover="heavy"))

    assert attack.mean_wounds == near_the_mean_of(rolled)
    assert at_least(attack.wounds, 16) == near_the_mean_of([wounds >= 16 for wounds in rolled])
    assert target.unsteady_chance(attack.wounds) == near_the_mean_of([8 <= wounds < 16 for wounds in rolled])
