import pytest

from armybuilder.exchange.formats.answer import pricing_answer
from rules.engine import world_of_legend
from rules.engine.files import BadFile
from tests.helpers import codes, priced

CAPTAIN, SOLDIERS = {"troop": "Captain"}, {"troop": "Soldiers"}


def facts(game, unit):
    return pricing_answer(priced(unit, game=game))["units"][0]["facts"]


def test_mathain_options():
    (card,) = priced({"troop": "captain", "options": ["horse"]}, game="mathain").cards
    assert (card.points, card.answer["facts"]) == (25, {"move": 20, "attacks": 3, "defence": 4, "strength": "C"})
    (archers,) = priced({"troop": "Archers"}, game="mathain", faction="Wastes of Morga").cards
    assert (archers.points, archers.answer["facts"]["strength"]) == (25, "5")
    (riders,) = priced({"troop": "Forest Horse Archers"}, game="mathain", faction="Woods of Thirion").cards
    assert "No range is given" in riders.details[0].text


@pytest.mark.parametrize(
    ("units", "settings", "problems"),
    [
        ([CAPTAIN, {**SOLDIERS, "copies": 2}], {"points_limit": 499}, []),
        ([CAPTAIN, {**SOLDIERS, "copies": 2}], {}, ["commanders-min"]),
        ([], {"points_limit": 100}, ["commanders-min"]),
        ([CAPTAIN, {**SOLDIERS, "copies": 15}], {"points_limit": None}, []),
        ([CAPTAIN, {**SOLDIERS, "copies": 16}], {"points_limit": None}, ["commanders-min"]),
        ([CAPTAIN, {**SOLDIERS, "copies": 2}], {"points_limit": 79}, ["over-limit"]),
        ([{**CAPTAIN, "copies": 2}, {**SOLDIERS, "copies": 3}], {}, ["infantry-min"]),
        (
            [CAPTAIN, {**SOLDIERS, "copies": 2}, {"troop": "Knights", "copies": 3}, {"troop": "Chariot"}],
            {"points_limit": 250},
            [],
        ),
        (
            [CAPTAIN, {**SOLDIERS, "copies": 2}, {"troop": "Knights", "copies": 4}],
            {"points_limit": 250},
            ["cavalry-max"],
        ),
        (
            [CAPTAIN, {**SOLDIERS, "copies": 2}, {"troop": "Chariot"}, {"troop": "Crossbowmen"}],
            {"points_limit": 250},
            ["special-max"],
        ),
        (
            [{"troop": "Merlin"}, {"troop": "Hunters", "copies": 2}],
            {"faction": "Woods of Thirion", "points_limit": 250},
            [],
        ),
        (
            [{"troop": "Druid"}, {"troop": "Raiders", "copies": 2}],
            {"faction": "Wastes of Morga", "points_limit": 250},
            ["commanders-min"],
        ),
    ],
)
def test_mathain_limits(units, settings, problems):
    assert codes(priced(*units, game="mathain", **settings).problems) == problems


@pytest.mark.parametrize(
    ("unit", "expected"),
    [
        ({"models": 20, "frontage": 5}, {"unit_strength": 20, "rank_bonus": 2, "armour_value": 7}),
        ({"models": 20, "frontage": 5, "special_rules": ["horde"]}, {"rank_bonus": 3}),
        ({"models": 14, "frontage": 5}, {"rank_bonus": 1}),
        ({"models": 20, "frontage": 4}, {"rank_bonus": 0}),
        ({"troop_type": "Monstrous Infantry", "models": 9, "frontage": 6}, {"unit_strength": 27, "rank_bonus": 1}),
        (
            {"troop_type": "Behemoths", "models": 2, "frontage": 1, "wounds": 6, "special_rules": ["Horde"]},
            {"unit_strength": 12, "rank_bonus": 0},
        ),
        ({"armour": "Light armor", "shield": True, "barding": True}, {"armour_value": 4, "armour_value_in_combat": 4}),
        (
            {"armour": "Heavy armour", "shield": True, "weapons": ["Halberd"]},
            {"armour_value": 4, "armour_value_in_combat": 5},
        ),
        ({"armour": None, "special_rules": ["Armoured Hide (2)"]}, {"armour_value": 5}),
        (
            {
                "armour": "Full plate armour",
                "shield": True,
                "weapons": ["Flail"],
                "special_rules": ["Armoured Hide (3)"],
            },
            {"armour_value": 2, "armour_value_in_combat": 2},
        ),
    ],
)
def test_world_of_legend_facts(unit, expected):
    assert expected.items() <= facts("world-of-legend", unit).items()


def test_world_of_legend_problems_advice_and_glossary():
    roster = priced(
        {"models": 20, "points_per_model": 100, "weapons": ["Lance"], "wizard": True, "shield": True},
        {
            "troop_type": "War Beasts",
            "points_per_model": 1,
            "weapons": ["Lance"],
            "wizard": True,
            "barding": True,
            "special_rules": ["Hatred (Elves)"],
        },
        game="world-of-legend",
    )
    assert (roster.total, codes(roster.problems)) == (2010, ["over-limit"])
    assert [codes(card.problems + card.advice) for card in roster.cards] == [["weapon-troop-type", "wizard-armour"], []]
    assert [term.label for term in roster.glossary] == ["Armour Bane", "Hatred"]
    assert len(world_of_legend.SPECIAL_RULES) == 76


def test_a_mixed_units_profile():
    models = [
        {"count": 2, "points": 5, "m": 6, "ws": 4, "t": 4, "ld": 7, "sv": 4, "abilities": ["Infiltrate", "Fear"]},
        {"count": 2, "m": 5, "ws": 3, "t": 4, "ld": 6, "sv": None, "abilities": ["fear"]},
        {"count": 1, "points": 9, "m": 7, "ws": 5, "t": 3, "ld": 9, "sv": 5, "abilities": ["Fear"]},
    ]
    (card,) = priced({"models": models}, game="warband").cards
    assert card.answer["facts"] == {
        **{"models": 5, "move": 5, "ws": 3, "toughness": 4, "leadership": 9, "saves": [None, 4, 5]},
        "partial_abilities": ["Infiltrate"],
    }
    assert (card.points, codes(card.advice)) == (19, ["partial-ability"])


LEADER, PAIR = {"leader": True, "models": [{"points": 9}]}, {"models": [{"count": 2}]}


@pytest.mark.parametrize(
    ("units", "limit", "problems", "break_point"),
    [
        ([LEADER, {**PAIR, "copies": 2}], None, [], 3),
        ([LEADER, PAIR], 8, ["over-limit"], 2),
        ([PAIR], None, ["leader"], 1),
        ([{**LEADER, "copies": 2}], None, ["leader"], 1),
        ([{**PAIR, "leader": True}], None, ["leader"], 1),
        ([LEADER, {"models": [{}]}], None, ["unit-size"], 1),
    ],
)
def test_warband_problems_and_break_point(units, limit, problems, break_point):
    roster = priced(*units, game="warband", points_limit=limit)
    assert codes([*roster.problems, *(problem for card in roster.cards for problem in card.problems)]) == problems
    assert pricing_answer(roster)["facts"]["break_point"] == break_point


def manus(name, *initiatives, **more):
    return {
        "name": name,
        "soldiers": [{"leader": True, "initiative": n} for n in initiatives] + [{"initiative": 99}],
        **more,
    }


def test_a_soldiers_figures():
    rider = {
        "name": "Aldric",
        "leader": True,
        "initiative": 60,
        "move": 8,
        "mastery": 70,
        "steed": {"type": "War Pony", "initiative": 20},
    }
    found = facts("battlelust", {"soldiers": [rider]})
    assert found["soldiers"] == [{"name": "Aldric", "dodge": 40, "secondary": 60, "other": 55, "initiative": 80}]
    assert found["initiative"] == 80


def test_the_order_of_acting_and_a_manuss_problems():
    roster = priced(
        manus("None"),
        manus("Zero", 0),
        manus("B", 50, copies=2),
        manus("A", 50),
        manus("Two", 70, 10),
        game="battlelust",
    )
    assert pricing_answer(roster)["facts"]["order"] == ["Two", "B", "B", "A", "Zero", "None"]
    assert [codes(card.problems) for card in roster.cards] == [["leader"], [], [], [], ["leader"]]
    odd = priced({"soldiers": [{"physique": 14, "company_leader": True}] * 9}, game="battlelust")
    assert (codes(odd.cards[0].advice), codes(odd.problems)) == (["manus-size", "physique"], ["company-leader"])


@pytest.mark.parametrize(
    ("game", "unit", "fault"),
    [
        ("mathain", {"troop": "Priest", "options": ["Horse"]}, 'units[0].options[0]: no Priest option "Horse".'),
        ("mathain", {"troop": "Merlin"}, 'units[0].troop: no Kingdom of Mathain troop "Merlin".'),
        ("mathain", {"troop": "Captain", "options": ["Horse", "horse"]}, 'units[0].options: lists "horse" twice.'),
        ("mathain", {"troop": 3}, "units[0].troop: must be text"),
        (
            "world-of-legend",
            {"weapons": ["Halbard"]},
            'units[0].weapons[0]: no weapon "Halbard". Did you mean "Halberd"?',
        ),
        ("world-of-legend", {"special_rules": ["Armoured Hide"]}, "units[0].special_rules[0]: needs a number"),
        ("world-of-legend", {"frontage": 0}, "units[0].frontage: must be at least 1"),
        ("warband", {"models": []}, "units[0].models: needs at least 1 entry."),
        ("warband", {"models": [{"wss": 3}]}, 'units[0].models[0].wss: there is no such key. Did you mean "ws"?'),
        (
            "battlelust",
            {"soldiers": [{"steed": {"type": "mule"}}]},
            'units[0].soldiers[0].steed.type: no steed "mule".',
        ),
        ("chess", {}, 'game: must be "legions-of-battle", "mathain"'),
    ],
)
def test_refusals(game, unit, fault):
    with pytest.raises(BadFile) as refused:
        priced(unit, game=game)
    assert str(refused.value).startswith(fault)
