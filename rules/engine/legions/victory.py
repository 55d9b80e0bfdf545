"""Victory points (pp. 48, 49). Halves are kept, and floats hold those exactly."""

from collections.abc import Sequence
from typing import NamedTuple

QUARTERS = ("Near left", "Near right", "Far left", "Far right")  # as the player who keeps the score sees the table


def unit_score(points: int, left: int, wounds: int) -> float:
    return points if left <= 0 else points / 2 if 2 * left <= wounds else 0


def underdog_bonus(own: int, enemy: int) -> float:
    return max(0, enemy - own) / 2


class Stakes(NamedTuple):
    """What each player shares out over the table quarters, and the least and most for one."""

    total: int
    least: int
    most: int


def stakes(first: int, second: int) -> Stakes:
    total = (first + second) // 2
    return Stakes(total, -(-total // 10), total * 4 // 10)


def sharing_fault(figures: Sequence[int], allowed: Stakes) -> str:
    for quarter, figure in zip(QUARTERS, figures, strict=True):
        if not allowed.least <= figure <= allowed.most:
            return f"{quarter} has {figure:,}, and a quarter takes {allowed.least:,} to {allowed.most:,}."
    if sum(figures) != allowed.total:
        return f"Those come to {sum(figures):,}, and must come to {allowed.total:,}."
    return ""


def result(own: float, enemy: float) -> str:
    if own == enemy:
        return "Draw"
    if own > enemy:
        return "Smashing Victory" if own >= 2 * enemy else "Victory"
    return "Crushing Defeat" if enemy >= 2 * own else "Defeat"
