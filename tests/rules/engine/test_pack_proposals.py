"""Finish my army and Mend my army, under a rule pack."""

from random import Random

import pytest

from armybuilder.games.army_file import read_army_file
from armybuilder.games.legions.game import LEGIONS
from rules.engine import DATA
from rules.engine.books import Provenance
from rules.engine.legions.catalogue import book
from rules.engine.legions.design import ArmyDesign
from rules.engine.legions.finishing import Blocked, finish
from rules.engine.legions.mending import mend, needs_mending
from rules.engine.packs import RulePack, under_pack
from tests.helpers import RUNECALLER, TUSKERS, WARRIOR_TYPE, WARRIORS, codes, enlisted, read, units_of

STARTERS = {
    path.stem: units_of(
        read_army_file(path.read_bytes(), None), Provenance(list=path.stem, book=path.stem, edition=1, checked=True)
    )
    for path in sorted(DATA.glob("lists/*.json"))
    if '"homebrew"' not in path.read_text(encoding="utf-8")
}
BANS = [ban for group in LEGIONS.bannable(book()) for ban, _label in group.choices]
SEEDS = range(30)


def roster(army):
    return LEGIONS.price(army, book())


def finished(army, units):
    return [army.changed(units=[*army.units, *added]) for added in finish(army, roster(army), units, book())]


def mended(army):
    armies = []
    for cuts in mend(army, roster(army), book()):
        changed = {cut.place: cut.applied_to(army.units[cut.place]) for cut in cuts}
        units = (changed.get(place, unit) for place, unit in enumerate(army.units))
        armies.append(army.changed(units=[unit for unit in units if unit]))
    return armies


def all_codes(army):
    priced = roster(army)
    return {problem.code for each in (priced, *priced.cards) for problem in each.problems}


def by_chance(seed):
    """A starter book's troop types, and a pack that sets about half of the rules."""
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
    return STARTERS[key], RulePack(points_limit=dice.randrange(3000, 7000, 250), **chosen)


def unless_blocked(propose, *arguments):
    try:
        return propose(*arguments)
    except Blocked:
        return []


def test_whatever_finish_proposes_is_legal_under_the_pack():
    found = []
    for seed in SEEDS:
        units, pack = by_chance(seed)
        found.append([all_codes(army) for army in unless_blocked(finished, ArmyDesign(rule_pack=pack), units)])

    assert [seed for seed in SEEDS if any(found[seed])] == []
    assert sum(map(bool, found)) >= 25


def test_whatever_mend_proposes_lacks_nothing_but_common():
    found = []
    for seed in SEEDS:
        units, pack = by_chance(seed)
        army = under_pack(finished(ArmyDesign(points_limit=7500), units)[0], pack)
        found.append([all_codes(each) - {"common-min"} for each in unless_blocked(mended, army)])

    assert [seed for seed in SEEDS if any(found[seed])] == []
    assert sum(map(bool, found)) >= 25


def test_finish_counts_alike_units_that_are_from_no_book():
    army = read(WARRIORS, rule_pack={"points_limit": 1600, "max_copies": 1})

    with pytest.raises(Blocked, match="no two units alike"):
        finished(army, enlisted(WARRIORS))


def test_finish_arms_one_troop_type_in_several_ways_if_no_two_may_be_alike():
    army = finished(read(rule_pack={"points_limit": 3000, "max_copies": 1}), enlisted(WARRIOR_TYPE))[0]

    assert roster(army).unit_count == 3


def test_finish_names_the_troop_types_that_the_pack_rules_out():
    with pytest.raises(Blocked, match="Not legal under Open: Dwarf Warriors"):
        finished(read(rule_pack={"name": "Open", "banned": ["Dwarf"]}), enlisted(WARRIORS))


def test_finish_names_the_books_that_the_pack_allows():
    army = ArmyDesign(rule_pack=RulePack(books=[{"key": "elves", "name": "Elves"}]))

    with pytest.raises(Blocked, match="edition of Elves"):
        finished(army, enlisted(WARRIORS))


def test_an_army_within_its_points_needs_mending_if_it_breaks_its_pack():
    army = read(WARRIORS, rule_pack={"banned": ["Shield"]})

    assert needs_mending(army, roster(army))


@pytest.mark.parametrize(
    ("unit", "pack", "words"),
    [
        (TUSKERS, {"banned": ["Lance"]}, "drop Lance"),
        ({**TUSKERS, "armour": ["Light Barding"]}, {"banned": ["Boar"]}, "drop Boar and drop Light Barding"),
        (TUSKERS, {"banned": ["Dwarf"]}, "remove it"),
        ({**TUSKERS, "copies": 2}, {"max_copies": 1}, "drop a copy"),
        (RUNECALLER, {"homebrew": False}, "drop Oathbound"),
        (RUNECALLER, {"max_mage_level": 1}, "level 1 with 12 mana"),
        (RUNECALLER, {"banned": ["Fire"]}, "drop Fire"),
        ({"race": "Human", "stats": {"might": 9}}, {"stat_limits": {"might": 7}}, "Might down to 7"),
    ],
)
def test_mend_changes_no_more_than_the_pack_asks(unit, pack, words):
    army = read(unit, {"race": "Elf", "copies": 1}, rule_pack=pack)

    ((cut,),) = mend(army, roster(army), book())

    assert str(cut.words) == words


def test_mend_cuts_points_from_what_the_pack_leaves():
    army = read(TUSKERS, {**WARRIORS, "copies": 3}, rule_pack={"points_limit": 2000, "banned": ["Boar", "Steadfast"]})

    assert {tuple(codes(roster(each).problems)) for each in mended(army)} == {()}


def test_mend_says_so_when_no_unit_can_stay():
    with pytest.raises(Blocked, match="No unit of this army can be made legal under Open"):
        mended(read(WARRIORS, rule_pack={"name": "Open", "banned": ["Dwarf"]}))
