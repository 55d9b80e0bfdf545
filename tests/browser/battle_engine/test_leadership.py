"""Break tests and T&L tests in the page's script, where they go beyond the odds."""

import pytest

from tests.browser.battle_engine.script import armies

pytestmark = pytest.mark.browser

VERMIN = {"race": "Vermin", "traits": ["Horde"]}  # T&L 7, as a Human has


def leader(leadership, *items):
    return {"kind": "character", "stats": {"leadership": leadership}, "items": items}


@pytest.fixture
def lost_by_4(script):
    def break_test(loser, its_leader, **said):
        sides = armies([loser, its_leader], [{}])
        question = {"loser": {"key": "0-0"}, "winner": {"key": "1-0"}, "help": {"leader": "0-1", **said}}
        return script.ask(sides, "breakTest", margin=4, **question)

    return break_test


@pytest.fixture
def leadership_test(script):
    def worked(unit, its_leader, **said):
        return script.ask(armies([unit, its_leader], [{}]), "leadershipTest", key="0-0", help={"leader": "0-1", **said})

    return worked


def test_vermin_are_stubborn_on_the_leadership_of_the_lashs_bearer(lost_by_4):
    assert lost_by_4(VERMIN, leader(8, "Taskmaster's Lash"))["needed"] == 9


def test_the_lash_does_not_make_vermin_stubborn_on_their_own_leadership(lost_by_4):
    assert lost_by_4(VERMIN, leader(5, "Taskmaster's Lash"), horde=2)["needed"] == 6


def test_vermin_keep_their_own_leadership_where_it_beats_the_lash(lost_by_4):
    assert not lost_by_4(VERMIN, leader(2, "Taskmaster's Lash"), horde=2)["borrows"]


def test_the_lash_does_nothing_for_another_race(lost_by_4):
    assert lost_by_4({}, leader(8, "Taskmaster's Lash"))["needed"] == 5


def test_horde_is_not_added_to_a_leaders_leadership(lost_by_4):
    assert lost_by_4(VERMIN, leader(10), horde=2)["leadership"] == 10


@pytest.mark.parametrize(("lent", "needed"), [(10, 8), (12, 9)])
def test_a_stubborn_unit_takes_the_better_of_its_trait_and_its_leader(lost_by_4, lent, needed):
    assert lost_by_4({"traits": ["Stubborn"]}, leader(lent))["needed"] == needed


@pytest.mark.parametrize(
    ("unit", "leadership"),
    [({}, 10), ({"traits": ["Swarm"]}, 7), ({"kind": "character"}, 7)],
    ids=["unit", "swarm", "character"],
)
def test_a_leader_helps_neither_a_swarm_nor_a_character(leadership_test, unit, leadership):
    assert leadership_test(unit, leader(10))["leadership"] == leadership


def test_horde_does_not_help_in_a_leadership_test(leadership_test):
    assert leadership_test(VERMIN, leader(1), horde=3)["leadership"] == 7


def test_a_bonus_stops_at_12(leadership_test):
    assert leadership_test({"stats": {"leadership": 11}}, leader(1), bonus=3)["leadership"] == 12


def test_the_banner_of_command_gives_a_third_die(leadership_test):
    assert leadership_test({"items": ["Banner of Command"]}, leader(1))["dice"] == 3


@pytest.mark.parametrize(
    ("trait", "offered"),
    [
        ("Feigned Flight", {"usual": ["evade"], "spared": []}),
        ("Cowardly", {"usual": ["cowardly"], "spared": []}),
        ("Swarm", {"usual": ["reform"], "spared": ["terror"]}),
        ("Undead", {"usual": [], "spared": ["terror"]}),
    ],
)
def test_a_trait_says_which_tests_a_unit_takes(script, trait, offered):
    assert script.ask(armies([{"traits": [trait]}], [{}]), "testsOffered", key="0-0") == offered
