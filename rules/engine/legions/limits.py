"""An army's points limit and the four categories' shares of it (p. 52). Whole numbers only, so nothing is rounded."""

from dataclasses import dataclass

from rules.engine.roster import Meter, Problem, over_limit
from rules.engine.text import counted


@dataclass(frozen=True, slots=True)
class Share:
    label: str
    percent: int
    is_minimum: bool = False

    def bound(self, whole: int) -> int:
        """The fewest points that reach a minimum, or the most that stay within a maximum."""
        return -(-whole * self.percent // 100) if self.is_minimum else whole * self.percent // 100

    def excess(self, points: int, total: int, limit: int | None) -> int:
        """The points to add to reach a minimum, or to cut to meet a maximum. Zero or less is legal.

        With no limit the share is of the total, which moves with each point added or cut.
        """
        whole, per_point = (total, 100 - self.percent) if limit is None else (limit, 100)
        beyond = 100 * points - self.percent * whole
        return -(beyond // per_point) if self.is_minimum else -(-beyond // per_point)


SHARES = {
    "heroes": Share("Heroes & Legends", 25),
    "common": Share("Common", 25, is_minimum=True),
    "uncommon": Share("Uncommon", 50),
    "rare": Share("Rare", 25),
}


def _whole(spent: dict[str, int], limit: int | None) -> int:
    return sum(spent.values()) if limit is None else limit


def army_problems(spent: dict[str, int], limit: int | None) -> tuple[Problem, ...]:
    total, whole = sum(spent.values()), _whole(spent, limit)
    problems = list(over_limit(total, limit))
    for category, share in SHARES.items():
        if (excess := share.excess(spent[category], total, limit)) <= 0:
            continue
        points = counted(excess, "point")
        of_limit = f"{share.bound(whole):,} ({share.percent}% of the limit)"
        bound = f"{share.percent}% of the points spent" if limit is None else of_limit
        if share.is_minimum:
            message = f"{share.label} is {points} short of its {bound}. Add {share.label} troops."
        else:
            message = f"{share.label} is {points} over its {bound}. Trim or remove one of its units."
        problems.append(Problem(f"{category}-{'min' if share.is_minimum else 'max'}", message))
    return tuple(problems)


def meters(spent: dict[str, int], limit: int | None) -> tuple[Meter, ...]:
    return tuple(_meter(category, spent, limit) for category in SHARES)


def _meter(category: str, spent: dict[str, int], limit: int | None) -> Meter:
    share, points, whole = SHARES[category], spent[category], _whole(spent, limit)
    bound, excess = share.bound(whole), share.excess(points, sum(spent.values()), limit)
    if share.is_minimum:
        status = f"{excess:,} short" if excess > 0 else f"{bound:,} minimum met"
    else:
        status = f"{excess:,} over" if excess > 0 else f"{-excess:,} left"
    full_bar = whole if share.is_minimum else bound
    return Meter(
        category=category,
        label=share.label,
        points=points,
        rule=f"at {'least' if share.is_minimum else 'most'} {bound:,}",
        status=status,
        ok=excess <= 0,
        fill=min(100, 100 * points // max(full_bar, 1)),
        mark=share.percent if share.is_minimum else None,
    )
