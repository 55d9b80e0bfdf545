"""A melee carried on for up to eight rounds. Only the first has the charge; the facing and the position stay.

A state of the fight is the wounds that each side has left. The chance of winning from every state is worked back
from the last round to the second, and the first round then leads into that table.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, chain
from operator import mul
from typing import NamedTuple

from rules.engine.legions.odds.dice import TooMuchWork, at_least
from rules.engine.legions.odds.melee import Melee
from rules.engine.legions.odds.rounds import Round, break_chance, round_of
from rules.engine.messages import Message

ROUNDS = 8

# Both are measured by Fight.work.
MOST_WORK_FOR_A_FIGHT = 3_000_000  # within the caps a fight takes at most 36 ** 4, which is 1,679,616
MOST_WORK_FOR_AN_ANSWER = 40_000_000

WinTable = Sequence[Sequence[float]]  # by a side's own wounds left, then the enemy's


class LaterRounds(NamedTuple):
    """The rounds after the first, as one side sees them."""

    own_left: int
    enemy_left: int
    own_unsteady_at: int
    enemy_unsteady_at: int
    both_steady: Round
    enemy_unsteady: Round
    own_unsteady: Round
    both_unsteady: Round

    @property
    def mirrored(self) -> "LaterRounds":
        return LaterRounds(
            own_left=self.enemy_left,
            enemy_left=self.own_left,
            own_unsteady_at=self.enemy_unsteady_at,
            enemy_unsteady_at=self.own_unsteady_at,
            both_steady=self.both_steady.mirrored,
            enemy_unsteady=self.own_unsteady.mirrored,
            own_unsteady=self.enemy_unsteady.mirrored,
            both_unsteady=self.both_unsteady.mirrored,
        )

    def round_with(self, is_unsteady: bool, enemy_left: int) -> Round:
        if enemy_left <= self.enemy_unsteady_at:
            return self.both_unsteady if is_unsteady else self.enemy_unsteady
        return self.own_unsteady if is_unsteady else self.both_steady


class Fight(NamedTuple):
    """A whole fight, as one side sees it."""

    first: Round
    later: LaterRounds

    @property
    def mirrored(self) -> "Fight":
        """As the other side sees it."""
        return Fight(self.first.mirrored, self.later.mirrored)

    @property
    def work(self) -> int:
        """The states of the fight, times the results that a round can have in each."""
        later = self.later
        results_taken = max(8, min(later.own_left, len(later.both_steady.taken)))
        results_dealt = max(8, min(later.enemy_left, len(later.both_steady.dealt)))
        return later.own_left * later.enemy_left * results_taken * results_dealt


def fight_of(melee: Melee) -> Fight:
    """As the attacker sees it."""
    attacker = melee.attacker.stand
    defender = melee.defender.stand
    # Wounds change a round only by making a side Unsteady. If a side ever is, it is so with one wound left.
    later = LaterRounds(
        own_left=melee.attacker.wounds_left,
        enemy_left=melee.defender.wounds_left,
        own_unsteady_at=attacker.unsteady_at or 0,
        enemy_unsteady_at=defender.unsteady_at or 0,
        both_steady=round_of(melee.later_round(attacker.total_wounds, defender.total_wounds)),
        enemy_unsteady=round_of(melee.later_round(attacker.total_wounds, 1)),
        own_unsteady=round_of(melee.later_round(1, defender.total_wounds)),
        both_unsteady=round_of(melee.later_round(1, 1)),
    )
    return Fight(round_of(melee), later)


def are_too_much_work(fights: Iterable[Fight]) -> bool:
    """For one answer. Fights with the same later rounds share a table, and so count once."""
    work_by_table = {fight.later: fight.work for fight in fights}
    return sum(work_by_table.values()) > MOST_WORK_FOR_AN_ANSWER


def win_chance(fight: Fight) -> float:
    """That the enemy is destroyed or broken, and this side is left standing."""
    if fight.work > MOST_WORK_FOR_A_FIGHT:
        raise TooMuchWork(
            Message("These two have too many wounds for a fight to the end. Any two within the caps have few enough.")
        )
    own_left = fight.later.own_left
    enemy_left = fight.later.enemy_left
    carries_on, wins_now = _round_chances(fight.first, own_left, enemy_left)
    results_dealt = min(enemy_left, len(fight.first.dealt))
    wins_later = _next_states(_win_table(fight.later), own_left, enemy_left, results_dealt)
    return wins_now[own_left] + sum(map(mul, carries_on, wins_later))


class _RoundChances(NamedTuple):
    carries_on: list[float]  # with nobody removed: for each number of wounds taken, each number dealt
    wins_now: list[float]  # by own wounds left


def _round_chances(round_: Round, most_own_left: int, enemy_left: int) -> _RoundChances:
    enemy_survives = round_.dealt[:enemy_left]
    enemy_destroyed = at_least(round_.dealt, enemy_left)
    carries_on = []
    wins_by_taken = [0.0] * most_own_left
    for taken, taken_chance in enumerate(round_.taken[:most_own_left]):
        enemy_broken = []
        for dealt, dealt_chance in enumerate(enemy_survives):
            enemy_breaks = dealt_chance * break_chance(round_.enemy_test, dealt - taken)
            own_breaks = dealt_chance * break_chance(round_.own_test, taken - dealt)
            carries_on.append(taken_chance * (dealt_chance - enemy_breaks - own_breaks))
            enemy_broken.append(enemy_breaks)
        wins_by_taken[taken] = taken_chance * (enemy_destroyed + sum(enemy_broken))
    # A side wins only if it takes fewer wounds than it has left.
    return _RoundChances(carries_on, wins_now=[0.0, *accumulate(wins_by_taken)])


def _next_states(table: WinTable, own_left: int, enemy_left: int, results_dealt: int) -> list[float]:
    """The table's figures for the states that a round can lead to, in the order of `carries_on`."""
    rows = (table[left][enemy_left : enemy_left - results_dealt : -1] for left in range(own_left, 0, -1))
    return list(chain.from_iterable(rows))


@lru_cache(maxsize=512)
def _win_table(later: LaterRounds) -> WinTable:
    """The chance of winning from every state, within the rounds after the first."""
    own_wounds = range(1, later.own_left + 1)
    enemy_wounds = range(1, later.enemy_left + 1)
    is_unsteady_with = {own_left: own_left <= later.own_unsteady_at for own_left in own_wounds}
    chances = {
        (is_unsteady, enemy_left): _round_chances(later.round_with(is_unsteady, enemy_left), later.own_left, enemy_left)
        for is_unsteady in set(is_unsteady_with.values())
        for enemy_left in enemy_wounds
    }

    table = _no_wins(later)
    for _ in range(ROUNDS - 1):
        a_round_earlier = _no_wins(later)
        for enemy_left in enemy_wounds:
            results_dealt = min(enemy_left, len(later.both_steady.dealt))
            # With fewer wounds of its own, a side's next states are a later stretch of this one list.
            next_states = _next_states(table, later.own_left, enemy_left, results_dealt)
            for own_left, is_unsteady in is_unsteady_with.items():
                carries_on, wins_now = chances[is_unsteady, enemy_left]
                start = (later.own_left - own_left) * results_dealt
                wins_later = next_states[start : start + len(carries_on)]
                a_round_earlier[own_left][enemy_left] = wins_now[own_left] + sum(map(mul, carries_on, wins_later))
        table = a_round_earlier
    return table


def _no_wins(later: LaterRounds) -> list[list[float]]:
    return [[0.0] * (later.enemy_left + 1) for _ in range(later.own_left + 1)]
