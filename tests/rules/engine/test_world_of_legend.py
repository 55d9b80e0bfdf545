import re

import pytest

from rules.engine.world_of_legend import RULES_WITH_A_VALUE, SPECIAL_RULES
from tests.helpers import codes, priced


def army(*units):
    return priced(*units, game="world-of-legend")


def card(**unit):
    return army(unit).cards[0]


def facts(**unit):
    return card(**unit).answer["facts"]


@pytest.mark.parametrize(
    ("unit", "strength"),
    [
        ({"models": 20}, 20),
        ({"troop_type": "Monstrous Infantry", "models": 9}, 27),
        ({"troop_type": "Behemoths", "models": 2, "wounds": 6}, 12),
    ],
)
def test_unit_strength(unit, strength):
    assert facts(**unit)["unit_strength"] == strength


@pytest.mark.parametrize(
    ("unit", "bonus"),
    [
        ({"models": 20, "frontage": 5}, 2),
        ({"models": 20, "frontage": 5, "special_rules": ["horde"]}, 3),
        ({"models": 14, "frontage": 5}, 1),
        ({"models": 20, "frontage": 4}, 0),
        ({"troop_type": "Monstrous Infantry", "models": 9, "frontage": 6}, 1),
        ({"troop_type": "Behemoths", "models": 2, "frontage": 1, "special_rules": ["Horde"]}, 0),
    ],
)
def test_rank_bonus(unit, bonus):
    assert facts(**unit)["rank_bonus"] == bonus


@pytest.mark.parametrize(
    ("unit", "value"),
    [
        ({}, 7),
        ({"armour": "Light armor", "shield": True, "barding": True}, 4),
        ({"armour": "Heavy armour", "shield": True, "weapons": ["Halberd"]}, 4),
        ({"armour": None, "special_rules": ["Armoured Hide (2)"]}, 5),
    ],
)
def test_armour_value(unit, value):
    assert facts(**unit)["armour_value"] == value


@pytest.mark.parametrize(("weapon", "value"), [("Hand weapon", 4), ("Halberd", 5)])
def test_a_shield_counts_in_combat_unless_the_weapon_takes_two_hands(weapon, value):
    assert facts(armour="Heavy armour", shield=True, weapons=[weapon])["armour_value_in_combat"] == value


@pytest.mark.parametrize("fact", ["armour_value", "armour_value_in_combat"])
def test_no_armour_is_better_than_2(fact):
    found = facts(armour="Full plate armour", shield=True, weapons=["Flail"], special_rules=["Armoured Hide (3)"])

    assert found[fact] == 2


def test_a_regiment_costs_its_models_points():
    assert card(models=20, points_per_model=7).points == 140


@pytest.mark.parametrize(("points", "problems"), [(2_000, []), (2_001, ["over-limit"])])
def test_the_limit_is_2000_points_unless_another_is_given(points, problems):
    assert codes(army({"models": 1, "points_per_model": points}).problems) == problems


@pytest.mark.parametrize(("troop_type", "problems"), [("Regular Infantry", ["weapon-troop-type"]), ("War Beasts", [])])
def test_a_lance_is_not_for_infantry(troop_type, problems):
    assert codes(card(troop_type=troop_type, weapons=["Lance"]).problems) == problems


@pytest.mark.parametrize(
    ("gear", "advice"),
    [({"shield": True}, ["wizard-armour"]), ({"armour": "Light armour"}, ["wizard-armour"]), ({"barding": True}, [])],
)
def test_a_wizard_is_warned_of_all_armour_but_barding(gear, advice):
    assert codes(card(troop_type="Light Cavalry", wizard=True, **gear).advice) == advice


@pytest.mark.parametrize(("rule", "advice"), [("Hatred", ["rule-value"]), ("Hatred (Elves)", []), ("Fear", [])])
def test_a_rule_that_takes_a_value_asks_for_it(rule, advice):
    assert codes(card(special_rules=[rule]).advice) == advice


def test_the_glossary_has_the_rules_of_the_regiment_and_of_its_weapons():
    glossary = card(weapons=["Lance"], special_rules=["Hatred (Elves)"]).glossary

    assert [term.label for term in glossary] == ["Armour Bane", "Hatred"]


def test_every_special_rule_is_held():
    assert len(SPECIAL_RULES) == 76


def test_the_rules_that_take_a_value_are_those_whose_reminders_speak_of_one():
    with_an_x = {name for name, reminder in SPECIAL_RULES.items() if re.search(r"\bX\b", str(reminder))}

    assert with_an_x == RULES_WITH_A_VALUE


def test_barding_on_infantry_is_queried():
    assert codes(card(barding=True).advice) == ["barding-on-foot"]
