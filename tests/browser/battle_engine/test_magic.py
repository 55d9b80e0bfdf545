"""Spells in the page's script, where no trait or effect in the odds does the same."""

import pytest

from rules.engine.legions.catalogue import book
from rules.engine.legions.odds.dice import NEVER
from rules.engine.legions.play.spells import spell_rule
from tests.browser.battle_engine.script import armies, casting, sides_of, stored_army

pytestmark = pytest.mark.browser

MAGE = {"kind": "character", "mage": {"level": 2, "mana": 12, "realms": ["Earth", "Fire"]}}


@pytest.fixture(scope="module")
def sides():
    warded = {"kind": "character", "items": ["Mage Bane"], "traits": ["Regeneration 5+"]}
    return armies([{}, {**MAGE, "traits": ["Poisoned Attacks 2+"]}], [{}, warded])


@pytest.fixture
def strike_after(script, sides):
    def strike(*taps):
        return script.ask(sides, "strike", striker={"key": "0-0"}, target={"key": "1-0"}, taps=taps)

    return strike


@pytest.mark.parametrize(
    ("spells", "to_hit"),
    [
        (["spirit-3", "darkness-4"], 4),
        (["spirit-3", "earth-3"], 3),
        (["darkness-4", "light-4"], 5),
        (["chaos-3", "darkness-4"], 4),
        (["fire-4"], 2),
    ],
    ids=["Bless and Curse cancel", "two bonuses", "two penalties", "Warp ignores a Curse", "Weapon"],
)
def test_the_score_to_hit_under_spells(strike_after, spells, to_hit):
    assert strike_after(*(casting(spell, "0-0") for spell in spells))["toHit"] == to_hit


@pytest.mark.parametrize(
    ("die", "scores"), [(1, [5, 4]), (2, [4, 5]), (3, [4, 4]), (4, [3, 4]), (5, [4, 3]), (6, [3, 3])]
)
def test_gift_of_chaos_does_what_its_die_says(strike_after, die, scores):
    attack = strike_after(casting("chaos-4", "0-0", die=die))

    assert [attack["toHit"], attack["toWound"]] == scores


def test_protection_adds_half_as_much_again(strike_after):
    assert strike_after(casting("beast-4", "1-0"))["protection"]["value"] == 6


def test_flaming_arrows_do_nothing_in_melee(strike_after):
    assert strike_after(casting("fire-2", "0-0"))["poison"] == NEVER


def test_of_two_spells_on_one_stat_only_the_better_counts_even_with_the_caps_lifted(script):
    army = stored_army({}, lift_caps=True)
    taps = [casting("fire-3", "1-0"), casting("beast-4", "1-0")]

    attack = script.ask(sides_of(army, army), "strike", striker={"key": "0-0"}, target={"key": "1-0"}, taps=taps)

    assert attack["protection"]["value"] == 12


@pytest.mark.parametrize(
    ("aura", "leaderships"),
    [("spirit-5", [7, 11, 7]), ("light-5", [8, 7, 7]), ("darkness-5", [7, 7, 6])],
    ids=["Legendary Aspect", "Beacon of Light", "Despair"],
)
def test_what_an_aura_does_to_a_unit_a_character_and_an_enemy(script, sides, aura, leaderships):
    taps = [casting(aura, lasts="aura")]

    tests = [script.ask(sides, "leadershipTest", key=key, taps=taps) for key in ("0-0", "0-1", "1-0")]

    assert [test["leadership"] for test in tests] == leaderships


@pytest.mark.parametrize(("spell", "number"), [("fire-1", 12), ("earth-4", 16)], ids=["Fireball", "Tremors"])
def test_mage_bane_hinders_only_a_spell_that_attacks_its_wearer(script, sides, spell, number):
    assert script.ask(sides, "numberToReach", caster="0-1", spell=spell, on="casting", target="1-1") == number


@pytest.mark.parametrize(
    ("caster", "on", "number"),
    [("0-1", "casting", 8), ("0-1", "dispelling", 7), ("1-1", "casting", 9), ("1-1", "dispelling", 8)],
)
def test_banish_magic_works_against_the_enemys_spells(script, sides, caster, on, number):
    taps = [casting("order-5", lasts="aura")]

    assert script.ask(sides, "numberToReach", caster=caster, spell="fire-2", on=on, taps=taps) == number


def test_a_magic_missile_can_be_regenerated_and_is_never_poisoned(script, sides):
    attack = script.ask(sides, "magicMissile", caster="0-1", spell="fire-1", target="1-1")

    assert attack["regeneration"] == 5
    assert attack["poison"] == NEVER


def test_the_page_shows_as_reminders_the_spells_that_the_manual_says(script, sides):
    rules = {key: spell_rule(spell, "") for key, spell in book().spells.items() if spell.lasts != "instant"}

    shown = script.ask(sides, "spellsOn", key="0-0", taps=[casting(key, "0-0") for key in rules])

    assert [spell["isReminder"] for spell in shown] == [not rule.working.counts_in_the_dice for rule in rules.values()]
