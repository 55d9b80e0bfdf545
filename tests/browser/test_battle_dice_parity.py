"""For generated units and situations, the page's script gives the dice and the scores that the odds do."""

from dataclasses import replace
from random import Random
from typing import get_args

import pytest

from armybuilder.sharing.snapshots import choices_in
from rules.engine.legions.army import stands_of
from rules.engine.legions.effects import Effect
from rules.engine.legions.odds.attack import TO_HIT, TO_WOUND
from rules.engine.legions.odds.dice import NEVER, at_least, best_two
from rules.engine.legions.odds.fighter import Fighter, magic_weapons
from rules.engine.legions.odds.melee import Facing, Melee, Position, strike
from rules.engine.legions.odds.rounds import break_chance, break_test
from rules.engine.legions.odds.shooting import Cover, Volley, shoot, shooting_weapons
from rules.engine.legions.stand import gather_traits
from rules.engine.legions.weapon_price import parse_hits
from tests.browser.battle_engine import generated_units
from tests.browser.battle_engine.script import script_in, sides_of, stored_army

pytestmark = pytest.mark.browser

UNITS_A_SIDE = 50
SITUATIONS = 500  # of each kind, for each pair of armies
STEPS = {str(TO_HIT): "toHit", str(TO_WOUND): "toWound", "One more wound": "poison", "Wound cancelled": "regeneration"}

# The odds know no spells, but some do just what a trait or an invented effect does.
SPELLS_AS_TRAITS = {
    "spirit-2": ("steadfast",),
    "life-3": ("regeneration:6+",),
    "earth-1": ("stubborn",),
    "death-3": ("undead",),
    "water-5": ("shock:1",),
    "beast-5": ("shock:1", "trample:1"),
}
SPELLS_AS_EFFECTS = {
    "spirit-3": {"to_hit": 1},
    "light-3": {"shot_at": -1},
    "light-4": {"to_hit": -1, "shooting_to_hit": -1},
    "air-3": {"shooting_to_hit": -2},
    "earth-3": {"attacks": 1, "to_hit": 1, "to_wound": 1},
    "earth-4": {"to_hit": -1, "shooting_to_hit": -1},
    "water-4": {"shooting_to_hit": -3, "shot_at": -3},
    "darkness-1": {"shot_at": -1},
    "darkness-4": {"to_hit": -1, "shooting_to_hit": -1},
}
FOR_THE_ARMY = ("water-5", "beast-5", "earth-3")
NOT_FOR_CHARACTERS = ("water-5", "beast-5")


def under(spell, stand):
    """The stand that the odds would see, if it had for good what the spell gives."""
    if spell in NOT_FOR_CHARACTERS and stand.design.kind == "character":
        return stand
    if spell in SPELLS_AS_TRAITS:
        gained, _free = gather_traits(SPELLS_AS_TRAITS[spell], stand.catalogue)
        return replace(stand, traits={**gained, **stand.traits})  # a spell gives the lowest level
    effects = tuple(Effect(on=on, amount=amount) for on, amount in SPELLS_AS_EFFECTS[spell].items())
    charm = replace(stand.catalogue.items["staff-of-life"], effects=effects)
    return replace(stand, items=[*stand.items, charm])


class Situations:
    """Two armies, and random meetings of their units. Each is given twice: for the odds, and for the script."""

    def __init__(self, seed, lift_caps):
        self.random = Random(seed)
        armies = [self.army(lift_caps), self.army(lift_caps)]
        self.sides = sides_of(*armies)
        self.stands = {}
        for side, army in enumerate(armies):
            choices = choices_in(army)
            stands = stands_of(choices.design, choices.catalogue)
            for unit, place in enumerate(self.sides[side]["card_places"]):
                self.stands[side, unit] = stands[place]

    def army(self, lift_caps):
        invented = generated_units.inventions(self.random)
        units = [generated_units.unit(self.random, invented) for _ in range(UNITS_A_SIDE)]
        return stored_army(*units, homebrew=invented, lift_caps=lift_caps)

    def sometimes(self):
        return self.random.random() < 0.35

    def fighter(self, side, taps, *, has_a_spell):
        """Adds the taps that bring it to its state."""
        unit = self.random.randrange(UNITS_A_SIDE)
        key = f"{side}-{unit}"
        stand = self.stands[side, unit]
        wounds = self.random.randrange(stand.total_wounds)
        if wounds:
            taps.append({"do": "wound", "side": side, "unit": unit, "amount": wounds})
        if has_a_spell:
            spell = self.random.choice([*SPELLS_AS_TRAITS, *SPELLS_AS_EFFECTS])
            piece = None if spell in FOR_THE_ARMY else key
            taps.append({"do": "cast", "marker": {"spell": spell, "side": side, "piece": piece}})
            stand = under(spell, stand)
        fighter = Fighter(
            stand,
            column=self.sometimes(),
            wounds_taken=wounds,
            stands_fighting=self.random.randint(1, stand.design.stands) if self.sometimes() else None,
            magic_weapon=self.random.choice([None, *(item.key for item in magic_weapons(stand))]),
            horde=self.random.randrange(4),
        )
        return fighter, {"key": key, "column": fighter.column, "weapon": fighter.magic_weapon}

    def melee(self):
        taps = []
        attacker, attackers_table = self.fighter(0, taps, has_a_spell=self.sometimes())
        defender, defenders_table = self.fighter(1, taps, has_a_spell=self.sometimes())
        melee = Melee(
            attacker,
            defender,
            charge=not self.sometimes(),
            facing=self.random.choice(get_args(Facing)) if self.sometimes() else "front",
            position=self.random.choice(get_args(Position)) if self.sometimes() else "open",
            counter_charge=self.sometimes(),
        )
        attackers_table["charges"] = melee.charge
        defenders_table |= {
            "charges": melee.both_charge,
            "face": melee.facing,
            "ground": melee.position,
            "staked": defender.has("stakes"),
        }
        return melee, {attacker: attackers_table, defender: defenders_table}, taps

    def strike(self):
        melee, tables, taps = self.melee()
        striker, target = self.random.sample(list(tables), 2)
        question = {"striker": tables[striker], "target": tables[target], "stands": striker.stands_fighting}
        return strike(melee, striker), {"what": "strike", "taps": taps, **question}

    def break_test(self):
        melee, tables, taps = self.melee()
        loser, winner = self.random.sample(list(tables), 2)
        question = {"loser": tables[loser], "winner": tables[winner], "help": {"horde": loser.horde}}
        test = break_test(melee, loser)
        if self.sometimes():
            side = int(loser is melee.defender)
            unit = self.random.choice(self.leaders(side))
            question["help"]["leader"] = f"{side}-{unit}"
            led = replace(loser, leader=self.stands[side, unit].line["leadership"])
            role = "attacker" if loser is melee.attacker else "defender"
            test = break_test(replace(melee, **{role: led}), led)
        return test, {"what": "breakTest", "taps": taps, "margin": self.random.randint(1, 8), **question}

    def leaders(self, side):
        return [unit for unit in range(UNITS_A_SIDE) if self.stands[side, unit].design.kind == "character"]

    def volley(self):
        # Only one has a spell. Two on one roll do not add up, as two effects do.
        enchanted = self.random.choice([None, "shooter", "target"])
        weapons = []
        while not weapons:
            taps = []
            shooter, shooters_table = self.fighter(0, taps, has_a_spell=enchanted == "shooter")
            weapons = shooting_weapons(shooter.stand)
        target, targets_table = self.fighter(1, taps, has_a_spell=enchanted == "target")
        weapon = self.random.choice(weapons)
        inches = self.random.choice([reach for reach in (weapon.close, weapon.long) if reach])
        volley = Volley(shooter, target, weapon, inches, self.sometimes(), self.random.choice(get_args(Cover)))
        return volley, {
            "what": "volley",
            "taps": taps,
            "shooter": shooters_table,
            "target": targets_table,
            "missile": weapons.index(weapon),
            "is_long": volley.is_long_range,
            "stands": shooter.stands_fighting,
            "moved": volley.moved,
            "cover": volley.cover,
        }


@pytest.fixture(scope="module")
def script(chromium):
    with script_in(chromium) as script:
        yield script


@pytest.fixture(scope="module", params=[False, True], ids=["within the caps", "with the caps lifted"])
def situations(request):
    return Situations(seed=int(request.param), lift_caps=request.param)


def answered(script, situations, make):
    """For each situation: what the odds have, the question, and the script's answer."""
    situations.random.seed(make.__name__)  # so that a test meets the same ones when it runs alone
    in_python, questions = zip(*(make() for _ in range(SITUATIONS)), strict=True)
    return zip(in_python, questions, script.call("ask", situations.sides, questions), strict=True)


def figures_in_the_odds(attack):
    if not attack.dice:
        return {"dice": 0}
    scores = {STEPS[str(roll.name)]: roll.needed for roll in attack.rolls}
    return {"dice": attack.dice, "poison": NEVER, "regeneration": NEVER, **scores}


def figures_in_the_script(attack):
    if not attack["dice"]:
        return {"dice": 0}
    dice_each = parse_hits(attack["hits"]).dice if "hits" in attack else 1
    return {"dice": attack["dice"] * dice_each, **{step: attack[step] for step in STEPS.values() if step in attack}}


def test_a_strike_has_the_dice_and_the_scores_of_the_odds(script, situations):
    for attack, question, answer in answered(script, situations, situations.strike):
        assert figures_in_the_script(answer) == figures_in_the_odds(attack), question


def test_a_volley_has_the_dice_and_the_scores_of_the_odds(script, situations):
    for volley, question, answer in answered(script, situations, situations.volley):
        assert figures_in_the_script(answer) == figures_in_the_odds(shoot(volley)), question


def test_a_break_test_has_the_chance_of_the_odds(script, situations):
    for test, question, answer in answered(script, situations, situations.break_test):
        chance = 0 if answer["isUnbreakable"] else at_least(best_two(answer["dice"]), answer["needed"])

        assert chance == pytest.approx(break_chance(test, question["margin"])), question
