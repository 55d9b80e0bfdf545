"""Plays melee out with rolled dice, straight from the rules and with none of the odds code.

A unit is written out by hand, so that not even the stat line comes from the engine.
"""

from dataclasses import dataclass, replace

ROUNDS = 8
NEVER = 7  # a score that no die reaches


@dataclass
class Unit:
    """Four stands of Humans, unless it says otherwise."""

    stands: int = 4
    skill: int = 4
    attacks: int = 3
    might: int = 4
    protection: int = 4
    wounds: int = 4
    leadership: int = 7
    wounds_taken: int = 0
    column: bool = False

    extra_attacks: int = 0
    to_hit: int = 0
    to_wound: int = 0
    lance: int = 0
    shock: int = 0
    trample: int = 0
    poisons_on: int = NEVER
    regenerates_on: int = NEVER
    break_dice: int = 2

    braced: bool = False
    fanatic: bool = False
    phalanx: bool = False
    stubborn: bool = False
    unbreakable: bool = False
    broken: bool = False

    @property
    def is_standing(self):
        return not self.broken and self.wounds_taken < self.stands * self.wounds

    @property
    def is_unsteady(self):
        return self.stands > 1 and not self.fanatic and 2 * self.wounds_taken >= self.stands * self.wounds


@dataclass(frozen=True)
class Table:
    charge: bool = False
    facing: str = "front"
    position: str = "open"


@dataclass(frozen=True)
class Result:
    """What became of one side."""

    dealt: int  # in the first round
    won_first_round: bool
    removed_at_once: bool
    won_in_the_end: bool


def score_needed(own, other):
    if own >= 2 * other:
        return 2
    if own > other:
        return 3
    if own == other:
        return 4
    return 5 if 2 * own > other else 6


def successes(dice, count, needed, bonus):
    faces = [dice.randint(1, 6) for _ in range(count)]
    return sum(face == 6 or (face != 1 and face + bonus >= needed) for face in faces)


def wounds_of(dice, hits, striker, target, bonus=0):
    wounds = successes(dice, hits, score_needed(striker.might, target.protection), bonus)
    wounds += sum(dice.randint(1, 6) >= striker.poisons_on for _ in range(wounds))
    return sum(dice.randint(1, 6) < target.regenerates_on for _ in range(wounds))


def frontage(unit, is_flanked):
    if is_flanked:
        return 2 if unit.column else 1
    return unit.stands // 2 if unit.column else unit.stands


def blows(dice, own, enemy, table, attacking):
    """The wounds that one side deals in a round."""
    defender = enemy if attacking else own
    from_the_front = table.facing == "front"
    over_obstacle = table.position == "obstacle"
    meets_phalanx = defender.phalanx and defender.column and from_the_front
    charging = attacking and table.charge and not over_obstacle and not meets_phalanx

    dice_a_stand = own.attacks + own.extra_attacks
    to_hit = own.to_hit + enemy.is_unsteady - own.is_unsteady
    to_wound = own.to_wound
    if own.column and not over_obstacle and (attacking or from_the_front):
        dice_a_stand += own.attacks // 2 + own.phalanx
    if charging:
        dice_a_stand += own.trample
        to_hit += own.shock
        to_wound += own.lance
        if not (defender.braced and from_the_front):
            to_hit += 1
    if attacking:
        to_hit += {"front": 0, "flank": 1, "rear": 2}[table.facing]
        to_hit += {"open": 0, "uphill": -1, "obstacle": -1}[table.position]

    in_the_flank = table.facing == "flank"
    own_front = frontage(own, is_flanked=in_the_flank and not attacking)
    enemy_front = frontage(enemy, is_flanked=in_the_flank and attacking)
    stands = min(own_front, enemy_front + 2)
    hits = successes(dice, stands * dice_a_stand, score_needed(own.skill, enemy.skill), to_hit)
    return wounds_of(dice, hits, own, enemy, to_wound)


def take_break_test(dice, loser, winner, lost_by):
    if loser.unbreakable or not winner.is_standing:
        return
    faces = sorted(dice.randint(1, 6) for _ in range(winner.break_dice))
    roll = sum(faces[-2:])
    penalty = 0 if loser.stubborn else lost_by
    loser.broken = roll == 12 or (roll != 2 and roll + penalty > loser.leadership)


def melee_round(dice, attacker, defender, table):
    """Changes the two units, and returns the wounds that each dealt."""
    by_attacker = blows(dice, attacker, defender, table, attacking=True)
    by_defender = blows(dice, defender, attacker, table, attacking=False)
    defender.wounds_taken += by_attacker
    attacker.wounds_taken += by_defender
    if by_attacker > by_defender:
        take_break_test(dice, defender, attacker, lost_by=by_attacker - by_defender)
    if by_defender > by_attacker:
        take_break_test(dice, attacker, defender, lost_by=by_defender - by_attacker)
    return by_attacker, by_defender


def fight(dice, attacker, defender, table):
    """Returns the attacker's result and the defender's. The units that it is given stay as they are."""
    sides = [replace(attacker), replace(defender)]
    dealt = melee_round(dice, *sides, table)
    removed_at_once = [not side.is_standing for side in sides]
    later_table = replace(table, charge=False)
    for _ in range(ROUNDS - 1):
        if all(side.is_standing for side in sides):
            melee_round(dice, *sides, later_table)
    return [
        Result(
            dealt=dealt[own],
            won_first_round=dealt[own] > dealt[enemy],
            removed_at_once=removed_at_once[own],
            won_in_the_end=sides[own].is_standing and not sides[enemy].is_standing,
        )
        for own, enemy in ((0, 1), (1, 0))
    ]
