import json
from random import Random
from statistics import fmean, pstdev

import pytest
from hypothesis import given
from hypothesis import strategies as st

from armybuilder.games.legions.army_file import named
from armybuilder.odds.api import odds_answer
from rules.engine.files import BadFile
from rules.engine.legions.catalogue import book
from rules.engine.legions.odds.worth import STANDARD_FOES, best_upgrades, bouts
from rules.engine.legions.pricing import unit_price
from rules.engine.legions.stand import build_stand
from tests.helpers import RUNECALLER, TUSKERS, WARRIOR_TYPE, cases, enlisted, read
from tests.rules import dice_rolling
from tests.strategies import designs

HUMAN = {"race": "Human"}
HERO = {"race": "Human", "kind": "character"}
BOWS = {"race": "Human", "weapons": ["Bow"]}


def ask(attacker=HUMAN, defender=HUMAN, type="melee", **request):
    sides = {
        place: side if "unit" in side else {"unit": side}
        for place, side in (("attacker", attacker), ("defender", defender))
    }
    return odds_answer(json.dumps({"type": type, **sides, **request}).encode(), book())


def assert_matches(answer, expected):
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_matches(answer[key], value)
    elif isinstance(expected, list):
        length = max(len(answer), len(expected))
        assert [*answer, *[0] * (length - len(answer))] == pytest.approx(
            [*expected, *[0] * (length - len(expected))], abs=1e-8
        )
    else:
        assert answer == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("case", cases("odds.json"))
def test_cases(client, db, case):
    assert_matches(client.post("/api/odds", case["request"], content_type="application/json").json(), case["expected"])


def human(**more):
    return {**HUMAN, **more}


COLUMN = {"unit": HUMAN, "formation": "column"}
KNIGHTS = human(weapons=["Lance"], traits=["Shock 1", "Trample 1"])


@pytest.mark.parametrize(
    ("attacker", "defender", "table", "dice", "to_hit", "to_wound"),
    [
        (HUMAN, HUMAN, {}, 12, 4, 4),
        (KNIGHTS, HUMAN, {"charge": True}, 16, 2, 3),
        (KNIGHTS, human(traits=["Steadfast"]), {"charge": True}, 16, 3, 3),
        (HUMAN, human(weapons=["Spear"]), {"charge": True, "facing": "flank"}, 9, 2, 4),
        (KNIGHTS, human(traits=["Stakes"]), {"charge": True}, 12, 5, 4),
        (KNIGHTS, human(traits=["Stakes"]), {"charge": True, "position": "obstacle"}, 12, 5, 4),
        (HUMAN, human(traits=["Stakes"]), {"facing": "rear"}, 12, 2, 4),
        (KNIGHTS, HUMAN, {"charge": True, "facing": "rear", "position": "building"}, 12, 6, 4),
        (COLUMN, HUMAN, {}, 8, 4, 4),
        (COLUMN, HUMAN, {"position": "obstacle"}, 6, 5, 4),
        ({**COLUMN, "unit": human(traits=["Light Troops"])}, HUMAN, {}, 6, 4, 4),
        (human(stands=6, weapons=["Dual Weapons"]), HERO, {}, 12, 4, 4),
        ({"unit": human(stands=6), "stands_fighting": 5}, HERO, {}, 15, 4, 4),
        ({"unit": HUMAN, "wounds_taken": 8}, HUMAN, {}, 12, 5, 4),
        ({"unit": human(items=["Banner of Valour"]), "wounds_taken": 8}, HUMAN, {}, 12, 4, 4),
        (human(stats={"might": 0}), human(stats={"protection": 0}), {}, 12, 4, 7),
        (HUMAN, human(stats={"combat_skill": 0, "protection": 0}), {"position": "building"}, 12, 1, 1),
        (human(stats={"combat_skill": 0}), HUMAN, {}, 0, 7, 7),
        ({**HERO, "items": ["Elf Bane"]}, {"race": "Elf"}, {}, 3, 3, 2),
        ({**HERO, "items": ["Elf Bane"]}, {"race": "Dwarf"}, {}, 3, 3, 5),
        ({**HERO, "items": ["Headsman's Axe"], "weapons": ["Great Weapon"]}, {"race": "Ogre"}, {}, 3, 5, 4),
        ({**HERO, "items": ["Caliburn", "Terrible Swift Sword"]}, HUMAN, {}, 3, 3, 3),
        (
            {"unit": {**HERO, "items": ["Caliburn", "Terrible Swift Sword"]}, "magic_weapon": "terrible swift sword"},
            HUMAN,
            {},
            3,
            2,
            4,
        ),
        (HUMAN, {**HERO, "items": ["Terrible Swift Sword"]}, {}, 9, 6, 4),
        (BOWS, HUMAN, {"type": "shooting", "range": 12}, 8, 4, 4),
        (BOWS, HUMAN, {"type": "shooting", "range": 12.5, "moved": True}, 8, 6, 4),
        (BOWS, HUMAN, {"type": "shooting", "range": 24.5}, 0, 7, 7),
        (BOWS, human(traits=["Crew"]), {"type": "shooting", "range": 1}, 8, 5, 4),
        (BOWS, {**HERO, "base_width": 50}, {"type": "shooting", "range": 1}, 8, 5, 4),
        (BOWS, {**HERO, "base_width": 60, "items": ["Patriot Shield"]}, {"type": "shooting", "range": 1}, 8, 6, 5),
        (
            {**BOWS, **HERO, "items": ["Sharpshooter's Bow"]},
            HUMAN,
            {"type": "shooting", "range": 1, "cover": "light"},
            2,
            3,
            4,
        ),
        (human(weapons=["Handgun"]), HUMAN, {"type": "shooting", "range": 1, "moved": True}, 0, 7, 7),
        (human(weapons=["Rockets"]), HUMAN, {"type": "shooting", "range": 9}, 0, 7, 7),
    ],
)
def test_dice_and_scores(attacker, defender, table, dice, to_hit, to_wound):
    answer = ask(attacker, defender, **table)["attacker"]
    assert (answer["dice"], answer["mean_wounds"]) == (dice, pytest.approx(dice * (7 - to_hit) * (7 - to_wound) / 36))


def test_break_tests():
    def broken(defender, **side):
        certain = {**HERO, "stats": {"attacks": 1}}
        dummy = {**HUMAN, **defender, "stats": {"combat_skill": 0, "protection": 0, **defender.get("stats", {})}}
        return round(36 * ask(certain, {"unit": dummy, **side})["defender"]["removed"], 6)

    assert [broken({}), broken({"traits": ["Stubborn"]}), broken({"traits": ["Undead"]})] == [21, 15, 0]
    assert [broken({"stats": {"leadership": n}}) for n in (0, 1, 12)] == [36, 35, 1]
    assert [broken({}, leader=9), broken({"traits": ["Horde"]}, horde=1), broken({"traits": ["Swarm"]}, leader=9)] == [
        10,
        15,
        15,
    ]


ROLLED = {"stands": 4, "cs": 4, "a": 3, "mt": 4, "pr": 4, "wd": 4, "tl": 7}
FIGHTS = [
    (HUMAN, ROLLED, human(stands=6, traits=["Stubborn"]), {**ROLLED, "stands": 6, "stubborn": 1}, {"charge": True}),
    (
        TUSKERS,
        {**ROLLED, "cs": 6, "a": 4, "mt": 6, "pr": 9, "tl": 8, "lance": 1, "shock": 2, "trample": 1},
        {"race": "Troll", "traits": ["Regeneration 4+", "Unbreakable"]},
        {**ROLLED, "a": 4, "mt": 8, "pr": 9, "regen": 4, "unbreakable": 1},
        {"charge": True, "position": "uphill"},
    ),
    (
        human(weapons=["Dual Weapons"], traits=["Poisoned Attacks 4+"], items=["Banner of Despair"]),
        {**ROLLED, "dual": 1, "poison": 4, "despair": 1},
        {
            "unit": human(stands=6, weapons=["Pike"], traits=["Phalanx", "Fanatic"], stats={"leadership": 11}),
            "formation": "column",
        },
        {**ROLLED, "stands": 6, "column": 1, "phalanx": 1, "braced": 1, "fanatic": 1, "tl": 11},
        {"charge": True},
    ),
    (
        {**HERO, "items": ["Caliburn"], "stats": {"protection": 7}},
        {**ROLLED, "stands": 1, "pr": 7, "to_hit": 1, "to_wound": 1},
        {"unit": human(traits=["Undead"]), "formation": "column", "wounds_taken": 7},
        {**ROLLED, "column": 1, "left": 9, "unbreakable": 1},
        {"facing": "flank"},
    ),
    (
        human(traits=["Undead"]),
        {**ROLLED, "unbreakable": 1},
        human(traits=["Undead"]),
        {**ROLLED, "unbreakable": 1},
        {"charge": True, "position": "obstacle", "facing": "rear"},
    ),
]
TRIALS = 3000


def assert_agrees(exact, samples):
    assert abs(exact - fmean(samples)) <= 4 * pstdev(samples) / TRIALS**0.5 + 0.002


@pytest.mark.parametrize(("attacker", "first", "defender", "second", "table"), FIGHTS)
def test_rolled_dice_agree_in_melee(attacker, first, defender, second, table):
    dice, answer = Random(1), ask(attacker, defender, to_the_end=True, **table)
    fights = [dice_rolling.fight(dice, first, second, table) for _ in range(TRIALS)]
    for side, place in enumerate(("attacker", "defender")):
        assert_agrees(answer[place]["mean_wounds"], [dealt[side] for dealt, _, _ in fights])
        assert_agrees(answer[place]["wins"], [dealt[side] > dealt[1 - side] for dealt, _, _ in fights])
        assert_agrees(answer[place]["removed"], [removed[side] for _, removed, _ in fights])
        assert_agrees(answer[place]["wins_in_the_end"], [up[side] and not up[1 - side] for _, _, up in fights])


def test_rolled_dice_agree_for_machines():
    gun = human(weapons=["Organ Gun"], traits=["Poisoned Attacks 5+"])
    dice, answer = Random(1), ask(gun, human(traits=["Regeneration 5+"]), "shooting", range=10, cover="heavy")
    hits = [sum(dice.randint(1, 6) - 1 for _ in range(8)) for _ in range(TRIALS)]
    wounds = [dice_rolling.after_hits(dice, n, 5, 0, {"poison": 5}, {"pr": 4, "regen": 5}) for n in hits]
    assert_agrees(answer["attacker"]["mean_wounds"], wounds)
    assert_agrees(answer["defender"]["removed"], [n >= 16 for n in wounds])
    assert_agrees(answer["defender"]["unsteady"], [8 <= n < 16 for n in wounds])


@given(designs(), designs(), st.booleans(), st.sampled_from(["front", "flank", "rear"]), st.integers(0, 40))
def test_distributions_sum_to_one(first, second, charge, facing, inches):
    first, second = named(first, book()), named(second, book())
    answer = ask(first, second, charge=charge, facing=facing, to_the_end=True)
    sides = answer["attacker"], answer["defender"]
    assert [sum(side["wounds"]) for side in sides] == pytest.approx([1, 1])
    assert all(0 <= sum(side[key] for side in sides) <= 1 + 1e-9 for key in ("wins", "wins_in_the_end"))
    shooter = {**first, "weapons": list(dict.fromkeys([*first["weapons"], "Bow"]))}
    assert sum(ask(shooter, second, "shooting", range=inches)["attacker"]["wounds"]) == pytest.approx(1)


def test_what_is_not_modelled_is_named():
    assert ask(RUNECALLER, human(traits=["Horde", "Shock 1"]))["not_modelled"] == [
        *("Staff of Life", "Potion of Healing", "Scroll of Order 2", "Oathbound", "Spells", "Horde")
    ]


@pytest.mark.parametrize(
    ("request_", "fault"),
    [
        (
            {"attacker": human(stands=6, stats={"attacks": 99}), "lift_caps": True},
            "594 dice, and Muster works out at most 200",
        ),
        (
            {"attacker": human(stats={"wounds": 99}), "defender": human(stats={"wounds": 99}), "to_the_end": True},
            "too many wounds",
        ),
        ({"attacker": {"unit": HUMAN, "wounds_taken": 16}}, "attacker.wounds_taken: must leave a wound"),
        ({"defender": {"race": "Dwraf"}}, 'defender.unit.race: no race "Dwraf". Did you mean "Dwarf"'),
        ({"facing": "side"}, "facing: must be 'front', 'flank' or 'rear'"),
        ({"type": "shooting", "range": 3}, "no missile weapon"),
        ({"type": "shooting", "attacker": BOWS}, "range: is missing"),
        ({"type": "shooting", "attacker": BOWS, "range": float("nan")}, "range: must be"),
        ({"type": "casting", "dice": 8, "spell_level": 1}, "dice: must be at most 7"),
        ({"type": "duel"}, "type: must be"),
    ],
)
def test_refusals(request_, fault):
    with pytest.raises(BadFile, match=fault):
        ask(**request_)


def test_the_best_buy_adds_what_it_says():
    def worth(design):
        stand = build_stand(design, book())
        return unit_price(stand), fmean(chance for bout in bouts(stand, foes) for chance in bout)

    foes, (plain,) = [build_stand(design, book()) for design in STANDARD_FOES], read(HUMAN).units
    gains = best_upgrades(build_stand(plain, book()), foes)
    (dual,) = (gain for gain in gains if gain.label == "Dual Weapons")
    before, after = worth(plain), worth(plain.changed(weapons=["dual-weapons"]))
    assert (dual.points, dual.chance) == (after[0] - before[0], pytest.approx(after[1] - before[1]))
    assert gains[0].per_hundred == max(gain.per_hundred for gain in gains)
    from_list = best_upgrades(build_stand(enlisted(WARRIOR_TYPE)[0], book()), foes)
    assert {gain.label for gain in from_list} <= {
        "Heavy Armour (for Medium Armour)",
        "Great Weapon (for Shield)",
        "+1 Wd",
    }
