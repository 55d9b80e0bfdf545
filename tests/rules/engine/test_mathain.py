import pytest

from rules.engine import mathain
from rules.engine.entry_rows import overlaid
from rules.engine.roster import Term, Track
from tests.helpers import codes, in_words, priced

THIRION = "Woods of Thirion"
MORGA = "Wastes of Morga"


def army(*units, **settings):
    return priced(*units, game="mathain", **settings)


def card(troop, faction="Kingdom of Mathain", **unit):
    return army({"troop": troop, **unit}, faction=faction).cards[0]


def shipped_row(section, key):
    return next(row for row in mathain.shipped_rows()[section] if row["key"] == key)


def catalogue_with(**rows):
    return mathain.freeze(overlaid(mathain.shipped_rows(), rows))


def card_in(catalogue, troop_key):
    return in_words(mathain.card(mathain.Unit(troop=troop_key), mathain.ArmySettings(), catalogue))


def test_an_option_adds_its_price():
    assert card("captain", options=["horse"]).points == 25


def test_a_horse_replaces_its_riders_move():
    facts = card("Captain", options=["Horse"]).answer["facts"]

    assert facts == {"move": 20, "attacks": 3, "defence": 4, "strength": "C"}


@pytest.mark.parametrize(("faction", "points"), [("Kingdom of Mathain", 50), (MORGA, 25)])
def test_a_troops_name_is_looked_up_in_the_armys_faction(faction, points):
    assert card("Archers", faction).points == points


def test_a_troops_reminder_is_on_its_card():
    assert card("Forest Horse Archers", THIRION).details == (Term("Rule", "No range is given: agree on one."),)


@pytest.mark.parametrize(
    ("troop", "tracks"), [("Soldiers", [Track("Losses", 10)]), ("Captain", [Track("Hits", 2)]), ("Chariot", [])]
)
def test_strength_decides_the_boxes_to_tick(troop, tracks):
    assert list(card(troop).tracks) == tracks


@pytest.mark.parametrize(
    ("troop", "faction"), [("Priest", "Kingdom of Mathain"), ("Merlin", THIRION), ("Druid", MORGA)]
)
def test_a_wizard_has_the_rule_for_wizards(troop, faction):
    assert "Wizard" in [term.label for term in card(troop, faction).glossary]


def test_a_wizard_is_still_one_when_its_reminder_is_reworded():
    catalogue = catalogue_with(troops=[{**shipped_row("troops", "mathain-priest"), "summary": "Zauberer."}])

    assert "Wizard" in [term.label for term in card_in(catalogue, "mathain-priest").glossary]


def test_mentioning_wizards_does_not_make_a_troop_one():
    catalogue = catalogue_with(troops=[{**shipped_row("troops", "mathain-captain"), "summary": "Hates wizards."}])

    assert "Wizard" not in [term.label for term in card_in(catalogue, "mathain-captain").glossary]


@pytest.mark.parametrize(
    ("changes", "house_rules"),
    [
        ({"name": "Marshal", "summary": "Bold."}, []),
        ({"points": 30}, [Term("Changed", "Captain")]),
        ({"key": "marshal", "name": "Marshal"}, [Term("Custom entries", "Marshal")]),
    ],
)
def test_new_figures_are_a_house_rule_and_new_wording_is_not(changes, house_rules):
    row = {**shipped_row("troops", "mathain-captain"), **changes}

    assert list(card_in(catalogue_with(troops=[row]), row["key"]).house_rules) == house_rules


def test_a_changed_faction_is_a_house_rule():
    catalogue = catalogue_with(factions=[{**shipped_row("factions", "mathain"), "cavalry": 9}])

    roster = in_words(mathain.roster(mathain.ArmySettings(), (), catalogue))

    assert roster.house_rules == (Term("Changed: faction", "Kingdom of Mathain"),)


@pytest.mark.parametrize(
    ("troops", "points_limit", "problems"),
    [
        ({"Captain": 1, "Soldiers": 2}, 499, []),
        ({"Captain": 1, "Soldiers": 2}, 500, ["commanders-min"]),
        ({}, 100, ["commanders-min"]),
        ({"Captain": 1, "Soldiers": 15}, None, []),
        ({"Captain": 1, "Soldiers": 16}, None, ["commanders-min"]),
        ({"Captain": 1, "Soldiers": 2}, 79, ["over-limit"]),
        ({"Captain": 2, "Soldiers": 3}, 500, ["infantry-min"]),
        ({"Captain": 1, "Soldiers": 2, "Knights": 3, "Chariot": 1}, 250, []),
        ({"Captain": 1, "Soldiers": 2, "Knights": 4}, 250, ["cavalry-max"]),
        ({"Captain": 1, "Soldiers": 2, "Chariot": 1, "Crossbowmen": 1}, 250, ["special-max"]),
    ],
)
def test_the_limits(troops, points_limit, problems):
    units = [{"troop": troop, "copies": copies} for troop, copies in troops.items()]

    assert codes(army(*units, points_limit=points_limit).problems) == problems


def test_the_limit_is_500_points_unless_another_is_given():
    assert army().limit == 500


def test_merlin_counts_as_a_commander():
    assert army({"troop": "Merlin"}, {"troop": "Hunters", "copies": 2}, faction=THIRION, points_limit=250).legal


def test_a_problem_gives_the_count_the_factions_rule_and_the_way_out():
    roster = army({"troop": "Druid"}, {"troop": "Raiders", "copies": 2}, faction=MORGA, points_limit=500)

    assert roster.all_problems == ["The army needs 4 commanders (2 for each full 250 points) and has 1. Add 3."]


def test_a_cards_subtitle_does_not_repeat_its_category():
    assert army({"troop": "Soldiers"}).cards[0].subtitle == "Regiment of 10"
