"""What strength costs in each role, as a straight line through the starter troops and the plain designs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import exp, log
from statistics import correlation, linear_regression
from typing import NamedTuple

from rules.engine.legions.pricing import unit_price
from rules.engine.legions.stand import Stand
from rules.engine.legions.value.plain_designs import plain_stands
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


class Mark(NamedTuple):
    """One starter troop or plain design, at the size at which it is rated."""

    name: Text
    strength: float
    points: int


@dataclass(frozen=True)
class Fit:
    """The least-squares line of log points against strength, for one role."""

    role: Role
    starters: tuple[Mark, ...]
    plain_designs: tuple[Mark, ...]
    slope: float
    intercept: float
    correlation: float

    def points_for(self, strength: float) -> float:
        return exp(self.intercept + self.slope * strength)

    def nearest_starter(self, strength: float, other_than: Text) -> Mark:
        """To compare a starter with itself would say nothing."""
        others = [starter for starter in self.starters if starter.name != other_than]
        return min(others, key=lambda starter: abs(starter.strength - strength))


def covers(marks: Sequence[Mark], strength: float) -> bool:
    strengths = [mark.strength for mark in marks]
    return min(strengths) <= strength <= max(strengths)


Yardstick = dict[Role, Fit]


def yardstick_from(troops: Iterable[Stand]) -> Yardstick:
    """Mages are left out, since their price is mostly for what is not modelled."""
    starters = _marks_by_role(stand for stand in troops if not stand.design.mage)
    plain_designs = _marks_by_role(plain_stands())
    return {role: _fit(role, starters[role], plain_designs[role]) for role in Role}


def _marks_by_role(stands: Iterable[Stand]) -> dict[Role, list[Mark]]:
    marks: dict[Role, list[Mark]] = {role: [] for role in Role}
    for stand in stands:
        strength = strength_of(bouts_of(stand, fixed_foes()))
        marks[role_of(stand)].append(Mark(stand.name, strength, unit_price(at_rated_size(stand))))
    return marks


def _fit(role: Role, starters: list[Mark], plain_designs: list[Mark]) -> Fit:
    marks = [*starters, *plain_designs]
    strengths = [mark.strength for mark in marks]
    log_points = [log(mark.points) for mark in marks]
    slope, intercept = linear_regression(strengths, log_points)
    return Fit(role, tuple(starters), tuple(plain_designs), slope, intercept, correlation(strengths, log_points))
