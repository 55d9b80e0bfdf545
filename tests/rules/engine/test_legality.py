"""The edges of each rule. The plain breach of each is in cases/units.json."""

import pytest

from tests.helpers import card, codes

HERO = {"kind": "character"}


def mage(level=2, mana=8, realms=("Earth", "Fire"), **unit):
    return {**HERO, "mage": {"level": level, "mana": mana, "realms": realms}, **unit}


@pytest.mark.parametrize(
    ("unit", "expected"),
    [
        ({"stats": {"might": 12}}, []),
        ({"stats": {"might": 13, "move": 13}}, ["stat-cap"]),
        ({"stats": {"might": 13}, "lift_caps": True}, []),
        ({"stats": {"missile_attacks": 4}}, []),
        ({"stats": {"missile_attacks": 4}, "weapons": ["Bow"]}, ["stat-cap"]),
        ({"category": "heroes"}, ["category"]),
        ({"kind": "single", "base_width": 40}, []),
        ({"base_width": 20}, []),
        ({"armour": ["Light Armour", "Heavy Armour"]}, ["armour-slot"]),
        ({"mount": "Horse", "armour": ["Light Barding", "Heavy Barding"]}, ["armour-slot"]),
        ({**HERO, "armour": ["Shield"], "items": ["Patriot Shield"]}, ["armour-slot"]),
        ({"weapons": ["Dual Weapons", "Great Weapon"]}, ["hands"]),
        ({**HERO, "weapons": ["Great Weapon"], "items": ["Headsman's Axe"]}, []),
        ({**HERO, "items": ["Patriot Shield", "Headsman's Axe"]}, ["hands"]),
        (mage(weapons=["Dual Weapons"]), []),
        (mage(weapons=["Dual Weapons"], items=["Staff of Life"]), ["hands"]),
        ({"weapons": ["Pike"], "traits": ["Phalanx"]}, []),
        ({"weapons": ["Fiery Breath"], "traits": ["Light Troops"]}, []),
        ({"traits": ["War Machine", "Light Troops"]}, ["war-machine-light"]),
        (mage(mana=24), []),
        (mage(level=5, mana=56, items=["Staff of Magus"]), []),
        (mage(level=5, mana=57, items=["Staff of Magus"]), ["mana-cap"]),
        (mage(realms=[]), ["mage-realms"]),
        (mage(realms=["Earth", "Fire", "Water"]), ["mage-realms"]),
        (mage(weapons=["Bow"]), ["mage-equipment"]),
        (mage(mount="Horse", armour=["Light Barding"]), ["mage-equipment"]),
        (mage(items=["Mage Bane"]), ["mage-equipment"]),
        (mage(items=["Headsman's Axe"]), ["mage-equipment"]),
        (mage(items=["Caliburn", "Salamander Armour"]), []),
        (mage(armour=["Heavy Armour"], weapons=["Bow"], traits=["Warrior Mage"]), []),
        ({**HERO, "items": ["Banner of Valour"]}, ["item-bearer"]),
        ({"weapons": ["Organ Gun"], "items": ["Banner of Valour"]}, ["item-bearer"]),
        ({"kind": "single", "items": ["Potion of Might"]}, ["item-bearer"]),
        ({**HERO, "items": ["Staff of Life"]}, ["item-bearer"]),
        ({**HERO, "scrolls": [{"realm": "Air", "level": 1}]}, ["item-bearer"]),
        ({"items": ["Goblin War Drums"]}, []),
        (mage(items=["Staff of Life", "Flame Lance"]), ["item-count"]),
    ],
)
def test_problems(unit, expected):
    assert codes(card(**unit).problems) == expected


@pytest.mark.parametrize(
    ("unit", "expected"),
    [
        ({"race": "Giant", "armour": ["Heavy Armour"]}, ["bonus-capped"]),
        ({"race": "Giant", "armour": ["Medium Armour"]}, []),
        ({"kind": "single", "traits": ["Fanatic"]}, ["fanatic-one-stand"]),
        ({"traits": ["Fanatic", "Feigned Flight", "Steadfast", "Stubborn", "Flying"]}, []),
        ({"kind": "single", "weapons": ["Pike"], "traits": ["Phalanx"]}, ["phalanx-no-support"]),
        ({"weapons": ["Pike"], "traits": ["Phalanx", "Light Troops"], "stats": {"wounds": 2}}, ["phalanx-no-support"]),
        ({**HERO, "traits": ["Feigned Flight"]}, ["feigned-flight-idle"]),
        ({"traits": ["Feigned Flight", "Light Troops"], "stats": {"attacks": 2}}, ["feigned-flight-idle"]),
        ({"traits": ["Light Troops"]}, ["light-troops-full-line"]),
        ({**HERO, "base_width": 19}, ["character-base"]),
        ({**HERO, "base_width": 20}, []),
        ({**HERO, "base_width": 60}, []),
        ({**HERO, "base_width": 61}, ["character-base"]),
        ({"weapons": ["Spear"], "traits": ["Steadfast"]}, ["steadfast-idle"]),
        ({"traits": ["Stubborn", "Undead"]}, ["stubborn-idle"]),
        ({"weapons": ["Lance"]}, ["lance-on-foot"]),
        ({"weapons": ["Lance"], "mount": "Horse"}, []),
        (mage(realms=["Fire"]), ["mage-one-realm"]),
        (mage(mana=0), ["mage-no-mana"]),
        ({**HERO, "items": ["Sharpshooter's Bow"]}, ["nothing-to-shoot"]),
        ({**HERO, "items": ["Sharpshooter's Bow"], "weapons": ["Bow"]}, []),
        ({"traits": ["Crew"]}, ["crew-no-machine"]),
        ({**HERO, "weapons": ["Organ Gun"], "traits": ["Crew"]}, ["machine-on-character"]),
        ({**HERO, "weapons": ["Fiery Breath"]}, []),
        ({"traits": ["Swarm"]}, ["swarm-free-traits"]),
        ({"traits": ["Flying"], "stats": {"move": 2}}, ["slow-flyer"]),
    ],
)
def test_advice(unit, expected):
    found = card(**unit)

    assert codes(found.advice) == expected
    assert found.problems == ()


def test_a_problem_names_what_is_wrong_and_the_way_out():
    (problem,) = card(armour=["Shield"], weapons=["Great Weapon"]).problems
    assert problem.message == (
        "Great Weapon and Shield need more than two hands (p. 32). Keep one of them, or add Many Arms."
    )
