"""Dice and their distributions."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from rules.engine.legions.weapon_price import Hits
from rules.engine.messages import Message, Text, plural

Distribution = tuple[float, ...]

MAX_DICE = 200  # that one side rolls to hit, or the most hits of its machines
NOTHING: Distribution = (1.0,)

# The scores of a roll that cannot fail, and of one that cannot succeed.
ALWAYS = 1
NEVER = 7


class TooMuchWork(ValueError):
    """Odds that would take too long to work out, with the limit in the message."""


def check_dice(dice: int, unit_name: Text) -> None:
    if dice > MAX_DICE:
        raise TooMuchWork(
            plural(
                "%(unit)s would roll up to %(count)s die, and Muster works out at most %(most)s a side.",
                "%(unit)s would roll up to %(count)s dice, and Muster works out at most %(most)s a side.",
                dice,
                unit=unit_name,
                most=MAX_DICE,
            )
        )


def add(first: Distribution, second: Distribution) -> Distribution:
    """The sum of one draw from each."""
    sums = [0.0] * (len(first) + len(second) - 1)
    for first_draw, first_chance in enumerate(first):
        for total, second_chance in enumerate(second, start=first_draw):
            sums[total] += first_chance * second_chance
    return tuple(sums)


@lru_cache(maxsize=2048)
def repeated(each: Distribution, times: int) -> Distribution:
    """The sum of a fixed number of draws from `each`."""
    if times == 0:
        return NOTHING
    if times == 1:
        return each
    half = repeated(each, times // 2)
    return add(add(half, half), repeated(each, times % 2))


def compounded(counts: Distribution, each: Distribution) -> Distribution:
    """The sum of a random number of draws from `each`."""
    total = counts[-1:]
    for chance in reversed(counts[:-1]):
        first, *rest = add(total, each)
        total = (first + chance, *rest)
    return total


def one_try(chance: float) -> Distribution:
    """1 with this chance, and otherwise 0."""
    return (1 - chance, chance)


def mean(distribution: Distribution) -> float:
    return sum(result * chance for result, chance in enumerate(distribution))


def at_least(distribution: Distribution, result: int) -> float:
    return sum(distribution[result:], 0.0)


def roll_of(hits: Hits) -> Distribution:
    faces = [1 / hits.sides] * hits.sides
    one_die = (0.0, *faces)  # no die shows 0
    totals = repeated(one_die, hits.dice)
    if hits.modifier >= 0:
        return (0.0,) * hits.modifier + totals
    least_that_hits = 1 - hits.modifier
    return (sum(totals[:least_that_hits]), *totals[least_that_hits:])


@cache
def best_two(dice: int) -> Distribution:
    """The sum of the two highest of some dice."""
    totals = [sum(sorted(faces)[-2:]) for faces in product(range(1, 7), repeat=dice)]
    return tuple(totals.count(total) / len(totals) for total in range(13))


def score_against(own: int, other: int) -> int:
    """The score needed, for Cs against Cs and Mt against Pr (pp. 17, 23)."""
    if own == other:
        return 4
    if own > other:
        return 2 if own >= 2 * other else 3
    return 6 if 2 * own <= other else 5


class Modifier(NamedTuple):
    """Something added to a roll, or to a number of dice."""

    reason: Text
    amount: int


class Roll(NamedTuple):
    """One step of an attack. `base` is the score needed before any modifier, and `basis` says where it comes from."""

    name: Text
    basis: Text
    base: int
    modifiers: Sequence[Modifier] = ()
    takes_modifiers: bool = True

    @property
    def needed(self) -> int:
        if not self.takes_modifiers:
            return min(max(self.base, ALWAYS), NEVER)
        modified = self.base - sum(modifier.amount for modifier in self.modifiers)
        return min(max(modified, 2), 6)  # a natural 1 fails and a natural 6 succeeds, whatever the modifiers

    @property
    def chance(self) -> float:
        return (NEVER - self.needed) / 6

    @property
    def score(self) -> Text:
        if self.needed == ALWAYS:
            return Message("always")
        if self.needed == NEVER:
            return Message("never")
        return f"{self.needed}+"
