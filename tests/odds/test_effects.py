"""What each effect does to the odds, against a printed rule that does the same."""

import pytest

pytestmark = pytest.mark.django_db

HUMAN = {"race": "Human"}
ARCHER = {"race": "Human", "weapons": ["Bow"]}


@pytest.fixture
def odds(client):
    def ask(attacker, defender=HUMAN, effects=(), type="melee", items=(), **situation):
        """A unit with the trait "Knack" has the effects."""
        homebrew = {"traits": [{"name": "Knack", "effects": effects}], "items": items}
        sides = {"attacker": {"unit": attacker}, "defender": {"unit": defender}}
        request = {"type": type, "homebrew": homebrew, **sides, **situation}
        answer = client.post("/api/odds", request, content_type="application/json").json()
        assert "error" not in answer
        return answer

    return ask


def having(unit, *traits):
    return {**unit, "traits": traits}


KNACKY = having(HUMAN, "Knack")


def effect(on, amount, when="always", **more):
    return [{"on": on, "amount": amount, "when": when, **more}]


@pytest.mark.parametrize("situation", [{}, {"charge": True}, {"charge": True, "position": "obstacle"}], ids=str)
@pytest.mark.parametrize(("on", "printed"), [("to_hit", "Shock 1"), ("attacks", "Trample 1")])
def test_a_charging_effect_is_a_charge_bonus(odds, on, printed, situation):
    situation = {**situation, "to_the_end": True}

    assert odds(KNACKY, effects=effect(on, 1, "charging"), **situation) == odds(having(HUMAN, printed), **situation)


def test_a_bonus_to_wound_is_a_great_weapons(odds):
    assert odds(KNACKY, effects=effect("to_wound", 1)) == odds({**HUMAN, "weapons": ["Great Weapon"]})


def test_a_guard_against_a_charge_is_steadfasts(odds):
    guarded = odds(HUMAN, KNACKY, effect("enemy_to_hit", -1, "charged"), charge=True)

    assert guarded == odds(HUMAN, having(HUMAN, "Steadfast"), charge=True)


def test_being_charged_counts_even_if_the_bonuses_are_cancelled(odds):
    answer = odds(HUMAN, KNACKY, effect("attacks", 1, "charged"), charge=True, position="obstacle")

    assert answer["defender"]["dice"] == 16


@pytest.mark.parametrize(("enemy", "dice"), [("Goblin", 16), ("Orc", 12)])
def test_an_effect_against_a_race_knows_it_by_name(odds, enemy, dice):
    answer = odds(KNACKY, {"race": enemy}, effect("attacks", 1, "against", race="GOBLIN"))

    assert answer["attacker"]["dice"] == dice


def test_attacks_stop_at_0(odds):
    assert odds(KNACKY, effects=effect("attacks", -3) * 2)["attacker"]["dice"] == 0


def test_a_stat_of_0_stays_0(odds):
    assert odds({**KNACKY, "stats": {"attacks": 0}}, effects=effect("attacks", 3))["attacker"]["dice"] == 0


@pytest.mark.parametrize(("own", "amount", "like"), [(7, 2, 9), (11, 3, 12), (2, -3, 1), (0, 3, 0)])
def test_leadership_stays_within_1_to_12(odds, own, amount, like):
    changed = odds({**KNACKY, "stats": {"leadership": own}}, effects=effect("leadership", amount))

    assert changed == odds({**HUMAN, "stats": {"leadership": like}})


def test_a_bonus_to_shoot_is_a_better_skill(odds):
    helped = odds(having(ARCHER, "Knack"), effects=effect("shooting_to_hit", 1), type="shooting", range=6)

    assert helped == odds({**ARCHER, "stats": {"missile_skill": 3}}, type="shooting", range=6)


def test_being_hard_to_shoot_is_as_a_crew_is(odds):
    hidden = odds(ARCHER, KNACKY, effect("shot_at", -1), type="shooting", range=6)

    assert hidden == odds(ARCHER, having(HUMAN, "Crew"), type="shooting", range=6)


@pytest.mark.parametrize(("carried", "dice"), [(["Flail", "Caliburn"], 5), (["Caliburn", "Flail"], 3)])
def test_a_magic_weapons_effects_count_only_while_it_is_in_use(odds, carried, dice):
    flail = {"name": "Flail", "kind": "weapon", "effects": effect("attacks", 2)}

    assert odds({**HUMAN, "kind": "character", "items": carried}, items=[flail])["attacker"]["dice"] == dice


def test_a_trait_with_no_effect_is_named_as_not_modelled(odds):
    assert odds(KNACKY)["not_modelled"] == ["Knack"]
