"""The nine stats, their ranges and what each value costs (pp. 50, 51)."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

MAX_STAT = 99  # the most that Muster stores, even with the caps lifted

Line = Mapping[str, int]  # a blank stat is absent, and free


@dataclass(frozen=True, slots=True)
class Stat:
    key: str
    label: str
    short: str
    lowest: int
    cap: int
    cost: Callable[[int], int]
    formula: str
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


STATS = {
    stat.key: stat
    for stat in (
        Stat("move", "Move", "Mv", 0, 12, _half_square, "n² / 2, rounded up"),
        Stat("combat_skill", "Combat skill", "Cs", 0, 12, _square, "n²"),
        Stat("attacks", "Attacks", "A", 0, 6, _double_square, "2n²"),
        Stat("missile_skill", "Missile skill", "Ms", 1, 6, lambda n: _double_square(7 - n), "2(7 − n)²", is_roll=True),
        Stat("missile_attacks", "Missile attacks", "Ms A", 1, 3, lambda n: _double_square(n + 1), "2(n + 1)²"),
        Stat("might", "Might", "Mt", 0, 12, _square, "n²"),
        Stat("protection", "Protection", "Pr", 0, 12, _square, "n²"),
        Stat("wounds", "Wounds", "Wd", 1, 6, _double_square, "2n²"),
        Stat("leadership", "T&L", "TL", 0, 12, _half_square, "n² / 2, rounded up"),
    )
}
MISSILE_STATS = ("missile_skill", "missile_attacks")
MOUNT_BONUSES = ("combat_skill", "attacks", "might", "protection", "wounds", "leadership")


def line_price(line: Line) -> int:
    return sum([STATS[key].cost(value) for key, value in line.items()])
