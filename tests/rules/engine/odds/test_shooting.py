import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine.legions.catalogue import book
from rules.engine.legions.odds.fighter import Fighter
from rules.engine.legions.odds.shooting import Volley, shoot, shooting_weapons
from rules.engine.legions.stand import build_stand
from tests.rules.engine.odds.units import fighter, hero, mean_wounds, with_traits
from tests.strategies import designs

BOWS = {"weapons": ["Bow"]}


def volley(shooter, target=None, inches=1, **situation):
    shooters = fighter(shooter)
    return Volley(shooters, fighter(target), shooting_weapons(shooters.stand)[0], inches, **situation)


# The dice, and the scores to hit and to wound.
VOLLEYS = {
    "close range": (volley(BOWS, inches=12), 8, 4, 4),
    "long range after moving": (volley(BOWS, inches=12.5, moved=True), 8, 6, 4),
    "out of range": (volley(BOWS, inches=24.5), 0, 7, 7),
    "at a crew": (volley(BOWS, with_traits("Crew")), 8, 5, 4),
    "at a medium character": (volley(BOWS, hero(base_width=50)), 8, 5, 4),
    "at a magic shield": (volley(BOWS, hero(base_width=60, items=["Patriot Shield"])), 8, 6, 5),
    "a magic bow, into cover": (volley(hero(**BOWS, items=["Sharpshooter's Bow"]), cover="light"), 2, 3, 4),
    "move or fire": (volley({"weapons": ["Handgun"]}, moved=True), 0, 7, 7),
    "too close": (volley({"weapons": ["Rockets"]}, inches=9), 0, 7, 7),
}


@pytest.mark.parametrize(("situation", "dice", "to_hit", "to_wound"), VOLLEYS.values(), ids=VOLLEYS)
def test_the_shooters_dice_and_scores(situation, dice, to_hit, to_wound):
    attack = shoot(situation)

    assert attack.dice == dice
    assert attack.mean_wounds == pytest.approx(mean_wounds(dice, to_hit, to_wound))


def test_horde_has_no_bearing_on_shooting():
    assert volley(BOWS, with_traits("Horde")).not_modelled() == []


@given(designs(), designs(), st.integers(0, 40))
def test_the_wounds_sum_to_one(shooter, target, inches):
    with_a_bow = shooter.changed(weapons=list(dict.fromkeys([*shooter.weapons, "bow"])))
    shooters = build_stand(with_a_bow, book())
    targets = build_stand(target, book())

    attack = shoot(Volley(Fighter(shooters), Fighter(targets), shooting_weapons(shooters)[0], inches))

    assert sum(attack.wounds) == pytest.approx(1)
