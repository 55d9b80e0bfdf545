"""The nine stats, their ranges and what each value costs (pp. 50, 51)."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from rules.engine.documents import between
from rules.engine.messages import Message, Text

MAX_STAT = 99  # the most that Muster stores, even with the caps lifted

Line = Mapping[str, int]  # a blank stat is absent, and free


@dataclass(frozen=True, slots=True)
class Stat:
    key: str
    label: str  # as the book prints it, in every language
    short: str
    lowest: int
    cap: int
    cost: Callable[[int], int]
    formula: Text
    is_roll: bool = False  # a die score to reach, so lower is better and there is no going past 6

    @property
    def highest(self) -> int:
        return self.cap if self.is_roll else MAX_STAT

    def show(self, value: int) -> str:
        return f"{value}+" if self.is_roll else str(value)


def _half_square(n: int) -> int:
    return (n * n + 1) // 2


def _square(n: int) -> int:
    return n * n


def _double_square(n: int) -> int:
    return 2 * n * n


def _missile_skill_cost(score: int) -> int:
    return _double_square(7 - score)


def _missile_attacks_cost(n: int) -> int:
    return _double_square(n + 1)


_HALF_SQUARE = Message("n² / 2, rounded up")

STATS = {
    stat.key: stat
    for stat in (
        Stat("move", "Move", "Mv", lowest=0, cap=12, cost=_half_square, formula=_HALF_SQUARE),
        Stat("combat_skill", "Combat skill", "Cs", lowest=0, cap=12, cost=_square, formula="n²"),
        Stat("attacks", "Attacks", "A", lowest=0, cap=6, cost=_double_square, formula="2n²"),
        Stat(
            "missile_skill",
            "Missile skill",
            "Ms",
            lowest=1,
            cap=6,
            cost=_missile_skill_cost,
            formula="2(7 − n)²",
            is_roll=True,
        ),
        Stat(
            "missile_attacks",
            "Missile attacks",
            "Ms A",
            lowest=1,
            cap=3,
            cost=_missile_attacks_cost,
            formula="2(n + 1)²",
        ),
        Stat("might", "Might", "Mt", lowest=0, cap=12, cost=_square, formula="n²"),
        Stat("protection", "Protection", "Pr", lowest=0, cap=12, cost=_square, formula="n²"),
        Stat("wounds", "Wounds", "Wd", lowest=1, cap=6, cost=_double_square, formula="2n²"),
        Stat("leadership", "T&L", "TL", lowest=0, cap=12, cost=_half_square, formula=_HALF_SQUARE),
    )
}
MISSILE_STATS = ("missile_skill", "missile_attacks")
MOUNT_BONUSES = ("combat_skill", "attacks", "might", "protection", "wounds", "leadership")


def range_of(stat: str) -> object:
    """For a document's field, as in Annotated[int, range_of("move")]."""
    return between(STATS[stat].lowest, STATS[stat].highest)


def line_price(line: Line) -> int:
    return _price_of_values(tuple(line.items()))


@lru_cache(maxsize=1_024)  # most of the designer's 130 options leave the line as it is
def _price_of_values(values: tuple[tuple[str, int], ...]) -> int:
    return sum(STATS[key].cost(value) for key, value in values)
