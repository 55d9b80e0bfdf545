"""Dice and their distributions."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from rules.engine.legions.weapon_price import Hits

Distribution = tuple[float, ...]

MAX_DICE = 200  # that one side rolls to hit, or the most hits of its machines
NOTHING: Distribution = (1.0,)


class TooMuch(ValueError):
    """Odds that would take too long to work out, with the limit in the message."""


def check_dice(dice: int, who: str) -> None:
    if dice > MAX_DICE:
        raise TooMuch(f"{who} would roll up to {dice:,} dice, and Muster works out at most {MAX_DICE} a side.")


def add(first: Distribution, second: Distribution) -> Distribution:
    sums = [0.0] * (len(first) + len(second) - 1)
    for one, p in enumerate(first):
        for total, q in enumerate(second, start=one):
            sums[total] += p * q
    return tuple(sums)


@lru_cache(maxsize=2048)
def repeated(each: Distribution, times: int) -> Distribution:
    if times < 2:
        return each if times else NOTHING
    half = repeated(each, times // 2)
    return add(add(half, half), repeated(each, times % 2))


def compounded(counts: Distribution, each: Distribution) -> Distribution:
    """The sum of a random number of draws from `each`."""
    total = counts[-1:]
    for chance in reversed(counts[:-1]):
        first, *rest = add(total, each)
        total = (first + chance, *rest)
    return total


def coin(chance: float) -> Distribution:
    return (1 - chance, chance)


def mean(distribution: Distribution) -> float:
    return sum(n * chance for n, chance in enumerate(distribution))


def roll_of(hits: Hits) -> Distribution:
    totals = repeated((0.0, *[1 / hits.sides] * hits.sides), hits.dice)
    if hits.modifier >= 0:
        return (0.0,) * hits.modifier + totals
    return (sum(totals[: 1 - hits.modifier]), *totals[1 - hits.modifier :])


def casting_chance(dice: int, spell_level: int) -> float:
    return min(1.0, sum(roll_of(Hits(dice, 6, 0))[4 * spell_level :], 0.0))


@cache
def best_two(dice: int) -> Distribution:
    totals = [sum(sorted(faces)[-2:]) for faces in product(range(1, 7), repeat=dice)]
    return tuple(totals.count(total) / len(totals) for total in range(13))


def comparison(own: int, other: int) -> int:
    """The score needed, for Cs against Cs and Mt against Pr (pp. 17, 23)."""
    if own == other:
        return 4
    if own > other:
        return 2 if own >= 2 * other else 3
    return 6 if 2 * own <= other else 5


class Modifier(NamedTuple):
    reason: str
    amount: int


class Roll(NamedTuple):
    """One step of an attack. A `base` of 1 cannot fail, and one of 7 cannot succeed, unless it is `modified`."""

    name: str
    basis: str
    base: int
    modifiers: Sequence[Modifier] = ()
    modified: bool = True

    @property
    def needed(self) -> int:
        """A natural 1 fails and a natural 6 succeeds, whatever the modifiers."""
        if not self.modified:
            return min(max(self.base, 1), 7)
        return min(max(self.base - sum(modifier.amount for modifier in self.modifiers), 2), 6)

    @property
    def chance(self) -> float:
        return (7 - self.needed) / 6

    @property
    def score(self) -> str:
        return {1: "always", 7: "never"}.get(self.needed, f"{self.needed}+")


def modifiers(*candidates: tuple[str, int]) -> tuple[Modifier, ...]:
    return tuple(Modifier(reason, int(amount)) for reason, amount in candidates if amount)
