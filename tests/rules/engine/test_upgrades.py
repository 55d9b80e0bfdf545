from functools import reduce
from itertools import permutations

import pytest

from armybuilder.games.registry import LEGIONS
from rules.engine.legions.catalogue import book
from rules.engine.legions.design import ArmyDesign
from rules.engine.legions.upgrades import Menu, Upgrade
from rules.engine.roster import Term
from tests.helpers import MAGE_TYPE, WARRIOR_TYPE, codes, enlisted, in_words, priced, read

WARRIORS, SEER = enlisted(WARRIOR_TYPE, MAGE_TYPE)


def menu_of(unit):
    return Menu(unit.from_list.troop_type, book())


def roster(*units):
    return in_words(LEGIONS.price(ArmyDesign(units=units), book()))


def test_a_list_prices_each_upgrade_for_the_stand_less_what_it_replaces():
    warriors, seer = priced(WARRIOR_TYPE, MAGE_TYPE, type="list").cards
    assert warriors.subtitle == "Dwarf, 4 or 6 stands"
    assert warriors.details[-1].text == (
        "Heavy Armour (for Medium Armour) +17, Great Weapon (for Shield) −5, Banner of Command +30 a unit, +1 Wd +14"
    )
    assert seer.details[-1].text == "Horse +32, Realm of Light (for Life) free, Level 2 free, Mana +10 each"


def test_an_author_is_told_of_an_upgrade_that_is_not_legal():
    (card,) = priced({"race": "Elf", "upgrades": {"traits": ["Phalanx"]}}, type="list").cards
    assert codes(card.advice) == ["upgrade-not-legal"]


each_offer = pytest.mark.parametrize(
    ("unit", "upgrade"), [(unit, upgrade) for unit in (WARRIORS, SEER) for upgrade in menu_of(unit).offers()]
)


@each_offer
def test_a_unit_has_the_upgrade_that_it_took(unit, upgrade):
    menu = menu_of(unit)

    assert menu.has(menu.take(unit, upgrade), upgrade)


@each_offer
def test_taking_an_upgrade_departs_from_nothing(unit, upgrade):
    upgraded = menu_of(unit).take(unit, upgrade)

    assert roster(upgraded).cards[0].departures == ()


@each_offer
def test_dropping_an_upgrade_restores_the_unit(unit, upgrade):
    menu = menu_of(unit)

    restored = menu.drop(menu.take(unit, upgrade), upgrade)

    assert roster(restored) == roster(unit)


def test_no_run_of_upgrades_departs_from_the_list():
    offers = {"items": ["Headsman's Axe", "Caliburn", "Patriot Shield"], "weapons": ["Great Weapon"]}
    (unit,) = enlisted({"race": "Dwarf", "kind": "character", "armour": ["Shield"], "upgrades": offers})
    menu = menu_of(unit)
    for run in permutations(menu.offers(), 3):
        (card,) = roster(reduce(menu.take, run, unit)).cards
        assert card.departures == ()
        assert card.problems == ()


def test_what_another_upgrade_replaced_stays_away():
    (unit,) = enlisted({**WARRIOR_TYPE, "upgrades": {"weapons": ["Great Weapon", "Dual Weapons"]}})
    menu, (great, dual) = menu_of(unit), menu_of(unit).offers()
    both = menu.take(menu.take(unit, great), dual)
    assert both.weapons == ("hand-weapon", "dual-weapons")
    assert menu.drop(both, great) == both
    assert menu.drop(both, Upgrade("weapons", "dual-weapons")) == unit


@pytest.mark.parametrize(
    ("unit", "changes", "said"),
    [
        (WARRIORS, {"stands": 6, "copies": 3, "name": "Old Guard", "notes": "Painted."}, ""),
        (WARRIORS, {"category": "rare"}, "Rare, not Common."),
        (WARRIORS, {"race": "orc"}, "Orc, not Dwarf."),
        (WARRIORS, {"kind": "single", "stands": 1}, "The book has it as 4 or 6 stands."),
        (WARRIORS, {"base_width": 50}, "A 50 mm base, not 40 mm."),
        (WARRIORS, {"stats": {"move": 4, "might": 5, "wounds": 5}}, "Wd 5, not 3."),
        (WARRIORS, {"mount": "boar", "traits": ["terror"]}, "Not on offer: Boar and Terror. Lacks Steadfast."),
        (WARRIORS, {"armour": ["medium-armour"]}, "Lacks Shield."),
        (WARRIORS, {"extras": [{"name": "Ale"}]}, "Not on offer: Ale."),
        (SEER, {"mage": {"level": 2, "mana": 14, "realms": ["light", "life"]}}, ""),
        (SEER, {"mage": {"level": 1, "mana": 3, "realms": ["air", "life"]}}, "3 mana, not 12."),
        (SEER, {"mage": {"level": 1, "mana": 12, "realms": ["light"]}}, "Lacks Realm of Air."),
        (WARRIORS, {"weapons": ["hand-weapon", "great-weapon"]}, "Keeps Shield, which Great Weapon replaces."),
        (SEER, {"mage": {"level": 3, "mana": 12, "realms": ["air", "spirit"]}},
         "Level 3, not 1. Not on offer: Realm of Spirit. Lacks Realm of Life."),
        (SEER, {"scrolls": [{"realm": "air", "level": 1}]}, "Not on offer: scrolls."),
        (SEER, {"mage": None}, "Lacks its magic."),
    ],
)  # fmt: skip
def test_departures(unit, changes, said):
    assert " ".join(roster(unit.changed(**changes)).cards[0].departures) == said


def test_both_crossbows_depart_from_the_book():
    (unit,) = enlisted({"race": "Dwarf", "weapons": ["Light Crossbow"], "upgrades": {"weapons": ["Heavy Crossbow"]}})

    (card,) = roster(unit.changed(weapons=["light-crossbow", "heavy-crossbow"])).cards

    assert card.departures == ("Keeps Light Crossbow, which Heavy Crossbow replaces.",)


@pytest.mark.parametrize(
    ("troop_type", "label"),
    [
        ({"mount": "Horse", "upgrades": {"mounts": ["Warhorse"]}}, "Warhorse (for Horse)"),
        ({"upgrades": {"mounts": ["Horse"], "armour": ["Light Barding"]}}, "Light Barding (with a mount)"),
        ({"upgrades": {"weapons": ["Pike"], "traits": ["Phalanx"]}}, "Phalanx (with Pike)"),
    ],
)
def test_an_upgrade_says_what_it_needs_and_replaces(troop_type, label):
    menu = menu_of(enlisted({"race": "Human", **troop_type})[0])

    assert str(menu.long_label(menu.offers()[-1])) == label


def test_the_roster_does_not_vouch_for_what_the_site_has_not_checked():
    assert roster(WARRIORS).facts == (
        Term("Army book", "Holds (not checked)."),
        Term("On the player's word, as the site has no published edition that matches", "Dwarf Warriors"),
    )


def test_the_roster_names_the_units_that_do_not_keep_to_their_book():
    mixed = roster(WARRIORS.changed(name="Old Guard", category="rare"), *read({"race": "Elf"}).units)
    assert mixed.facts[1:3] == (Term("Departing from the book", "Old Guard"), Term("From no book", "Elf troops"))
    assert mixed.cards[0].details == (
        Term("Troop type", "Dwarf Warriors"),
        Term("Departs from its book", "Rare, not Common."),
    )
