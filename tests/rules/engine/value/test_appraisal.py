from itertools import product
from statistics import median

import pytest

from armybuilder.games.legions.starter_troops import starter_troops, starter_yardstick
from rules.engine.legions.army import stands_of
from rules.engine.legions.catalogue import book
from rules.engine.legions.pricing import stand_price
from rules.engine.legions.stand import build_stand
from rules.engine.legions.stats import STATS
from rules.engine.legions.value.appraisal import appraise, verdict_on
from rules.engine.legions.value.inventions import suggest_fair_price
from tests.helpers import read

FOOT = {"race": "Human", "armour": ["Light Armour", "Shield"]}
MAGE = {"race": "Human", "kind": "character", "mage": {"level": 2}}
FURY = {"name": "Fury", "points": 0, "effects": [{"on": "to_hit", "amount": 2}, {"on": "to_wound", "amount": 2}]}
ROLES = {
    "melee": FOOT,
    "shooter": {"race": "Elf", "weapons": ["Bow"]},
    "single": {"race": "Troll", "kind": "single"},
    "character": {"race": "Human", "kind": "character"},
    "machine": {"race": "Human", "kind": "single", "weapons": ["Light Cannon"]},
}
each_plain_design = pytest.mark.parametrize(
    ("role", "race"), list(product(ROLES, ["Human", "Dwarf", "Elf", "Orc", "Goblin", "Skeleton"]))
)


def rated(unit, **fields):
    (stand,) = stands_of(read(unit, **fields), book())
    return appraise(stand, starter_yardstick())


@pytest.fixture(scope="module")
def starters():
    return [appraise(stand, starter_yardstick()) for stand in starter_troops()]


def test_the_median_starter_is_within_a_tenth_of_its_price(starters):
    assert median(abs(troop.fair_points / troop.points - 1) for troop in starters) <= 0.1


def test_four_starters_in_five_are_fair(starters):
    assert sum(troop.verdict == "fair" for troop in starters) >= 0.8 * len(starters)


@pytest.mark.parametrize("role", ROLES)
def test_each_role_is_recognised(role):
    assert rated(ROLES[role]).fit.role == role


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize("key", [key for key in STATS if key != "move"])
def test_a_better_stat_never_lowers_the_fair_price(role, key):
    stat = STATS[key]
    design = read(ROLES[role]).units[0]
    worst_first = sorted(range(stat.lowest, stat.cap + 1), reverse=stat.is_roll)

    stands = [build_stand(design.changed(stats={key: value}), book()) for value in worst_first]
    prices = [appraise(stand, starter_yardstick()).fair_points for stand in stands]

    assert prices == sorted(prices)


@each_plain_design
def test_a_plain_design_is_fair(role, race):
    assert rated({**ROLES[role], "race": race}).verdict == "fair"


@each_plain_design
def test_points_paid_for_nothing_make_a_unit_dear(role, race):
    plain = {**ROLES[role], "race": race}
    gilding = {"name": "Gilding", "points": stand_price(rated(plain).stand) * 2 // 5}

    assert rated({**plain, "extras": [gilding]}).verdict == "dear"


def test_a_hero_weaker_than_any_starter_is_priced_beside_the_plain_designs():
    assert "plain designs" in str(rated(ROLES["character"]).reason)


def test_a_hero_weaker_than_any_plain_design_has_a_rough_figure():
    assert "rough" in str(rated({**ROLES["character"], "race": "Goblin", "stats": {"attacks": 1, "wounds": 1}}).reason)


@pytest.mark.parametrize(("machine", "names"), [("Light Catapult", ["Indirect fire"]), ("Light Cannon", [])])
def test_indirect_fire_is_named_as_not_modelled(machine, names):
    assert list(map(str, rated({**ROLES["machine"], "weapons": [machine]}).not_modelled)) == names


def test_a_strong_invention_priced_at_nothing_makes_a_bargain():
    assert rated({**FOOT, "traits": ["Fury"]}, homebrew={"traits": [FURY]}).verdict == "bargain"


def test_six_stands_are_worth_half_as_much_again_as_four():
    assert rated({**FOOT, "stands": 6}).fighting_points == pytest.approx(1.5 * rated(FOOT).fighting_points)


def test_mana_and_scrolls_count_at_their_price():
    stocked = rated({**MAGE, "mage": {"level": 2, "mana": 7}, "scrolls": [{"realm": "Order", "level": 2}]})

    assert stocked.fair_points - rated(MAGE).fair_points == 90
    assert list(map(str, stocked.not_modelled)) == ["Spells"]


@pytest.mark.parametrize("key", sorted(book().grades.keys() - {"war-machine"}))  # that one needs a machine
def test_a_trait_is_named_as_not_modelled_just_if_it_adds_nothing(key):
    grade = book().grades[key]
    bearer = rated({**FOOT, "traits": [grade.name]})

    assert (grade.name in bearer.not_modelled) == (bearer.strength == rated(FOOT).strength)


def test_a_cannon_is_not_graded_on_its_fists():
    assert all(bout.dealt.total == bout.dealt.shooting > 0 for bout in rated(ROLES["machine"]).bouts.values())


@pytest.mark.parametrize(
    ("points", "fair_points", "verdict"),
    [(100, 120, "bargain"), (100, 119, "fair"), (119, 100, "fair"), (120, 100, "dear")],
)
def test_a_fifth_either_way_decides_the_verdict(points, fair_points, verdict):
    assert verdict_on(points, fair_points) == verdict


@pytest.mark.parametrize("typed", [0, 50])
def test_the_suggested_price_keeps_a_bearer_as_fair_as_it_was(typed):
    plain = {"race": "Human", "armour": ["Light Armour"]}
    bearer = {**plain, "traits": ["Fury"]}
    stand = rated(bearer, homebrew={"traits": [{**FURY, "points": typed}]}).stand
    (fury,) = stand.traits.values()

    suggested = suggest_fair_price(fury.trait, stand.catalogue, starter_yardstick()).points

    before, after = rated(plain), rated(bearer, homebrew={"traits": [{**FURY, "points": suggested}]})
    assert after.fair_points / after.points == pytest.approx(before.fair_points / before.points, abs=0.01)


@pytest.mark.parametrize(("bearer", "item"), [(FOOT, "Banner of Valour"), (MAGE, "Staff of Magus")])
def test_an_item_that_does_nothing_in_a_bout_is_named_as_not_modelled(bearer, item):
    assert item in map(str, rated({**bearer, "items": [item]}).not_modelled)


def test_a_bargain_names_the_choice_that_gives_most_for_its_price():
    bargain = rated({**FOOT, "traits": ["Drilled", "Fury"]}, homebrew={"traits": [FURY]})

    assert str(bargain.reason).startswith("Fury gives most for its price: it costs 0 points")


def test_a_dear_unit_names_the_choice_that_gives_least_for_its_price():
    knack = {"name": "Knack", "points": 200, "effects": [{"on": "to_hit", "amount": 1}]}
    dear = rated({**FOOT, "traits": ["Knack"]}, homebrew={"traits": [knack]})

    assert str(dear.reason).startswith("Knack gives least for its price: it costs 800 points")


def test_a_dear_unit_names_what_it_pays_for_that_is_not_modelled():
    dear = rated({**FOOT, "extras": [{"name": "Gilding", "points": 60}]})

    assert str(dear.cause) == "It pays 240 points for what is not modelled: Gilding."


def test_a_starter_has_a_cause_just_if_it_is_not_fair(starters):
    assert [bool(troop.cause) for troop in starters] == [troop.verdict != "fair" for troop in starters]


@pytest.mark.parametrize(("on", "is_far_below"), [("attacks", True), ("to_wound", False)])
def test_a_suggestion_says_when_it_is_under_half_of_what_printed_prices_imply(on, is_far_below):
    invention = {**FURY, "effects": [{"on": on, "amount": 2}]}
    stand = rated({**FOOT, "traits": ["Fury"]}, homebrew={"traits": [invention]}).stand
    (fury,) = stand.traits.values()

    suggestion = suggest_fair_price(fury.trait, stand.catalogue, starter_yardstick())

    assert ("under half" in str(suggestion.reason)) == is_far_below
