"""Volleys in the page's script. A Human stand has 2 shots, which hit on 4+."""

import pytest

from rules.engine.legions.odds.dice import NEVER
from tests.browser.battle_engine.script import armies, casting

pytestmark = pytest.mark.browser

ARCHERS = {"weapons": ["Bow"]}
CANNON = {"kind": "single", "weapons": ["Light Cannon"]}


@pytest.fixture
def volley(script):
    def shoot(shooter, target=None, **shot):
        sides = armies([shooter], [target or {}])
        return script.ask(sides, "volley", shooter={"key": "0-0"}, target={"key": "1-0"}, **shot)

    return shoot


def test_stands_at_close_and_at_long_range_roll_apart(volley):
    groups = [volley(ARCHERS, stands=1), volley(ARCHERS, stands=3, is_long=True)]

    assert [group["dice"] for group in groups] == [2, 6]
    assert [group["toHit"] for group in groups] == [4, 5]


def test_each_modifier_of_a_shot_is_named(volley):
    shot = volley(ARCHERS, {"traits": ["Crew"]}, moved=True, cover="heavy")

    named = {modifier["name"]: modifier["amount"] for modifier in shot["named"]["toHit"]}
    assert named == {"Moved": -1, "Heavy cover": -2, "Crew": -1}


@pytest.mark.parametrize(("is_long", "hits"), [(False, "D6-1"), (True, "D3-1")])
def test_a_machine_rolls_the_hits_of_its_range(volley, is_long, hits):
    assert volley(CANNON, is_long=is_long)["hits"] == hits


def test_no_modifier_touches_a_machine(volley):
    assert volley(CANNON, cover="heavy")["named"]["toHit"] == []


@pytest.mark.parametrize(("weapon", "dice"), [("Light Cannon", 0), ("Handgun", 0), ("Fiery Breath", 1), ("Bow", 2)])
def test_what_can_fire_after_moving(volley, weapon, dice):
    assert volley({"kind": "single", "weapons": [weapon]}, moved=True, is_long=True)["dice"] == dice


def test_a_volley_has_the_shooters_poison_and_the_targets_regeneration(volley):
    shot = volley({**ARCHERS, "traits": ["Poisoned Attacks 5+"]}, {"traits": ["Regeneration 3+"]})

    assert shot["poison"] == 5
    assert shot["regeneration"] == 3


def test_a_volley_has_neither_the_targets_poison_nor_the_shooters_regeneration(volley):
    shot = volley({**ARCHERS, "traits": ["Regeneration 3+"]}, {"traits": ["Poisoned Attacks 5+"]})

    assert shot["poison"] == shot["regeneration"] == NEVER


@pytest.mark.parametrize(
    ("spell", "figure", "value"),
    [("fire-2", "poison", 6), ("life-4", "dice", 12), ("air-4", "dice", 0), ("water-1", "toWound", 5)],
    ids=["Flaming Arrows", "Vigour", "Tornado", "Rot & Rust"],
)
def test_a_spell_on_the_shooter_counts(volley, spell, figure, value):
    assert volley(ARCHERS, taps=[casting(spell, "0-0")])[figure] == value


def test_the_enemys_gale_hinders_both_sides(volley):
    assert volley(ARCHERS, taps=[casting("air-5", side=1, lasts="aura")])["toHit"] == 6


def test_penalties_from_spells_on_the_shooter_and_on_its_target_do_not_add_up(volley):
    assert volley(ARCHERS, taps=[casting("darkness-4", "0-0"), casting("light-3", "1-0")])["toHit"] == 5
