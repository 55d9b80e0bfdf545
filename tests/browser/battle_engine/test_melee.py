"""Rounds of melee in the page's script. A Human unit has 4 stands, each with Cs 4, 3 attacks and 4 wounds."""

import pytest

from rules.engine.legions.play.taps import Tap
from tests.browser.battle_engine.script import armies, wounding

pytestmark = pytest.mark.browser

HUMANS = {}
HERO = {"kind": "character", "stats": {"leadership": 9}}
HORDE = {"race": "Vermin", "traits": ["Horde"], "stats": {"leadership": 6}}
COLUMN = {"column": True}


@pytest.fixture
def melee(script):
    def fight(own_units, enemy_units, *strikes, **question):
        return script.ask(armies(own_units, enemy_units), "melee", strikes=strikes, **question)

    return fight


def strike(by, at, **entered):
    return {"by": by, "at": at, **entered}


def figures(fought, key, figure):
    return [attack[figure] for attack in fought["attacks"] if attack["by"] == key]


def test_the_books_elves_roll_16_dice_against_the_22_of_three_vermin_units(melee):
    fought = melee(
        [{"race": "Elf", "stats": {"attacks": 4}}],
        [HORDE] * 3,
        strike("0-0", "1-0", stands=1),
        strike("0-0", "1-1", stands=2),
        strike("0-0", "1-2", stands=1),
        *(strike(key, "0-0", stands=2) for key in ("1-0", "1-1", "1-2")),
        tables={"1-0": COLUMN, "1-2": COLUMN},
    )

    assert [attack["dice"] for attack in fought["attacks"]] == [4, 8, 4, 8, 6, 8]


def test_a_unit_shares_its_stands_between_two_enemies(melee):
    fought = melee([HUMANS], [HUMANS] * 2, strike("0-0", "1-0"), strike("0-0", "1-1"))

    assert figures(fought, "0-0", "stands") == [2, 2]


def test_the_stands_that_a_player_has_not_allotted_strike_the_other_enemy(melee):
    fought = melee([HUMANS], [HUMANS] * 2, strike("0-0", "1-0"), strike("0-0", "1-1", stands=1))

    assert figures(fought, "0-0", "stands") == [3, 1]


def test_a_line_turns_one_stand_to_its_flank_and_keeps_three_in_front(melee):
    fought = melee([HUMANS], [HUMANS] * 2, strike("0-0", "1-0"), strike("0-0", "1-1"), hits={"1-1>0-0": "flank"})

    assert figures(fought, "0-0", "stands") == [3, 1]


@pytest.mark.parametrize(("face", "supporting"), [("front", 2), ("flank", 0), ("rear", 0)])
def test_a_column_that_another_enemy_outflanks_has_no_support_to_its_front(melee, face, supporting):
    strikes = strike("0-0", "1-0"), strike("1-1", "0-0")

    fought = melee([HUMANS], [HUMANS] * 2, *strikes, tables={"0-0": COLUMN}, hits={"1-1>0-0": face})

    assert figures(fought, "0-0", "supporting") == [supporting]


def test_only_the_unit_in_the_flank_has_its_bonus(melee):
    fought = melee([HUMANS] * 2, [HUMANS], strike("0-0", "1-0"), strike("0-1", "1-0"), hits={"0-1>1-0": "flank"})

    assert [attack["toHit"] for attack in fought["attacks"]] == [4, 3]


@pytest.mark.parametrize(("answer", "to_hit"), [({}, 4), ({"reacted": True}, 3), ({"charges": True}, 3)])
def test_steadfast_cancels_the_charge_only_if_the_unit_holds(melee, answer, to_hit):
    tables = {"0-0": {"charges": True}, "1-0": answer}

    fought = melee([HUMANS], [{"traits": ["Steadfast"]}], strike("0-0", "1-0"), tables=tables)

    assert figures(fought, "0-0", "toHit") == [to_hit]


def test_the_wounds_of_a_whole_side_make_one_margin_with_overkill(melee):
    fought = melee(
        [HUMANS],
        [HUMANS] * 2,
        strike("0-0", "1-0", wound=2),
        strike("0-0", "1-1", wound=5),
        strike("1-0", "0-0", wound=1),
        taps=[wounding("1-1", 14)],
    )

    assert fought["margin"] == 6
    assert list(fought["tests"]) == ["1-0"]


def test_each_loser_is_tested_with_the_whole_margin(melee):
    fought = melee([HUMANS], [HUMANS, {"traits": ["Stubborn"]}], strike("0-0", "1-0", wound=3), strike("1-1", "0-0"))

    assert {key: test["needed"] for key, test in fought["tests"].items()} == {"1-0": 5, "1-1": 8}


def test_nobody_is_tested_after_a_draw(melee):
    fought = melee([HUMANS], [HUMANS], strike("0-0", "1-0", wound=2), strike("1-0", "0-0", wound=2))

    assert fought["tests"] == {}


def test_a_unit_that_destroys_its_only_enemy_is_not_tested_though_it_took_more_wounds(melee):
    strikes = strike("0-0", "1-0", wound=4), strike("1-0", "0-0", wound=2)

    fought = melee([HUMANS], [HUMANS], *strikes, taps=[wounding("0-0", 14)])

    assert fought["tests"] == {}


def test_a_loser_whose_own_opponent_is_destroyed_is_not_tested_with_its_friends(melee):
    fought = melee(
        [HUMANS] * 2,
        [HUMANS] * 2,
        strike("0-0", "1-0", wound=1),
        strike("0-1", "1-0"),
        strike("1-1", "0-1", wound=5),
        taps=[wounding("1-0", 15)],
    )

    assert list(fought["tests"]) == ["0-1"]


def test_poison_adds_to_the_margin_and_regeneration_takes_from_it(melee):
    fought = melee(
        [{"traits": ["Poisoned Attacks 5+"]}],
        [{"traits": ["Regeneration 4+"]}],
        strike("0-0", "1-0", wound=5, poison=2, regeneration=3),
    )

    assert fought["margin"] == 4


def test_a_horde_defends_with_one_more_for_each_neighbour(melee):
    strikes = strike("0-0", "1-1", wound=1), strike("1-0", "0-0"), strike("1-2", "0-0")
    neighbours = {"1-0": {"horde": 1}, "1-1": {"horde": 2}, "1-2": {"horde": 1}}

    fought = melee([HUMANS], [HORDE] * 3, *strikes, tests=neighbours)

    assert {key: test["leadership"] for key, test in fought["tests"].items()} == {"1-0": 7, "1-1": 8, "1-2": 7}


@pytest.mark.parametrize(("roll", "breaks"), [(8, False), (9, True)])
def test_a_unit_that_lost_by_1_holds_on_8_with_a_leader_of_9(melee, roll, breaks):
    said = {"1-0": {"leader": "1-1", "roll": {"result": roll}}}

    fought = melee([HUMANS], [HORDE, HERO], strike("0-0", "1-0", wound=1), tests=said)

    assert fought["after"]["1-0"]["is_broken"] is breaks


@pytest.mark.parametrize(
    ("wounds", "breaks", "leadership"), [(1, False, 9), (4, False, 6), (1, True, 6)], ids=["holds", "dies", "breaks"]
)
def test_a_leader_in_the_melee_lends_only_while_it_stands(melee, wounds, breaks, leadership):
    strikes = strike("1-0", "0-0"), strike("0-0", "1-1", wound=wounds)
    said = {"1-0": {"leader": "1-1"}, "1-1": {"breaks": breaks}}

    fought = melee([HUMANS], [HORDE, HERO], *strikes, tests=said)

    assert fought["tests"]["1-0"]["leadership"] == leadership


def test_any_winners_banner_of_despair_gives_a_third_die(melee):
    winners = [HUMANS, {"items": ["Banner of Despair"]}]

    fought = melee(winners, [HUMANS], strike("0-0", "1-0", wound=1), strike("0-1", "1-0"))

    assert fought["tests"]["1-0"]["dice"] == 3


def test_an_unbreakable_unit_stays_whatever_was_entered(melee):
    said = {"1-0": {"breaks": True}}

    fought = melee([HUMANS], [{"traits": ["Undead"]}], strike("0-0", "1-0", wound=3), tests=said)

    assert not fought["after"]["1-0"]["is_broken"]


def test_a_unit_that_loses_half_its_wounds_is_unsteady_after_the_round(melee):
    fought = melee([HUMANS], [HUMANS], strike("0-0", "1-0", wound=8))

    assert fought["after"]["1-0"]["status"] == "unsteady"


@pytest.mark.parametrize(("taken", "left"), [(1, 6), (4, 0)])
def test_stormbringer_gives_its_bearer_the_wounds_dealt_if_it_lives(melee, taken, left):
    strikes = strike("0-0", "1-0", wound=3), strike("1-0", "0-0", wound=taken)

    fought = melee([{**HERO, "items": ["Stormbringer"]}], [HUMANS], *strikes)

    assert fought["after"]["0-0"]["wounds_left"] == left


def test_the_server_can_read_the_tap_of_a_melee(melee):
    said = {"1-0": {"roll": {"dice": "65", "result": 11}}}
    fought = melee([HUMANS], [HUMANS], strike("0-0", "1-0", wound=3), strike("1-0", "0-0"), tests=said)

    tap = Tap.model_validate({"id": "fight", **fought["tap"]})

    assert tap.stored()["changes"] == [{"piece": "1-0", "wounds": 3, "broken": True}]
    assert tap.stored()["rolls"][-1] == {"what": "break", "piece": "1-0", "needed": 5, "dice": "65", "result": 11}
