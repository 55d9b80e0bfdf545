"""What comes of one round of melee: the wounds each way, and the loser's break test."""

from functools import lru_cache
from typing import NamedTuple

from rules.engine.legions.odds.dice import Distribution, at_least, best_two
from rules.engine.legions.odds.fighter import USUAL_BREAK_DICE, Fighter
from rules.engine.legions.odds.melee import Melee, strike
from rules.engine.legions.stand import Stand


class BreakTest(NamedTuple):
    """All that decides a break test against one side."""

    leadership: int
    stubborn: bool
    unbreakable: bool
    dice: int  # that the winner rolls, keeping the best two


def can_borrow_leadership(stand: Stand) -> bool:
    """Whether it can test on the T&L of a character nearby."""
    return stand.design.kind != "character" and "swarm" not in stand.traits


def break_test(loser: Fighter, winner: Fighter) -> BreakTest:
    leadership = loser.stand.line["leadership"]
    if leadership and loser.horde and loser.has("horde"):
        leadership += loser.horde
    if can_borrow_leadership(loser.stand):
        leadership = max(leadership, loser.leader)
    dice = max([USUAL_BREAK_DICE, *(item.break_dice for item in winner.items)])
    return BreakTest(leadership, stubborn=loser.has("stubborn"), unbreakable=loser.has("unbreakable"), dice=dice)


@lru_cache(maxsize=8192)
def break_chance(test: BreakTest, lost_by: int) -> float:
    if lost_by <= 0 or test.unbreakable:
        return 0.0
    if test.leadership == 0:
        return 1.0
    breaks_on = test.leadership + 1
    if not test.stubborn:
        breaks_on -= lost_by
    breaks_on = min(max(breaks_on, 3), 12)  # a double 1 always holds, and a double 6 always breaks
    return at_least(best_two(test.dice), breaks_on)


class Round(NamedTuple):
    """A round as one side sees it."""

    dealt: Distribution
    taken: Distribution
    own_test: BreakTest
    enemy_test: BreakTest

    @property
    def mirrored(self) -> "Round":
        """As the other side sees it."""
        return Round(self.taken, self.dealt, self.enemy_test, self.own_test)


def round_of(melee: Melee) -> Round:
    """As the attacker sees it."""
    return Round(
        dealt=strike(melee, melee.attacker).wounds,
        taken=strike(melee, melee.defender).wounds,
        own_test=break_test(loser=melee.attacker, winner=melee.defender),
        enemy_test=break_test(loser=melee.defender, winner=melee.attacker),
    )


class Outcome(NamedTuple):
    """One side's chances in a round."""

    wins: float
    unsteady: float
    destroyed: float
    broken: float

    @property
    def removed(self) -> float:
        return min(1.0, self.destroyed + self.broken)


def outcomes(melee: Melee) -> tuple[Outcome, Outcome]:
    """The attacker's and the defender's."""
    round_ = round_of(melee)
    return (
        _outcome(round_, own=melee.attacker, enemy=melee.defender),
        _outcome(round_.mirrored, own=melee.defender, enemy=melee.attacker),
    )


def _outcome(round_: Round, own: Fighter, enemy: Fighter) -> Outcome:
    wins = sum(chance * sum(round_.taken[:dealt]) for dealt, chance in enumerate(round_.dealt))
    # It tests only if it lost the round, and both sides are still standing.
    broken = sum(
        taken_chance * dealt_chance * break_chance(round_.own_test, taken - dealt)
        for taken, taken_chance in enumerate(round_.taken[: own.wounds_left])
        for dealt, dealt_chance in enumerate(round_.dealt[: min(taken, enemy.wounds_left)])
    )
    return Outcome(
        wins=wins,
        unsteady=own.unsteady_chance(round_.taken),
        destroyed=at_least(round_.taken, own.wounds_left),
        broken=broken,
    )
