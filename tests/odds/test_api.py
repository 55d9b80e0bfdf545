import json
from itertools import zip_longest

import pytest

from tests.helpers import RUNECALLER, cases

pytestmark = pytest.mark.django_db

HUMAN = {"race": "Human"}
BOWS = {"race": "Human", "weapons": ["Bow"]}
TWO_SWORDS = {"race": "Human", "kind": "character", "items": ["Caliburn", "Terrible Swift Sword"]}
MANY_ATTACKS = {"race": "Human", "stands": 6, "stats": {"attacks": 99}}
MANY_WOUNDS = {"race": "Human", "stats": {"wounds": 99}}


def post(client, body):
    return client.post("/api/odds", json.dumps(body), content_type="application/json")


def melee(**keys):
    return {"type": "melee", "attacker": {"unit": HUMAN}, "defender": {"unit": HUMAN}, **keys}


def shooting(**keys):
    return {"type": "shooting", "attacker": {"unit": BOWS}, "defender": {"unit": HUMAN}, **keys}


def assert_matches(answer, expected):
    """`expected` can leave out keys, and the zeros at the end of a distribution."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_matches(answer[key], value)
    elif isinstance(expected, list):
        for chance, expected_chance in zip_longest(answer, expected, fillvalue=0):
            assert_matches(chance, expected_chance)
    else:
        assert answer == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("case", cases("odds.json"))
def test_the_worked_cases(client, case):
    assert_matches(post(client, case["request"]).json(), case["expected"])


@pytest.mark.parametrize(
    ("attacker", "mean_wounds"),
    [
        ({"unit": HUMAN}, 3),
        ({"unit": HUMAN, "formation": "column"}, 2),
        ({"unit": HUMAN, "stands_fighting": 1}, 0.75),
        ({"unit": HUMAN, "wounds_taken": 8}, 2),
        ({"unit": TWO_SWORDS, "magic_weapon": "terrible swift sword"}, 1.25),
    ],
)
def test_how_a_side_stands_changes_its_blows(client, attacker, mean_wounds):
    answer = post(client, melee(attacker=attacker)).json()

    assert answer["attacker"]["mean_wounds"] == pytest.approx(mean_wounds)


@pytest.mark.parametrize("support", [{"leader": 9}, {"horde": 2}])
def test_friends_nearby_make_a_side_harder_to_break(client, support):
    alone = {"unit": {**HUMAN, "traits": ["Horde"]}}

    without = post(client, melee(defender=alone)).json()
    supported = post(client, melee(defender=alone | support)).json()

    assert supported["defender"]["broken"] < without["defender"]["broken"]


def test_a_fight_to_the_end_favours_the_side_that_charged(client):
    answer = post(client, melee(charge=True, to_the_end=True)).json()

    assert answer["attacker"]["wins_in_the_end"] > answer["defender"]["wins_in_the_end"] > 0


def test_moving_and_cover_each_spoil_a_volley(client):
    answer = post(client, shooting(range=3, moved=True, cover="light")).json()

    assert answer["attacker"]["mean_wounds"] == pytest.approx(8 / 6 / 2)


@pytest.mark.usefixtures("made_up_language")
def test_what_is_not_modelled_is_named_in_english(client):
    answer = post(client, melee(attacker={"unit": RUNECALLER})).json()

    assert answer["not_modelled"] == ["Staff of Life", "Potion of Healing", "Scroll of Order 2", "Oathbound", "Spells"]


@pytest.mark.usefixtures("made_up_language")
@pytest.mark.parametrize(
    ("body", "fault"),
    [
        (
            melee(attacker={"unit": MANY_ATTACKS}, lift_caps=True),
            "Human troops would roll up to 594 dice, and Muster works out at most 200",
        ),
        (melee(attacker={"unit": MANY_WOUNDS}, defender={"unit": MANY_WOUNDS}, to_the_end=True), "too many wounds"),
        (melee(attacker={"unit": HUMAN, "wounds_taken": 16}), "attacker.wounds_taken: must leave a wound"),
        (melee(attacker={"unit": HUMAN, "stands_fighting": 5}), "attacker.stands_fighting: must be at most its 4"),
        (melee(attacker={"unit": HUMAN, "magic_weapon": "Caliburn"}), 'this unit has no magic weapon "Caliburn"'),
        (melee(defender={"unit": {"race": "Dwraf"}}), 'defender.unit.race: no race "Dwraf". Did you mean "Dwarf"'),
        (melee(facing="side"), "facing: must be 'front', 'flank' or 'rear'"),
        (shooting(attacker={"unit": HUMAN}, range=3), "no missile weapon"),
        (shooting(), "range: is missing"),
        (shooting(range=float("nan")), "range: must be"),
        ({"type": "casting", "dice": 8, "spell_level": 1}, "dice: must be at most 7"),
        ({"type": "duel"}, "type: must be"),
    ],
)
def test_a_refusal_names_its_cause_in_english(client, body, fault):
    response = post(client, body)

    assert response.status_code == 400
    assert fault in response.json()["error"]
