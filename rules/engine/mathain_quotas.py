"""Mathain's limits on the units of each category, as meters and as problems."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rules.engine.messages import Message, Text, plural
from rules.engine.roster import Meter, Problem

POINTS_A_COMMANDER = 250
MOST_SLOTS_DRAWN = 24


@dataclass(frozen=True)
class Quota:
    """How many units a category has, against the least or the most that it may have."""

    units: int
    bound: int
    is_minimum: bool
    each: int  # what the bound grows by: for each commander, or for commanders each 250 points

    @property
    def ok(self) -> bool:
        return self.units >= self.bound if self.is_minimum else self.units <= self.bound

    @property
    def gap(self) -> int:
        return abs(self.units - self.bound)


def quota_meter(category: str, label: Text, quota: Quota, points: int) -> Meter:
    slots = max(quota.units, quota.bound)
    return Meter(
        category=category,
        label=label,
        points=points,
        rule=_rule(quota),
        status=_status(quota),
        ok=quota.ok,
        fill=100 * quota.units // max(slots, 1),
        slots=tuple(slot < quota.units for slot in range(slots)) if slots <= MOST_SLOTS_DRAWN else (),
    )


def _rule(quota: Quota) -> Text:
    units, bound = quota.units, str(quota.bound)
    if quota.is_minimum:
        return plural("%(count)s unit, at least %(least)s", "%(count)s units, at least %(least)s", units, least=bound)
    return plural("%(count)s unit, at most %(most)s", "%(count)s units, at most %(most)s", units, most=bound)


def _status(quota: Quota) -> Text:
    if not quota.is_minimum:
        return plural(
            "%(units)s of %(count)s slot", "%(units)s of %(count)s slots", quota.bound, units=str(quota.units)
        )
    if not quota.ok:
        return plural("%(count)s unit short", "%(count)s units short", quota.bound - quota.units)
    if not quota.bound:
        return ""
    return Message("has %(units)s, needs %(least)s", units=str(quota.units), least=str(quota.bound))


def quota_problems(quotas: Mapping[str, Quota]) -> Iterator[Problem]:
    commanders = quotas["commander"]
    if not commanders.ok:
        message = plural(
            "The army needs %(count)s commander (%(each)s for each full %(points)s points) and has %(has)s. "
            "Add %(gap)s.",
            "The army needs %(count)s commanders (%(each)s for each full %(points)s points) and has %(has)s. "
            "Add %(gap)s.",
            commanders.bound,
            each=commanders.each,
            points=POINTS_A_COMMANDER,
        )
        yield _quota_problem("commanders-min", message, commanders)
    if not quotas["infantry"].ok:
        message = Message(
            "The army needs %(least)s infantry units (%(each)s for each commander) and has %(has)s. "
            "Add %(gap)s, or have fewer commanders.",
            least=quotas["infantry"].bound,
            each=quotas["infantry"].each,
        )
        yield _quota_problem("infantry-min", message, quotas["infantry"])
    if not quotas["cavalry"].ok:
        message = plural(
            "The army can have %(count)s cavalry unit (%(each)s for each commander) and has %(has)s. "
            "Drop %(gap)s, or have more commanders.",
            "The army can have %(count)s cavalry units (%(each)s for each commander) and has %(has)s. "
            "Drop %(gap)s, or have more commanders.",
            quotas["cavalry"].bound,
            each=quotas["cavalry"].each,
        )
        yield _quota_problem("cavalry-max", message, quotas["cavalry"])
    if not quotas["special"].ok:
        message = plural(
            "The army can have %(count)s special unit (%(each)s for each commander) and has %(has)s. "
            "Drop %(gap)s, or have more commanders.",
            "The army can have %(count)s special units (%(each)s for each commander) and has %(has)s. "
            "Drop %(gap)s, or have more commanders.",
            quotas["special"].bound,
            each=quotas["special"].each,
        )
        yield _quota_problem("special-max", message, quotas["special"])


def _quota_problem(code: str, message: Message, quota: Quota) -> Problem:
    return Problem(code, message.with_values(has=quota.units, gap=quota.gap))
