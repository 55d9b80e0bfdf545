import pytest

from tests.helpers import codes, priced

LEADER = {"leader": True, "models": [{"points": 9}]}
PAIR = {"models": [{"count": 2}]}
MIXED = {
    "models": [
        {"count": 2, "points": 5, "m": 6, "ws": 4, "t": 4, "ld": 7, "sv": 4, "abilities": ["Infiltrate", "Fear"]},
        {"count": 2, "m": 5, "ws": 3, "t": 4, "ld": 6, "sv": None, "abilities": ["fear"]},
        {"count": 1, "points": 9, "m": 7, "ws": 5, "t": 3, "ld": 9, "sv": 5, "abilities": ["Fear"]},
    ]
}


def warband(*units, **settings):
    return priced(*units, game="warband", **settings)


def card(unit):
    return warband(unit).cards[0]


def test_a_mixed_units_profile():
    assert card(MIXED).answer["facts"] == {
        "models": 5,
        "move": 5,
        "ws": 3,
        "toughness": 4,
        "leadership": 9,
        "saves": [None, 4, 5],
        "partial_abilities": ["Infiltrate"],
    }


def test_a_unit_costs_its_models_points():
    assert card(MIXED).points == 19


def test_an_ability_that_only_some_models_have_brings_advice():
    assert codes(card(MIXED).advice) == ["partial-ability"]


def test_a_leader_and_units_of_two_are_legal():
    assert warband(LEADER, {**PAIR, "copies": 2}).legal


def test_only_the_leader_goes_alone():
    assert codes(card({"models": [{}]}).problems) == ["unit-size"]


def test_a_warband_can_be_over_its_limit():
    assert codes(warband(LEADER, PAIR, points_limit=8).problems) == ["over-limit"]


@pytest.mark.parametrize(
    ("unit", "way_out"),
    [
        (PAIR, "Add one."),
        ({**LEADER, "copies": 2}, "Keep just one."),
        ({**PAIR, "leader": True}, "Move its other models to a unit."),
    ],
)
def test_a_warband_has_one_leader_of_one_model(unit, way_out):
    (problem,) = warband(unit).problems

    assert problem.code == "leader"
    assert problem.message.endswith(way_out)


@pytest.mark.parametrize(
    ("units", "break_point"), [([PAIR], 1), ([LEADER, PAIR], 2), ([LEADER, {**PAIR, "copies": 2}], 3)]
)
def test_the_break_point_is_half_the_models_rounded_up(units, break_point):
    assert warband(*units).answer["facts"]["break_point"] == break_point


def test_a_warband_with_no_points_counts_its_models_instead():
    assert warband(PAIR).points_text == "2 models"
