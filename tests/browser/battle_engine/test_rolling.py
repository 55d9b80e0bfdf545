"""The dice that the page's script rolls. `faces` are those that they show, with a space between rolls."""

from itertools import pairwise

import pytest

from rules.engine.legions.odds.dice import NEVER
from rules.engine.legions.play.taps import Tap
from rules.engine.legions.play.terrain import TERRAIN
from tests.browser.battle_engine.script import armies

pytestmark = pytest.mark.browser

PLAIN = {"dice": 4, "toHit": 4, "toWound": 4, "poison": NEVER, "regeneration": NEVER}
POISON_AGAINST_REGENERATION = {**PLAIN, "poison": 5, "regeneration": 4}
ROLL = ["roll", "hit"]
SECTORS = list(range(6))


@pytest.fixture(scope="module")
def ask(script):
    sides = armies([{}], [{}])
    return lambda what, **question: script.ask(sides, what, **question)


# Attacks


def test_each_step_rolls_a_die_for_each_success_before_it(ask):
    faces = "4563 461 54 431"

    tally = ask("tally", attack=POISON_AGAINST_REGENERATION, steps=[ROLL], faces=faces)

    assert [(roll["what"], roll["dice"], roll["result"]) for roll in tally["rolls"]] == [
        ("hit", "6543", 3),
        ("wound", "641", 2),
        ("poison", "54", 1),
        ("regeneration", "431", 1),
    ]
    assert tally["dealt"] == 2


def test_poison_and_regeneration_can_be_rolled_for_wounds_that_were_entered(ask):
    steps = [["enter", "wound", 2], ["roll", "poison"]]

    assert ask("tally", attack=POISON_AGAINST_REGENERATION, steps=steps, faces="66 4111")["dealt"] == 3


@pytest.mark.parametrize(("step", "dealt"), [("poison", 4), ("regeneration", 0)])
def test_no_step_has_more_successes_than_dice(ask, step, dealt):
    steps = [["enter", "wound", 2], ["enter", step, 9]]

    assert ask("tally", attack=POISON_AGAINST_REGENERATION, steps=steps)["dealt"] == dealt


def test_entering_the_wounds_drops_the_dice_that_were_rolled(ask):
    tally = ask("tally", attack=PLAIN, steps=[ROLL, ["enter", "wound", 1]])

    assert tally["rolls"] == [{"what": "wound", "piece": "0-0", "needed": 4, "dice": "", "result": 1}]


def test_dice_that_were_rolled_for_another_score_no_longer_count(ask):
    assert ask("tally", attack=PLAIN, steps=[ROLL, ["override", "toHit", 6]], faces="6666 6666")["dealt"] == 0


def test_an_overridden_figure_is_the_one_that_is_rolled(ask):
    assert ask("tally", attack=PLAIN, steps=[["override", "dice", 1], ROLL], faces="66")["dealt"] == 1


def test_one_machines_miss_takes_nothing_from_anothers_hits(ask):
    catapults = {**PLAIN, "dice": 2, "hits": "D6-2"}

    assert ask("tally", attack=catapults, steps=[ROLL], faces="15 666")["dealt"] == 3


@pytest.mark.parametrize(("keeping", "total"), [("highest", 10), ("lowest", 5), ("all", 11)])
def test_a_total_is_of_the_dice_that_are_kept(ask, keeping, total):
    assert ask("rollTotal", count=3, keeping=keeping, faces="416") == total


def test_equal_initiative_cards_are_rolled_off_until_the_dice_differ(ask):
    assert ask("drawCards", faces="11 33 25") == [1, 1, 2, 5]


# Terrain


def features(rolled):
    return [feature for sector in rolled for feature in sector["features"]]


def test_a_sector_is_empty_on_a_5(ask):
    assert ask("terrain", sectors=[0], faces="5") == [{"sector": 0, "features": []}]


def test_a_feature_comes_from_2d6_and_then_its_own_rolls(ask):
    rolled = ask("terrain", sectors=[0], faces="4 13 63")

    assert features(rolled) == [{"kind": "steep-hill", "details": ["large", "sides-2"]}]


def test_a_once_only_feature_in_a_sector_that_is_kept_is_rolled_again(ask):
    farm = {"do": "terrain", "terrain": [{"sector": 5, "features": [{"kind": "farm"}]}]}

    rolled = ask("terrain", taps=[farm], sectors=[0], faces="1 55 56")

    assert [feature["kind"] for feature in features(rolled)] == ["monument"]


def test_a_sector_that_is_rolled_again_can_have_its_once_only_feature_back(ask):
    farm = {"do": "terrain", "terrain": [{"sector": 0, "features": [{"kind": "farm"}]}]}

    rolled = ask("terrain", taps=[farm], sectors=[0], faces="1 55")

    assert [feature["kind"] for feature in features(rolled)] == ["farm"]


@pytest.fixture(scope="module")
def tables(ask):
    return ask("tables", count=400, sectors=SECTORS)


@pytest.fixture(scope="module")
def routes(tables):
    return [feature for table in tables for feature in features(table) if "route" in feature]


def test_every_kind_of_terrain_comes_up(tables):
    rolled = {feature["kind"] for table in tables for feature in features(table)}

    assert rolled == {terrain.kind for terrain in TERRAIN.values()}


def test_no_table_has_a_once_only_feature_twice(tables):
    once_only = [terrain.kind for terrain in TERRAIN.values() if terrain.once_only]
    kinds = [[feature["kind"] for feature in features(table)] for table in tables]

    assert max(on_a_table.count(kind) for on_a_table in kinds for kind in once_only) == 1


def test_only_a_watercourse_shares_its_sector(tables):
    shared = [sector["features"] for table in tables for sector in table if len(sector["features"]) > 1]

    assert {first["kind"] for first, _second in shared} == {"watercourse"}


def steps_between(one, other):
    return abs(one % 3 - other % 3) + abs(one // 3 - other // 3)


def test_a_river_or_a_road_takes_a_shortest_way_by_the_sides_of_sectors(routes):
    ways = [feature["route"] for feature in routes]

    assert {steps_between(*step) for way in ways for step in pairwise(way)} == {1}
    assert {len(way) - steps_between(way[0], way[-1]) for way in ways} == {1}


def test_a_river_or_a_road_leaves_by_an_edge_of_its_last_sector(routes):
    edges = {"top": (0, 1, 2), "bottom": (3, 4, 5), "left": (0, 3), "right": (2, 5)}

    exits = {(feature["edges"][-1], feature["route"][-1]) for feature in routes}

    assert exits == {(edge, sector) for edge, sectors in edges.items() for sector in sectors}


def test_the_server_can_read_every_table(tables):
    taps = [Tap.model_validate({"id": "table", "do": "terrain", "terrain": table}) for table in tables]

    assert {len(tap.terrain) for tap in taps} == {len(SECTORS)}
