"""A melee carried on for up to eight rounds. Only the first has the charge; the facing and the position stay.

A state of the fight is the wounds that each side has left. The chance of winning from every state is worked back
from the last round to the second, and the first round then leads into that table.
"""

from collections.abc import Iterable
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from rules.engine.legions.odds.dice import TooMuchWork
from rules.engine.legions.odds.melee import Melee
from rules.engine.legions.odds.rounds import BreakTest, Round, break_chance, round_of
from rules.engine.messages import Message

ROUNDS = 8

# Both are measured by Fight.work.
MOST_WORK_FOR_A_FIGHT = 3_000_000  # within the caps a fight takes at most 36 ** 4, which is 1,679,616
MOST_WORK_FOR_AN_ANSWER = 40_000_000

MOST_PAIRS_REMEMBERED = 2_000  # a full grid has 1,250, counting each way round
MOST_STATES_REMEMBERED = 1_000_000  # 8 MB

Chances = NDArray[np.float64]


class LaterRounds(NamedTuple):
    """The rounds after the first, as one side sees them."""

    own_left: int
    enemy_left: int
    own_unsteady_at: int
    enemy_unsteady_at: int
    both_alike: Round  # if both are Unsteady, their modifiers cancel
    enemy_unsteady: Round
    own_unsteady: Round

    @property
    def mirrored(self) -> "LaterRounds":
        return LaterRounds(
            own_left=self.enemy_left,
            enemy_left=self.own_left,
            own_unsteady_at=self.enemy_unsteady_at,
            enemy_unsteady_at=self.own_unsteady_at,
            both_alike=self.both_alike.mirrored,
            enemy_unsteady=self.own_unsteady.mirrored,
            own_unsteady=self.enemy_unsteady.mirrored,
        )

    def regions(self) -> list[tuple[Round, slice, slice]]:
        """Each kind of round, with the own and the enemy's wounds left at which it is fought."""
        own_unsteady = slice(1, self.own_unsteady_at + 1)
        own_steady = slice(self.own_unsteady_at + 1, None)
        enemy_unsteady = slice(1, self.enemy_unsteady_at + 1)
        enemy_steady = slice(self.enemy_unsteady_at + 1, None)
        return [
            (self.both_alike, own_steady, enemy_steady),
            (self.both_alike, own_unsteady, enemy_unsteady),
            (self.enemy_unsteady, own_steady, enemy_unsteady),
            (self.own_unsteady, own_unsteady, enemy_steady),
        ]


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
        results_taken = max(8, min(later.own_left, len(later.both_alike.taken)))
        results_dealt = max(8, min(later.enemy_left, len(later.both_alike.dealt)))
        return later.own_left * later.enemy_left * results_taken * results_dealt


def fight_of(melee: Melee) -> Fight:
    """As the attacker sees it."""
    later = _later_rounds(melee)
    is_like_later_ones = not melee.charge and melee.attacker.is_unsteady == melee.defender.is_unsteady
    return Fight(later.both_alike if is_like_later_ones else round_of(melee), later)


def _pair(melee: Melee) -> tuple[object, ...]:
    """All that decides the later rounds. Who charged is no part of that."""
    return melee.attacker.fingerprint, melee.defender.fingerprint, melee.facing, melee.position


@cached(LRUCache(MOST_PAIRS_REMEMBERED), key=_pair, lock=Lock())
def _later_rounds(melee: Melee) -> LaterRounds:
    attacker = melee.attacker.stand
    defender = melee.defender.stand
    steady = round_of(melee.later_round(attacker.total_wounds, defender.total_wounds))
    # Wounds change a round only by making a side Unsteady. If a side ever is, it is so with one wound left.
    return LaterRounds(
        own_left=melee.attacker.wounds_left,
        enemy_left=melee.defender.wounds_left,
        own_unsteady_at=attacker.unsteady_at or 0,
        enemy_unsteady_at=defender.unsteady_at or 0,
        both_alike=steady,
        enemy_unsteady=round_of(melee.later_round(attacker.total_wounds, 1)) if defender.unsteady_at else steady,
        own_unsteady=round_of(melee.later_round(1, defender.total_wounds)) if attacker.unsteady_at else steady,
    )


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
    taken, dealt = carries_on.shape
    next_states = _win_table(fight.later)[::-1, ::-1][:taken, :dealt]
    return float(wins_now[own_left, enemy_left] + (carries_on * next_states).sum())


class _RoundChances(NamedTuple):
    carries_on: Chances  # with nobody broken: by the wounds taken, then the wounds dealt
    wins_now: Chances  # by own wounds left, then the enemy's


@lru_cache(maxsize=8)  # one fight asks for the same round several times
def _round_chances(round_: Round, own_left: int, enemy_left: int) -> _RoundChances:
    """For every state with up to so many wounds left."""
    results = np.multiply.outer(round_.taken[:own_left], round_.dealt)
    taken, dealt = results.shape
    enemy_breaks = results * _breaks(round_.enemy_test, taken, dealt)
    own_breaks = results * _breaks(round_.own_test, dealt, taken).T
    carries_on = (results - enemy_breaks - own_breaks)[:, :enemy_left]

    # An enemy with some wounds left is destroyed by that many or more, and can be broken by fewer.
    wins = np.zeros((own_left + 1, max(enemy_left, dealt) + 1))
    wins[1 : taken + 1, 1 : dealt + 1] = enemy_breaks
    wins = wins.cumsum(axis=1)
    wins[1 : taken + 1, :dealt] += results[:, ::-1].cumsum(axis=1)[:, ::-1]
    # A side wins only if it takes fewer wounds than it has left.
    return _RoundChances(carries_on, wins_now=wins.cumsum(axis=0)[:, : enemy_left + 1])


@lru_cache(maxsize=256)
def _breaks(test: BreakTest, results_dealt: int, results_taken: int) -> Chances:
    """The chance that a side breaks, by the wounds that it dealt and then those that it took."""
    by_margin = np.array([break_chance(test, lost_by) for lost_by in range(results_taken)])
    lost_by = np.arange(results_taken) - np.arange(results_dealt)[:, np.newaxis]
    chances: Chances = by_margin[np.maximum(lost_by, 0)]
    return chances


@cached(LRUCache(MOST_STATES_REMEMBERED, getsizeof=np.size), lock=Lock())
def _win_table(later: LaterRounds) -> Chances:
    """The chance of winning within the rounds after the first, by own wounds left and then the enemy's."""
    most_taken = min(later.own_left, len(later.both_alike.taken)) - 1
    most_dealt = min(later.enemy_left, len(later.both_alike.dealt)) - 1
    # The margin of zeros stands for the states in which a side is already destroyed.
    padded = np.zeros((most_taken + later.own_left + 1, most_dealt + later.enemy_left + 1))
    table = padded[most_taken:, most_dealt:]
    # A view, which follows the table: for each state, those that it can lead to, the farthest first.
    next_states = sliding_window_view(padded, (most_taken + 1, most_dealt + 1))

    later_wins = np.zeros_like(table)
    wins_now = np.zeros_like(table)
    sums = []
    for round_, own, enemy in later.regions():
        if table[own, enemy].size:
            chances = _round_chances(round_, later.own_left, later.enemy_left)
            wins_now[own, enemy] = chances.wins_now[own, enemy]
            farthest_first = chances.carries_on[::-1, ::-1].copy()
            sums.append((next_states[own, enemy], farthest_first, later_wins[own, enemy]))

    table[:] = wins_now  # in the last round
    for _ in range(ROUNDS - 2):
        for states, carries_on, region in sums:
            np.einsum("oetd,td->oe", states, carries_on, out=region)
        np.add(wins_now, later_wins, out=table)
    return table.copy()
