"""What strength costs in each role, as a straight line through the starter troops."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from math import exp, log
from statistics import correlation, linear_regression
from typing import NamedTuple

from rules.engine.legions.pricing import unit_price
from rules.engine.legions.stand import Stand
from rules.engine.legions.value.strength import at_rated_size, bouts_of, fixed_foes, strength_of
from rules.engine.messages import Message, Text


class Role(StrEnum):
    MELEE = "melee"
    SHOOTER = "shooter"
    SINGLE = "single"
    CHARACTER = "character"
    MACHINE = "machine"

    @property
    def label(self) -> Text:
        return _ROLE_LABELS[self]


_ROLE_LABELS = {
    Role.MELEE: Message("Melee troops"),
    Role.SHOOTER: Message("Shooters"),
    Role.SINGLE: Message("Single stands"),
    Role.CHARACTER: Message("Characters"),
    Role.MACHINE: Message("War machines"),
}


def role_of(stand: Stand) -> Role:
    if stand.design.kind == "character":
        return Role.CHARACTER
    if any(not machine.breath for machine in stand.machines):
        return Role.MACHINE
    if stand.design.kind == "single":
        return Role.SINGLE
    return Role.SHOOTER if stand.missiles else Role.MELEE


class Starter(NamedTuple):
    """One starter troop, at the size at which it is rated."""

    name: Text
    strength: float
    points: int


@dataclass(frozen=True)
class Fit:
    """The least-squares line of log points against strength, for one role."""

    role: Role
    starters: tuple[Starter, ...]
    slope: float
    intercept: float
    correlation: float

    def points_for(self, strength: float) -> float:
        return exp(self.intercept + self.slope * strength)

    def nearest(self, strength: float, other_than: Text) -> Starter:
        """To compare a starter with itself would say nothing."""
        others = [starter for starter in self.starters if starter.name != other_than]
        return min(others, key=lambda starter: abs(starter.strength - strength))

    def covers(self, strength: float) -> bool:
        strengths = [starter.strength for starter in self.starters]
        return min(strengths) <= strength <= max(strengths)


Yardstick = dict[Role, Fit]


def yardstick_from(troops: Iterable[Stand]) -> Yardstick:
    """Mages are left out, since their price is mostly for what is not modelled."""
    starters: dict[Role, list[Starter]] = {role: [] for role in Role}
    for stand in troops:
        if not stand.design.mage:
            strength = strength_of(bouts_of(stand, fixed_foes()))
            starters[role_of(stand)].append(Starter(stand.name, strength, unit_price(at_rated_size(stand))))
    return {role: _fit(role, starters[role]) for role in Role}


def _fit(role: Role, starters: list[Starter]) -> Fit:
    strengths = [starter.strength for starter in starters]
    log_points = [log(starter.points) for starter in starters]
    slope, intercept = linear_regression(strengths, log_points)
    return Fit(role, tuple(starters), slope, intercept, correlation(strengths, log_points))
