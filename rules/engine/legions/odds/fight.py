"""A melee carried on for up to eight rounds. Only the first has the charge; the facing and the position stay."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain
from operator import mul
from typing import NamedTuple

from rules.engine.legions.odds.dice import TooMuch
from rules.engine.legions.odds.melee import Exchange, Melee, break_chance, exchange

ROUNDS = 8
MAX_WORK = 3_000_000  # by Fight.work. Within the caps a fight takes at most 36 ** 4, which is 1,679,616.

Table = Sequence[Sequence[float]]  # by a side's own wounds left, then the enemy's


class Later(NamedTuple):
    """The rounds after the first, as one side sees them. Pairs are its own, then the enemy's."""

    left: tuple[int, int]
    unsteady_at: tuple[int, int]
    rounds: tuple[Exchange, ...]  # with neither Unsteady, the enemy, itself, and both

    @property
    def mirrored(self) -> "Later":
        return Later(self.left[::-1], self.unsteady_at[::-1], tuple(self.rounds[n].mirrored for n in (0, 2, 1, 3)))


class Fight(NamedTuple):
    first: Exchange
    later: Later

    @property
    def mirrored(self) -> "Fight":
        return Fight(self.first.mirrored, self.later.mirrored)

    @property
    def work(self) -> int:
        (own, enemy), round_ = self.later.left, self.later.rounds[0]
        return own * enemy * max(8, min(own, len(round_.taken))) * max(8, min(enemy, len(round_.dealt)))


def fight_of(melee: Melee) -> Fight:
    """As the attacker sees it."""
    sides = first, second = melee.attacker, melee.defender
    lefts = [(side.stand.total_wounds, 1) for side in sides]
    rounds = tuple(exchange(melee.at(own, enemy)) for own in lefts[0] for enemy in lefts[1])
    unsteady_at = (first.stand.unsteady_at or 0, second.stand.unsteady_at or 0)
    return Fight(exchange(melee), Later((first.left, second.left), unsteady_at, rounds))


def win_chance(fight: Fight) -> float:
    """That the enemy is destroyed or broken, and this side is left standing."""
    if fight.work > MAX_WORK:
        raise TooMuch("These two have too many wounds for a fight to the end. Any two within the caps have few enough.")
    own, enemy = fight.later.left
    carries_on, wins_now = _weights(fight.first, enemy, own)
    width = min(enemy, len(fight.first.dealt))
    return wins_now[own] + sum(map(mul, carries_on, _reachable(_later_wins(fight.later), own, enemy, width)))


def _weights(round_: Exchange, enemy_left: int, most_left: int) -> tuple[list[float], list[float]]:
    """The chance of each pair of wounds taken and dealt with nobody removed, and of winning now by own wounds left."""
    dealt, kills = round_.dealt[:enemy_left], sum(round_.dealt[enemy_left:])
    carries_on, wins = [], []
    for taken, p in enumerate(round_.taken[:most_left]):
        routs = [q * break_chance(round_.enemy, n - taken) for n, q in enumerate(dealt)]
        carries_on += [p * (q - routs[n] - q * break_chance(round_.own, taken - n)) for n, q in enumerate(dealt)]
        wins.append(p * (kills + sum(routs)))
    return carries_on, [0.0, *accumulate(wins + [0.0] * (most_left - len(wins)))]


def _reachable(table: Table, own: int, enemy: int, width: int) -> list[float]:
    """The table's figures for the states that a round can lead to, in the order of `_weights`."""
    return list(chain.from_iterable(table[left][enemy : enemy - width : -1] for left in range(own, 0, -1)))


@lru_cache(maxsize=512)
def _later_wins(later: Later) -> Table:
    """The chance of winning within the remaining rounds from every state, worked back from the last round."""
    (own, enemy), (own_unsteady, enemy_unsteady) = later.left, later.unsteady_at
    weights = {
        (shaken, left): _weights(later.rounds[2 * shaken + (left <= enemy_unsteady)], left, own)
        for shaken in {own <= own_unsteady, own_unsteady > 0}
        for left in range(1, enemy + 1)
    }
    table = [[0.0] * (enemy + 1) for _ in range(own + 1)]
    for _ in range(ROUNDS - 1):
        earlier = [[0.0] * (enemy + 1) for _ in range(own + 1)]
        for theirs in range(1, enemy + 1):
            width = min(theirs, len(later.rounds[0].dealt))
            states = _reachable(table, own, theirs, width)
            for mine in range(1, own + 1):
                carries_on, wins_now = weights[mine <= own_unsteady, theirs]
                start = (own - mine) * width
                earlier[mine][theirs] = wins_now[mine] + sum(
                    map(mul, carries_on, states[start : start + len(carries_on)])
                )
        table = earlier
    return table
