"""An army's points limit and the four categories' shares of it (p. 52). Whole numbers only, so nothing is rounded."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rules.engine.messages import Message, Text, plural
from rules.engine.packs import RulePack, SettingsWithPack
from rules.engine.roster import Meter, Problem, over_limit


@dataclass(frozen=True, slots=True)
class Share:
    label: Text
    percent: int
    is_minimum: bool = False

    def bound(self, whole: int) -> int:
        """The fewest points that reach a minimum, or the most that stay within a maximum."""
        if self.is_minimum:
            return _divided_up(whole * self.percent, 100)
        return whole * self.percent // 100

    def excess(self, points: int, total: int, limit: int | None) -> int:
        """The points to add to reach a minimum, or to cut to meet a maximum. Zero or less is legal.

        With no limit the share is of the total, which moves with each point added or cut.
        """
        whole = total if limit is None else limit
        hundredths_over = 100 * points - self.percent * whole
        # No number of points moves a share of 100% any nearer, so there the excess is simply the difference.
        moves_the_whole = limit is None and self.percent < 100
        hundredths_for_a_point = 100 - self.percent if moves_the_whole else 100
        if self.is_minimum:
            return _divided_up(-hundredths_over, hundredths_for_a_point)
        return _divided_up(hundredths_over, hundredths_for_a_point)


def _divided_up(number: int, divisor: int) -> int:
    return -(-number // divisor)


SHARES = {
    "heroes": Share(Message("Heroes & Legends"), percent=25),
    "common": Share(Message("Common"), percent=25, is_minimum=True),
    "uncommon": Share(Message("Uncommon"), percent=50),
    "rare": Share(Message("Rare"), percent=25),
}


def shares_under(pack: RulePack | None) -> Mapping[str, Share]:
    if pack is None:
        return SHARES
    return {key: replace(share, percent=pack.shares.get(key, share.percent)) for key, share in SHARES.items()}


@dataclass(frozen=True, slots=True)
class Limits:
    """Those that are in force for one army."""

    points: int | None
    shares: Mapping[str, Share]
    pack_sets_points: bool

    @classmethod
    def of(cls, army: SettingsWithPack) -> "Limits":
        return cls(army.limit_in_force, shares_under(army.rule_pack), army.pack_sets_limit)

    def excess(self, category: str, spent: Mapping[str, int]) -> int:
        return self.shares[category].excess(spent[category], sum(spent.values()), self.points)


def army_problems(spent: dict[str, int], limits: Limits) -> tuple[Problem, ...]:
    problems = list(over_limit(sum(spent.values()), limits.points, limits.pack_sets_points))
    for category in SHARES:
        excess = limits.excess(category, spent)
        if excess > 0:
            problems.append(_share_problem(category, excess, limits))
    return tuple(problems)


def _share_problem(category: str, excess: int, limits: Limits) -> Problem:
    share, limit = limits.shares[category], limits.points
    if share.is_minimum and share.percent == 100 and limit is None:
        message = Message("Every point must go on %(category)s. Remove the other units.", category=share.label)
        return Problem(f"{category}-min", message)
    if limit is None:
        bound = Message("%(percent)s%% of the points spent", percent=share.percent)
    else:
        bound = Message("%(points)s (%(percent)s%% of the limit)", points=share.bound(limit), percent=share.percent)
    if share.is_minimum:
        too_few = plural(
            "%(category)s is %(count)s point short of its %(bound)s. Add %(category)s troops.",
            "%(category)s is %(count)s points short of its %(bound)s. Add %(category)s troops.",
            excess,
            category=share.label,
            bound=bound,
        )
        return Problem(f"{category}-min", too_few)
    too_many = plural(
        "%(category)s is %(count)s point over its %(bound)s. Trim or remove one of its units.",
        "%(category)s is %(count)s points over its %(bound)s. Trim or remove one of its units.",
        excess,
        category=share.label,
        bound=bound,
    )
    return Problem(f"{category}-max", too_many)


def meters(spent: dict[str, int], limits: Limits) -> tuple[Meter, ...]:
    total = sum(spent.values())
    return tuple(_meter(category, spent[category], total, limits) for category in SHARES)


def _meter(category: str, points: int, total: int, limits: Limits) -> Meter:
    share, limit = limits.shares[category], limits.points
    whole = total if limit is None else limit
    bound = share.bound(whole)
    excess = share.excess(points, total, limit)
    if share.is_minimum:
        rule = Message("at least %(points)s", points=bound)
        full_bar = whole
    else:
        rule = Message("at most %(points)s", points=bound)
        full_bar = bound
    return Meter(
        category=category,
        label=share.label,
        points=points,
        rule=rule,
        status=_status(share, excess, bound),
        ok=excess <= 0,
        fill=min(100, 100 * points // max(full_bar, 1)),
        mark=share.percent if share.is_minimum else None,
        bound=None if limit is None else bound,
    )


def _status(share: Share, excess: int, bound: int) -> Message:
    if share.is_minimum and excess > 0:
        return plural("%(count)s short", "%(count)s short", excess)
    if share.is_minimum:
        return Message("%(points)s minimum met", points=bound)
    if excess > 0:
        return plural("%(count)s over", "%(count)s over", excess)
    return plural("%(count)s left", "%(count)s left", -excess)
