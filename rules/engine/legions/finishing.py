"""Finish my army: additions from a list that make an army legal and bring it nearest its limit.

The best total is exact over every legal mix of sizes, upgrades and added mana, as far as the bounds below allow.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, islice
from random import Random
from typing import NamedTuple

from rules.engine.legions.army import spending
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import ArmyDesign, Design
from rules.engine.legions.legality import breaches
from rules.engine.legions.limits import SHARES
from rules.engine.legions.pricing import MANA_PRICE, carried_price, stand_price
from rules.engine.legions.stand import build_stand
from rules.engine.legions.upgrades import Menu, Upgrade
from rules.engine.packing import Packing
from rules.engine.roster import Roster
from rules.engine.text import counted

USUAL_COPIES = 3
MOST_COPIES = 12
MOST_POINTS = 50_000  # to add, or to cut
MOST_MIXES = 2_000  # of upgrades that are priced, shared evenly among the troop types
MOST_PRICES = 4_000  # that are kept, shared likewise
ATTEMPTS = 16
PROPOSALS = 3
SHAPE = {"common": (32, 48), "uncommon": (24, 40), "rare": (8, 22), "heroes": (7, 12)}  # percentages to aim for


class Blocked(Exception):
    """Nothing can be proposed, with the reason in a player's words."""


class Pick(NamedTuple):
    recruit: "Recruit"
    points: int


class Recruit:
    """One troop type, with the plainest way found so far of fielding it at each price."""

    def __init__(self, unit: Design, army: ArmyDesign, catalogue: Catalogue) -> None:
        assert unit.from_list
        self.unit, self.menu, self._lift_caps = unit, Menu(unit.from_list.troop_type, catalogue), army.lift_caps
        self.fielded = sum(other.copies for other in army.units if _troop_type(other) == _troop_type(unit))
        self.ways: dict[int, tuple[Upgrade, ...]] = {}
        self.offers = self.menu.offers()
        self._mixes = (mix for size in range(len(self.offers) + 1) for mix in combinations(self.offers, size))

    def explore(self, mixes: int, prices: int) -> None:
        for mix in islice(self._mixes, mixes):
            for points, way in self._ways_of(mix):
                if len(self.ways) < prices:
                    self.ways.setdefault(points, way)

    def _ways_of(self, mix: tuple[Upgrade, ...]) -> Iterator[tuple[int, tuple[Upgrade, ...]]]:
        design, troop = self.design(mix), self.menu.troop
        if not all(self.menu.has(design, upgrade) for upgrade in mix):
            return
        stand = build_stand(design, self.menu.catalogue, self._lift_caps)
        if breaches(stand):
            return
        each, carried = stand_price(stand), carried_price(stand)
        for stands in troop.allowed_stands:
            yield each * stands + carried, (*mix, Upgrade("stands", "", stands)) if stands != troop.stands else mix
        if design.mage and troop.upgrades.mana:
            for mana in range(design.mage.mana + 1, stand.mana_cap + 1):
                yield each + carried + MANA_PRICE * (mana - design.mage.mana), (*mix, Upgrade("mana", "", mana))

    def design(self, way: tuple[Upgrade, ...]) -> Design:
        design = self.unit
        for upgrade in way:
            design = self.menu.take(design, upgrade)
        return design


def _fuss(way: tuple[Upgrade, ...]) -> int:
    """A magic item counts for more, since its price is a house rule."""
    return sum(4 if upgrade.field == "items" else 1 for upgrade in way)


def _troop_type(unit: Design) -> tuple[str, str] | None:
    return (unit.from_list.list, unit.from_list.troop_type.name) if unit.from_list else None


@dataclass(eq=False)
class _Search:
    packing: Packing
    slots: dict[str, list[tuple[Recruit, int]]]  # each is a troop type's how-manyth copy, from 0
    spent: dict[str, int]
    limit: int

    def attempt(self, total: int, dice: Random, avoid: set[Recruit]) -> list[Pick]:
        aims = {key: self.limit * dice.randint(*span) // 100 - self.spent[key] for key, span in SHAPE.items()}
        shares = self.packing.split(total, aims)
        return [pick for category in SHARES for pick in self._fill(category, shares[category], dice, avoid)]

    def _fill(self, category: str, points: int, dice: Random, avoid: set[Recruit]) -> list[Pick]:
        slots = self.slots[category]
        ahead = sum(min(recruit.ways) for recruit, copy in slots if not copy)

        def choose(slot: int, left: int, possible: list[int]) -> int:
            nonlocal ahead
            recruit, copy = slots[slot]
            # Repeats come first and are taken only if they must be. The rest get a fair chance each.
            chance = 0 if copy else left / max(ahead, 1) / (3 if recruit in avoid else 1)
            ahead -= 0 if copy else min(recruit.ways)
            if possible == [0] or (0 in possible and dice.random() >= chance):
                return 0
            return min(filter(None, possible), key=lambda price: _fuss(recruit.ways[price]) + 1.5 * dice.random())

        return [Pick(slots[slot][0], price) for slot, price in self.packing.fill(category, points, choose)]


def finish(
    army: ArmyDesign, roster: Roster, units: Sequence[Design], catalogue: Catalogue, copies: int = USUAL_COPIES
) -> list[list[Design]]:
    """`units` are the list's troop types, enlisted. The army must be within its limit and its maximums."""
    if (limit := army.points_limit) is None:
        raise Blocked("This army has no points limit to fill. Set one in its settings.")
    spent, room = spending(roster.cards), limit - roster.total
    if room > MOST_POINTS:
        raise Blocked(f"Muster fills at most {MOST_POINTS:,} points at a time, and this army has {room:,} to spend.")
    recruits = [Recruit(unit, army, catalogue) for unit in units]
    mixes, prices = MOST_MIXES // max(len(units), 1), MOST_PRICES // max(len(units), 1)
    # One upgrade a unit nearly always reaches the limit itself. Only if it does not are the mixes priced.
    for single in (True, False):
        for recruit in recruits:
            recruit.explore(min(mixes, len(recruit.offers) + 1) if single else mixes, prices)
        search = _search(recruits, spent, limit, copies)
        if next(search.packing.totals(), None) == room:
            break
    if not (best := next(search.packing.totals(), 0)):
        raise Blocked(_why_not(recruits, spent, limit, copies))

    @cache
    def narrowed(cap: int, banned: frozenset[Recruit]) -> _Search:
        return _search([recruit for recruit in recruits if recruit not in banned], spent, limit, cap)

    dice, chosen = Random(0), list[list[Pick]]()  # seeded, so that the same army always gets the same proposals
    while len(chosen) < PROPOSALS:
        # The best total is sought with no repeats first, then with few.
        caps = [*(cap for cap in (1, 2) if cap < copies), copies, copies]
        searches = (narrowed(cap, banned) for cap in caps for banned in (frozenset(), _third_of_each(chosen, dice)))
        if not (picks := _next_proposal(searches, best, chosen, dice)):
            break
        chosen.append(picks)
    return [_designs(picks) for picks in sorted(chosen, key=lambda picks: -_points(picks).total())]


def _search(recruits: list[Recruit], spent: dict[str, int], limit: int, copies: int) -> _Search:
    room, total = limit - sum(spent.values()), sum(spent.values())
    slots: dict[str, list[tuple[Recruit, int]]] = {category: [] for category in SHARES}
    for copy in reversed(range(copies)):
        for recruit in recruits:
            if recruit.ways and copy >= recruit.fielded:
                slots[recruit.unit.category].append((recruit, copy))
    excess = {category: SHARES[category].excess(spent[category], total, limit) for category in SHAPE}
    ranges = {key: (max(0, n), room) if SHARES[key].is_minimum else (0, -n) for key, n in excess.items()}
    amounts = {category: [recruit.ways for recruit, _ in held] for category, held in slots.items()}
    return _Search(Packing(amounts, ranges, room), slots, spent, limit)


def _third_of_each(chosen: list[list[Pick]], dice: Random) -> frozenset[Recruit]:
    """Troop types that hold over a third of each proposal's points, so that one without them is bound to differ."""
    banned: set[Recruit] = set()
    for points in map(_points, chosen):
        for recruit in sorted(points, key=lambda recruit: (recruit.unit.category == "heroes", dice.random())):
            if 5 * sum(points[other] for other in banned) < 2 * points.total():
                banned.add(recruit)
    return frozenset(banned)


def _next_proposal(searches: Iterator[_Search], best: int, chosen: list[list[Pick]], dice: Random) -> list[Pick]:
    def fresh(search: _Search, totals: Iterable[int]) -> list[list[Pick]]:
        attempts = (search.attempt(total, dice, avoid) for total in totals)
        return [picks for picks in attempts if picks and all(_differ(picks, other) for other in chosen)]

    avoid, tried = {pick.recruit for picks in chosen for pick in picks}, []
    for search in searches:
        if search not in tried:
            tried.append(search)
            if next(search.packing.totals(), 0) == best and (found := fresh(search, [best] * ATTEMPTS)):
                return min(found, key=_demerits)
    lower = [picks for search in tried for picks in fresh(search, islice(search.packing.totals(), ATTEMPTS))]
    return min(lower, key=_demerits, default=[])


def _points(picks: list[Pick]) -> Counter[Recruit]:
    points: Counter[Recruit] = Counter()
    for pick in picks:
        points[pick.recruit] += pick.points
    return points


def _differ(first: list[Pick], second: list[Pick]) -> bool:
    """At least a third of each one's points go on troop types that the other does not spend them on."""
    one, other = _points(first), _points(second)
    return 3 * (one & other).total() <= 2 * min(one.total(), other.total())


def _demerits(picks: list[Pick]) -> tuple[int, int, float]:
    counts = Counter(pick.recruit for pick in picks)
    repeats = sum(sum(range(recruit.fielded, recruit.fielded + count)) for recruit, count in counts.items())
    upgrades = sum(_fuss(pick.recruit.ways[pick.points]) for pick in picks)
    return -sum(pick.points for pick in picks), repeats, upgrades / len(picks)


def _designs(picks: list[Pick]) -> list[Design]:
    return [recruit.design(recruit.ways[points]).changed(copies=n) for (recruit, points), n in Counter(picks).items()]


def _why_not(recruits: list[Recruit], spent: dict[str, int], limit: int, copies: int) -> str:
    total = sum(spent.values())
    room, short = limit - total, SHARES["common"].excess(spent["common"], total, limit)
    if short <= 0:
        if not room:
            return "This army is finished: it has no points left to spend."
        within = f"within each category's share and {counted(copies, 'unit')} of a type"
        return f"No unit from this list fits the {counted(room, 'point')} left, {within}. Spend them on upgrades."
    needs = f"The Common minimum blocks it: Common is {counted(short, 'point')} short, and"
    common = [recruit for recruit in recruits if recruit.unit.category == "common" and recruit.ways]
    if not common:
        return f"{needs} this list has no legal Common troop type. Choose another list."
    if (most := sum(max(recruit.ways) * max(0, copies - recruit.fielded) for recruit in common)) < short:
        return f"{needs} this list adds at most {most:,} with {counted(copies, 'unit')} of a type. Allow more copies."
    return f"{needs} no Common troops from this list make that up in the {room:,} left under the points limit."
