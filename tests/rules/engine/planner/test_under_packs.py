from random import Random

import pytest

from armybuilder.games.legions.game import LEGIONS
from rules.engine.legions.catalogue import book
from rules.engine.legions.design import ArmyDesign
from rules.engine.legions.planner.brief import Blocked, needs_mending
from rules.engine.packs import RulePack, under_pack
from tests.helpers import RUNECALLER, TUSKERS, WARRIOR_TYPE, WARRIORS, read
from tests.planning import STARTERS, outcomes, recruits, roster, rosters, unless_blocked, words

ANY_SHARES = {"common": 0, "uncommon": 100, "heroes": 100}
BANS = [ban for group in LEGIONS.bannable(book()) for ban, _label in group.choices]


def by_chance(seed):
    """A starter book's troop types, and an army of none or some of them under a pack that sets half of the rules."""
    dice = Random(seed)
    key = dice.choice(sorted(STARTERS))
    rules = {
        "shares": {"common": dice.randint(0, 50), dice.choice(["rare", "heroes", "uncommon"]): dice.randint(0, 60)},
        "banned": dice.sample(BANS, 10),
        "max_mage_level": dice.randint(0, 2),
        "max_copies": dice.randint(1, 3),
        "max_unit_share": dice.randint(20, 50),
        "stat_limits": {dice.choice(["protection", "might", "move"]): dice.randint(6, 9)},
        "homebrew": False,
        "books": [{"key": key}],
    }
    chosen = {name: value for name, value in rules.items() if dice.random() < 0.6}
    army = ArmyDesign(units=dice.choices(STARTERS[key], k=10 if seed % 2 else 0))
    return under_pack(army, RulePack(points_limit=dice.randrange(3000, 7000, 250), **chosen)), STARTERS[key]


@pytest.mark.parametrize("cases", [10, pytest.param(60, marks=pytest.mark.slow)])
def test_whatever_is_proposed_is_legal_under_the_pack_and_keeps_to_its_book(cases):
    found = [rosters(army, unless_blocked(army, units)) for army, units in map(by_chance, range(cases))]

    assert all(after.legal for each in found for after in each)
    assert not any(card.departures for each in found for after in each for card in after.cards)
    assert sum(map(bool, found)) >= 0.8 * cases


def test_alike_units_from_no_book_count():
    army = read({**WARRIORS, "stands": 6}, rule_pack={"points_limit": 2400, "max_copies": 1})

    with pytest.raises(Blocked, match="can add little"):
        outcomes(army, recruits(WARRIORS), locked=frozenset({0}))


def test_one_troop_type_is_armed_in_several_ways_if_no_two_may_be_alike():
    army = read(rule_pack={"points_limit": 3000, "max_copies": 1})

    assert outcomes(army, recruits(WARRIOR_TYPE))[0].after.unit_count == 3


def test_with_no_limit_units_are_added_until_the_dearest_has_a_small_enough_share():
    army = read(WARRIORS, points_limit=None, rule_pack={"max_unit_share": 34})

    assert outcomes(army, recruits(WARRIORS))[0].after.unit_count == 3


def test_it_names_the_troop_types_that_the_pack_rules_out():
    with pytest.raises(Blocked, match="Not legal under Open: Dwarf Warriors"):
        outcomes(read(rule_pack={"name": "Open", "banned": ["Dwarf"]}), recruits(WARRIORS))


def test_it_names_the_books_that_the_pack_allows():
    army = ArmyDesign(rule_pack=RulePack(books=[{"key": "elves", "name": "Elves"}]))

    with pytest.raises(Blocked, match="edition of Elves"):
        outcomes(army, recruits(WARRIORS))


def test_an_army_within_its_points_needs_mending_if_it_breaks_its_pack():
    army = read(WARRIORS, rule_pack={"banned": ["Shield"]})

    assert needs_mending(army, roster(army))


@pytest.mark.parametrize(
    ("unit", "pack", "change"),
    [
        (TUSKERS, {"banned": ["Lance"]}, "drop Lance"),
        ({**TUSKERS, "armour": ["Light Barding"]}, {"banned": ["Boar"]}, "drop Boar and drop Light Barding"),
        (TUSKERS, {"banned": ["Dwarf"]}, "remove it"),
        ({"race": "Human", "copies": 2}, {"max_copies": 1}, "drop a copy"),
        (RUNECALLER, {"homebrew": False}, "drop Oathbound"),
        (RUNECALLER, {"max_mage_level": 1}, "level 1 with 12 mana"),
        (RUNECALLER, {"banned": ["Fire"]}, "drop Fire"),
        (RUNECALLER, {"max_mage_level": 0}, "remove it"),
        ({"race": "Human", "traits": ["Undead"]}, {"banned": ["Undead"]}, "remove it"),
        ({"race": "Human", "stats": {"might": 9}}, {"stat_limits": {"might": 7}}, "Might down to 7"),
    ],
)
def test_it_changes_no_more_than_the_pack_asks(unit, pack, change):
    army = read(unit, {"race": "Elf"}, points_limit=None, rule_pack={**pack, "shares": ANY_SHARES})

    assert words(outcomes(army)[0]) == [change]


def test_a_unit_whose_book_gives_it_something_banned_is_removed():
    shielded, plain = recruits(WARRIORS, {"name": "Levy", "race": "Human"})
    army = read(points_limit=None, rule_pack={"banned": ["Shield"]}).changed(units=[shielded, plain])

    assert words(outcomes(army)[0]) == ["remove it"]


def test_it_says_so_when_no_unit_can_stay():
    with pytest.raises(Blocked, match="No unit here can be made legal under Open"):
        outcomes(read(WARRIORS, rule_pack={"name": "Open", "banned": ["Dwarf"]}))


def test_a_locked_unit_that_breaks_the_pack_is_named():
    with pytest.raises(Blocked, match="Locked, and not legal: Dwarf Warriors"):
        outcomes(read(WARRIORS, rule_pack={"banned": ["Shield"]}), locked=frozenset({0}))
