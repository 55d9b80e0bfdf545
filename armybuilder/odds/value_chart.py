"""Points against strength: a book's troop types beside the starters, in one chart for each role."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log

from rules.engine.legions.value.appraisal import Appraisal
from rules.engine.legions.value.yardstick import Fit, Role
from rules.engine.messages import Text

# The plot's edges, within the viewBox in templates/odds/army_value.html.
LEFT, RIGHT, TOP, BOTTOM = 56, 304, 14, 166


@dataclass(frozen=True)
class Dot:
    x: int
    y: int
    name: Text = ""
    points: int = 0
    number: int = 0  # a troop type's row in the table


@dataclass(frozen=True)
class RoleChart:
    role: Role
    starters: list[Dot]
    troops: list[Dot]
    fair_line: tuple[Dot, Dot]
    ticks: list[Dot]


def role_charts(troops: Sequence[Appraisal]) -> list[RoleChart]:
    charts = []
    for role in Role:
        numbered = {number: troop for number, troop in enumerate(troops, start=1) if troop.fit.role is role}
        if numbered:
            charts.append(_chart(next(iter(numbered.values())).fit, numbered))
    return charts


def _rated_points(troop: Appraisal) -> float:
    """As the starters are plotted: at the rated size, and with no magic."""
    return max((troop.points - troop.magic_points) / troop.scale, 1)


def _chart(fit: Fit, troops: dict[int, Appraisal]) -> RoleChart:
    strengths = [starter.strength for starter in fit.starters] + [troop.strength for troop in troops.values()]
    weakest, strongest = min(strengths), max(strengths)
    prices = [fit.points_for(weakest), fit.points_for(strongest), *map(_rated_points, troops.values())]
    prices += [starter.points for starter in fit.starters]
    cheapest, dearest = min(prices), max(prices)

    def dot(strength: float, points: float, name: Text = "", number: int = 0) -> Dot:
        across = (strength - weakest) / (strongest - weakest)
        up = log(points / cheapest) / log(dearest / cheapest)
        return Dot(
            round(LEFT + across * (RIGHT - LEFT)), round(BOTTOM - up * (BOTTOM - TOP)), name, round(points), number
        )

    return RoleChart(
        role=fit.role,
        starters=[dot(starter.strength, starter.points, starter.name) for starter in fit.starters],
        troops=[
            dot(troop.strength, _rated_points(troop), troop.stand.name, number) for number, troop in troops.items()
        ],
        fair_line=(dot(weakest, fit.points_for(weakest)), dot(strongest, fit.points_for(strongest))),
        ticks=[dot(weakest, points) for points in (cheapest, (cheapest * dearest) ** 0.5, dearest)],
    )
