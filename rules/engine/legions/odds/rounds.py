"""What comes of one round of melee: the wounds each way, and the loser's break test."""

from functools import lru_cache
from typing import NamedTuple

from rules.engine.legions.odds.dice import Distribution, at_least, best_two
from rules.engine.legions.odds.fighter import USUAL_BREAK_DICE, Fighter
from rules.engine.legions.odds.melee import Melee, strike
from rules.engine.legions.stand import Stand
from rules.engine.legions.stats import STATS


class BreakTest(NamedTuple):
    """All that decides a break test against one side."""

    leadership: int
    stubborn: bool
    unbreakable: bool
    dice: int  # that the winner rolls, keeping the best two
    lent_leadership: int = 0  # a character's, which cannot be combined with Stubborn


def can_borrow_leadership(stand: Stand) -> bool:
    """Whether it can test on the T&L of a character nearby."""
    return stand.design.kind != "character" and "swarm" not in stand.traits


def break_test(melee: Melee, loser: Fighter) -> BreakTest:
    winner = melee.enemy_of(loser)
    return BreakTest(
        leadership=_leadership(melee, loser),
        stubborn=loser.has("stubborn"),
        unbreakable=loser.has("unbreakable"),
        dice=max([USUAL_BREAK_DICE, *(item.break_dice for item in winner.items)]),
        lent_leadership=loser.leader if can_borrow_leadership(loser.stand) else 0,
    )


def _leadership(melee: Melee, fighter: Fighter) -> int:
    """An effect keeps it within 1 to 12, even with the caps lifted. A T&L of 0 stays 0."""
    horde_bonus = (fighter.horde or 0) if fighter.has("horde") else 0
    usual = fighter.raised("leadership", horde_bonus)
    change = sum(effect.amount for effect in melee.effect_modifiers(fighter, "leadership"))
    if not usual or not change:
        return usual
    return max(1, min(usual + change, max(usual, STATS["leadership"].cap)))


@lru_cache(maxsize=8192)
def break_chance(test: BreakTest, lost_by: int) -> float:
    if lost_by <= 0 or test.unbreakable:
        return 0.0
    on_its_own = _fails(test.leadership, 0 if test.stubborn else lost_by, test.dice)
    return min(on_its_own, _fails(test.lent_leadership, lost_by, test.dice))


def _fails(leadership: int, margin: int, dice: int) -> float:
    if leadership == 0:
        return 1.0
    breaks_on = min(max(leadership + 1 - margin, 3), 12)  # a double 1 always holds, and a double 6 always breaks
    return at_least(best_two(dice), breaks_on)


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
        own_test=break_test(melee, loser=melee.attacker),
        enemy_test=break_test(melee, loser=melee.defender),
    )


class Outcome(NamedTuple):
    """One side's chances in a round."""

    wins: float
    unsteady: float  # and still on the table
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
    broken_by_taken = [
        chance * _breaks_after(round_, taken, enemy) for taken, chance in enumerate(round_.taken[: own.wounds_left])
    ]
    unbroken = tuple(chance - broken for chance, broken in zip(round_.taken, broken_by_taken, strict=False))
    return Outcome(
        wins=wins,
        unsteady=own.unsteady_chance(unbroken),
        destroyed=at_least(round_.taken, own.wounds_left),
        broken=sum(broken_by_taken),
    )


def _breaks_after(round_: Round, taken: int, enemy: Fighter) -> float:
    """It tests only if it lost the round, and both sides are still standing."""
    losses = enumerate(round_.dealt[: min(taken, enemy.wounds_left)])
    return sum((chance * break_chance(round_.own_test, taken - dealt) for dealt, chance in losses), 0.0)


def shares_lost(melee: Melee) -> tuple[float, float]:
    """The mean share of the attacker, and of the defender, that a round removes. A unit that breaks is all lost."""
    round_ = round_of(melee)
    return (
        _share_lost(round_, own=melee.attacker, enemy=melee.defender),
        _share_lost(round_.mirrored, own=melee.defender, enemy=melee.attacker),
    )


def _share_lost(round_: Round, own: Fighter, enemy: Fighter) -> float:
    lost = at_least(round_.taken, own.wounds_left)
    for taken, chance in enumerate(round_.taken[: own.wounds_left]):
        wounded = taken / own.wounds_left
        lost += chance * (wounded + (1 - wounded) * _breaks_after(round_, taken, enemy))
    return lost
