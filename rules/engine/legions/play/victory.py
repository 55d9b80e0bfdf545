"""Victory points (pp. 48, 49). Halves are kept, and floats hold those exactly."""

from collections.abc import Sequence
from enum import StrEnum
from math import ceil
from typing import NamedTuple

from rules.engine.messages import Message, Text

# As the player who began the battle sees the table.
QUARTERS = (Message("Near left"), Message("Near right"), Message("Far left"), Message("Far right"))


def unit_score(points: int, left: int, wounds: int) -> float:
    """What the enemy scores for a unit that has `left` of its `wounds`."""
    if left <= 0:
        return points
    if 2 * left <= wounds:
        return points / 2
    return 0


def underdog_bonus(own_points: int, enemy_points: int) -> float:
    return max(0, enemy_points - own_points) / 2


class Score(NamedTuple):
    units: float
    bonus: float  # for the smaller army
    quarters: int
    objectives: int

    @property
    def total(self) -> float:
        return self.units + self.bonus + self.quarters + self.objectives


class Stakes(NamedTuple):
    """What each player shares out over the table quarters, and the least and most for one."""

    total: int
    least: int
    most: int


def stakes(own_points: int, enemy_points: int) -> Stakes:
    total = (own_points + enemy_points) // 2
    return Stakes(total, least=ceil(total / 10), most=total * 4 // 10)


def sharing_fault(figures: Sequence[int], allowed: Stakes) -> Text:
    """What is wrong with a player's figures for the quarters, or "" if nothing is."""
    if len(figures) != len(QUARTERS):
        return Message("Give all four quarters.")
    for quarter, figure in zip(QUARTERS, figures, strict=True):
        if not allowed.least <= figure <= allowed.most:
            return Message(
                "%(quarter)s has %(figure)s, and a quarter takes %(least)s to %(most)s.",
                quarter=quarter,
                figure=figure,
                least=allowed.least,
                most=allowed.most,
            )
    if sum(figures) != allowed.total:
        return Message("Those come to %(sum)s, and must come to %(total)s.", sum=sum(figures), total=allowed.total)
    return ""


class Result(StrEnum):
    SMASHING_VICTORY = "smashing-victory"
    VICTORY = "victory"
    DRAW = "draw"
    DEFEAT = "defeat"
    CRUSHING_DEFEAT = "crushing-defeat"

    @property
    def label(self) -> Text:
        return _RESULT_LABELS[self]

    @property
    def is_a_win(self) -> bool:
        return self in (Result.SMASHING_VICTORY, Result.VICTORY)


_RESULT_LABELS = {
    Result.SMASHING_VICTORY: Message("Smashing Victory"),
    Result.VICTORY: Message("Victory"),
    Result.DRAW: Message("Draw"),
    Result.DEFEAT: Message("Defeat"),
    Result.CRUSHING_DEFEAT: Message("Crushing Defeat"),
}


def result(own_score: float, enemy_score: float) -> Result:
    if own_score == enemy_score:
        return Result.DRAW
    if own_score > enemy_score:
        return Result.SMASHING_VICTORY if own_score >= 2 * enemy_score else Result.VICTORY
    return Result.CRUSHING_DEFEAT if enemy_score >= 2 * own_score else Result.DEFEAT
