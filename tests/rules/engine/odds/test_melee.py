import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine.legions.catalogue import book
from rules.engine.legions.odds.fight import fight_of, win_chance
from rules.engine.legions.odds.fighter import Fighter
from rules.engine.legions.odds.melee import Melee, strike
from rules.engine.legions.odds.rounds import outcomes
from rules.engine.legions.stand import build_stand
from tests.helpers import RUNECALLER
from tests.rules.engine.odds.units import fighter, hero, mean_wounds, with_traits
from tests.strategies import designs

KNIGHTS = {"weapons": ["Lance"], "traits": ["Shock 1", "Trample 1"]}
TWO_SWORDS = hero(items=["Caliburn", "Terrible Swift Sword"])
STAKES = with_traits("Stakes")


def melee(attacker=None, defender=None, **situation):
    """Each side is a Fighter, or else a unit that is fresh and in line."""
    sides = [side if isinstance(side, Fighter) else fighter(side) for side in (attacker, defender)]
    return Melee(*sides, **situation)


# The attacker's dice, and its scores to hit and to wound.
ATTACKS = {
    "equal troops": (melee(), 12, 4, 4),
    "a charge": (melee(KNIGHTS, charge=True), 16, 2, 3),
    "steadfast cancels the +1": (melee(KNIGHTS, with_traits("Steadfast"), charge=True), 16, 3, 3),
    "spears do not guard a flank": (melee({}, {"weapons": ["Spear"]}, charge=True, facing="flank"), 9, 2, 4),
    "stakes stop a charge": (melee(KNIGHTS, STAKES, charge=True), 12, 5, 4),
    "stakes add nothing to an obstacle": (melee(KNIGHTS, STAKES, charge=True, position="obstacle"), 12, 5, 4),
    "stakes do not guard the rear": (melee({}, STAKES, facing="rear"), 12, 2, 4),
    "a building has no rear": (melee(KNIGHTS, charge=True, facing="rear", position="building"), 12, 6, 4),
    "a column has support": (melee(fighter(column=True)), 8, 4, 4),
    "no support over an obstacle": (melee(fighter(column=True), position="obstacle"), 6, 5, 4),
    "no support for light troops": (melee(fighter(with_traits("Light Troops"), column=True)), 6, 4, 4),
    "three stands reach one": (melee({"stands": 6, "weapons": ["Dual Weapons"]}, hero()), 12, 4, 4),
    "the player counts the stands": (melee(fighter({"stands": 6}, stands_fighting=5), hero()), 15, 4, 4),
    "unsteady": (melee(fighter(wounds_taken=8)), 12, 5, 4),
    "a banner keeps it steady": (melee(fighter({"items": ["Banner of Valour"]}, wounds_taken=8)), 12, 4, 4),
    "no might": (melee({"stats": {"might": 0}}, {"stats": {"protection": 0}}), 12, 4, 7),
    "no defence": (melee({}, {"stats": {"combat_skill": 0, "protection": 0}}, position="building"), 12, 1, 1),
    "no combat skill": (melee({"stats": {"combat_skill": 0}}), 0, 7, 7),
    "a bane against its race": (melee(hero(items=["Elf Bane"]), {"race": "Elf"}), 3, 3, 2),
    "a bane against another": (melee(hero(items=["Elf Bane"]), {"race": "Dwarf"}), 3, 3, 5),
    "two great weapons": (melee(hero(items=["Headsman's Axe"], weapons=["Great Weapon"]), {"race": "Ogre"}), 3, 5, 4),
    "the first magic weapon": (melee(TWO_SWORDS), 3, 3, 3),
    "a chosen magic weapon": (melee(fighter(TWO_SWORDS, magic_weapon="terrible-swift-sword")), 3, 2, 4),
    "the enemy's magic weapon": (melee({}, hero(items=["Terrible Swift Sword"])), 9, 6, 4),
}


@pytest.mark.parametrize(("situation", "dice", "to_hit", "to_wound"), ATTACKS.values(), ids=ATTACKS)
def test_the_attackers_dice_and_scores(situation, dice, to_hit, to_wound):
    attack = strike(situation, situation.attacker)

    assert attack.dice == dice
    assert attack.mean_wounds == pytest.approx(mean_wounds(dice, to_hit, to_wound))


@pytest.mark.parametrize(
    ("situation", "note"),
    [
        (melee(charge=True, position="obstacle"), "The obstacle cancels every bonus of the charge."),
        (melee({}, STAKES, charge=True), "Stakes cancels every bonus of the charge."),
        (melee({}, {"weapons": ["Spear"]}, charge=True), "The enemy's Spear cancels the +1 for charging."),
        (melee(fighter(column=True), position="building"), "No support: The building."),
    ],
)
def test_a_note_says_what_took_a_bonus_away(situation, note):
    notes = strike(situation, situation.attacker).notes

    assert [str(text) for text in notes] == [note]


@pytest.mark.parametrize(
    ("traits", "leadership", "state", "breaks_in_36"),
    [
        ([], 7, {}, 21),
        (["Stubborn"], 7, {}, 15),
        (["Undead"], 7, {}, 0),
        ([], 0, {}, 36),
        ([], 1, {}, 35),
        ([], 12, {}, 1),
        ([], 7, {"leader": 9}, 10),
        (["Horde"], 7, {"horde": 1}, 15),
        (["Swarm"], 7, {"leader": 9}, 15),
    ],
)
def test_the_break_test_after_losing_by_one(traits, leadership, state, breaks_in_36):
    one_sure_wound = hero(stats={"attacks": 1})
    helpless = {"traits": traits, "stats": {"combat_skill": 0, "protection": 0, "leadership": leadership}}

    _, loser = outcomes(melee(one_sure_wound, fighter(helpless, **state)))

    assert loser.removed == pytest.approx(breaks_in_36 / 36)


def test_what_is_not_modelled_is_named():
    names = melee(RUNECALLER, with_traits("Horde", "Shock 1")).not_modelled()

    assert [str(name) for name in names] == [
        "Staff of Life",
        "Potion of Healing",
        "Scroll of Order 2",
        "Oathbound",
        "Spells",
        "Horde",
    ]


fighters = designs().map(lambda design: Fighter(build_stand(design, book())))
melees = st.builds(Melee, fighters, fighters, charge=st.booleans(), facing=st.sampled_from(["front", "flank", "rear"]))


@given(melees)
def test_each_sides_wounds_sum_to_one(situation):
    for side in (situation.attacker, situation.defender):
        assert sum(strike(situation, side).wounds) == pytest.approx(1)


@given(melees)
def test_at_most_one_side_wins_a_round(situation):
    attacker, defender = outcomes(situation)

    assert 0 <= attacker.wins + defender.wins <= 1 + 1e-9


@given(melees)
def test_at_most_one_side_wins_in_the_end(situation):
    fight = fight_of(situation)

    assert 0 <= win_chance(fight) + win_chance(fight.mirrored) <= 1 + 1e-9
