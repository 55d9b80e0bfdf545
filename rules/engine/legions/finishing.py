"""Finish my army: additions from a book that make an army legal and bring it nearest its limit.

The best total is exact over every legal mix of sizes, upgrades and added mana, as far as the bounds below allow.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, repeat
from random import Random
from typing import NamedTuple

from rules.engine.legions.army import spending, stand_in
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import ArmyDesign, Design
from rules.engine.legions.limits import SHARES, Share, shares_under
from rules.engine.legions.pack_limits import count_alike, most_alike_sentence
from rules.engine.legions.pack_sentences import allowed_books
from rules.engine.legions.recruits import Recruit, RoomForAlike
from rules.engine.messages import Message, Text, all_of, joined, plural
from rules.engine.packing import Bounds, Packing
from rules.engine.roster import Roster, in_points

USUAL_COPIES = 3  # of one troop type
MOST_COPIES = 12
MOST_POINTS = 50_000  # to add, or to cut
MOST_MIXES = 2_000  # of upgrades that are priced, shared evenly among the troop types
MOST_PRICES = 4_000  # that are kept, shared likewise
ATTEMPTS = 16  # at each proposal, of which the best is kept
PROPOSALS = 3
# Each attempt aims for a percentage of the limit that is drawn from these.
AIMS = {"common": (32, 48), "uncommon": (24, 40), "rare": (8, 22), "heroes": (7, 12)}


class Blocked(Exception):
    """Nothing can be proposed, with the reason in a player's words."""


class Pick(NamedTuple):
    """One unit to add."""

    recruit: Recruit
    points: int


class Slot(NamedTuple):
    """Room for one more unit of a troop type."""

    recruit: Recruit
    is_repeat: bool
    prices: Collection[int]


@dataclass(frozen=True)
class Budget:
    """An army's limits, and what it has spent in each category."""

    limit: int
    spent: dict[str, int]
    shares: Mapping[str, Share]
    room_for_alike: RoomForAlike | None

    @property
    def left(self) -> int:
        return self.limit - sum(self.spent.values())

    def excess(self, category: str) -> int:
        return self.shares[category].excess(self.spent[category], sum(self.spent.values()), self.limit)

    def bounds(self, category: str) -> Bounds:
        """What can be added to a category, for it to end up legal."""
        if self.shares[category].is_minimum:
            return Bounds(low=max(0, self.excess(category)), high=self.left)
        return Bounds(low=0, high=-self.excess(category))


def finish(
    army: ArmyDesign, roster: Roster, units: Sequence[Design], catalogue: Catalogue, copies: int = USUAL_COPIES
) -> list[list[Design]]:
    """Proposals, the fullest first. `units` are the book's troop types, enlisted.

    The army must be within its limit and its maximums. It ends up with at most `copies` units of one troop type.
    """
    budget = _budget_of(army, roster, catalogue)
    _check_the_book(army, units)
    recruits = [Recruit(unit, army, catalogue) for unit in units]
    best_total = _price_until_the_limit_is_reached(recruits, budget, copies)
    if not best_total:
        raise Blocked(joined(" ", [_why_nothing_fits(recruits, budget, copies), _packs_part(army, recruits, budget)]))

    proposals = Proposer(recruits, budget, copies, best_total).propose()
    proposals.sort(key=_total, reverse=True)
    return [_designs(picks) for picks in proposals]


def _check_the_book(army: ArmyDesign, units: Sequence[Design]) -> None:
    pack = army.rule_pack
    if pack and not all(unit.from_list and pack.allows_book(unit.from_list) for unit in units):
        wording = Message("%(pack)s allows only units from a published edition of %(books)s. Choose another book.")
        raise Blocked(wording.with_values(pack=pack.title, books=allowed_books(pack)))


def _budget_of(army: ArmyDesign, roster: Roster, catalogue: Catalogue) -> Budget:
    limit, pack = army.limit_in_force, army.rule_pack
    if limit is None:
        raise Blocked(Message("This army has no points limit to fill. Set one in its settings."))
    room_for_alike = None
    if pack and pack.max_copies:
        room_for_alike = RoomForAlike(
            pack.max_copies, count_alike(stand_in(army, unit, catalogue) for unit in army.units)
        )
    budget = Budget(limit, spending(roster.cards), shares_under(pack), room_for_alike)
    if budget.left > MOST_POINTS:
        raise Blocked(
            plural(
                "Muster fills at most %(count)s point at a time, and this army has %(left)s to spend.",
                "Muster fills at most %(count)s points at a time, and this army has %(left)s to spend.",
                MOST_POINTS,
                left=budget.left,
            )
        )
    return budget


def _price_until_the_limit_is_reached(recruits: list[Recruit], budget: Budget, copies: int) -> int | None:
    """Prices the recruits' upgrades, and returns the most points that can then be added."""
    most_mixes = MOST_MIXES // max(len(recruits), 1)
    most_prices = MOST_PRICES // max(len(recruits), 1)

    # One upgrade a unit nearly always reaches the limit itself. Only if it does not are larger mixes priced.
    for recruit in recruits:
        plain_and_each_offer = 1 + len(recruit.offers)
        recruit.price_more_mixes(min(most_mixes, plain_and_each_offer), most_prices)
    if Search(recruits, budget, copies).packing.best_total == budget.left:
        return budget.left

    for recruit in recruits:
        recruit.price_more_mixes(most_mixes, most_prices)
    return Search(recruits, budget, copies).packing.best_total


class Search:
    """Every legal way to add some recruits, with at most `copies` units of each."""

    def __init__(self, recruits: list[Recruit], budget: Budget, copies: int) -> None:
        self.budget = budget
        self.slots: dict[str, list[Slot]] = {category: [] for category in SHARES}
        vacancies = {recruit: sum(map(recruit.has_room_after, range(copies))) for recruit in recruits}
        dealt = budget.room_for_alike.deal(vacancies) if budget.room_for_alike else None
        # Repeats come first, so that each can be passed over for as long as the later slots can make the sum.
        for earlier_copies in reversed(range(copies)):
            for recruit in recruits:
                if not recruit.has_room_after(earlier_copies):
                    continue
                allowed = dealt[recruit][earlier_copies - recruit.copies_in_army] if dealt else recruit.mix_by_price
                if allowed:
                    self.slots[recruit.unit.category].append(Slot(recruit, earlier_copies > 0, allowed))

        prices = {category: [slot.prices for slot in slots] for category, slots in self.slots.items()}
        bounds = {category: budget.bounds(category) for category in AIMS}
        self.packing = Packing(prices, bounds, most=budget.left)

    def attempt(self, total: int, dice: Random, used_before: set[Recruit]) -> list[Pick]:
        """One way, by chance, to add exactly `total` points."""
        aims = {
            category: self.budget.limit * dice.randint(*percentages) // 100 - self.budget.spent[category]
            for category, percentages in AIMS.items()
        }
        shares = self.packing.split(total, aims)
        return [pick for category in SHARES for pick in self._fill(category, shares[category], dice, used_before)]

    def _fill(self, category: str, share: int, dice: Random, used_before: set[Recruit]) -> list[Pick]:
        slots = self.slots[category]
        points_ahead = sum(min(slot.prices) for slot in slots if not slot.is_repeat)

        def choose(place: int, left: int, possible: list[int]) -> int:
            """A repeat is taken only if it must be. The rest get a fair chance each."""
            nonlocal points_ahead
            recruit, is_repeat, its_prices = slots[place]
            chance = 0.0
            if not is_repeat:
                chance = left / max(points_ahead, 1)
                points_ahead -= min(its_prices)
            if recruit in used_before:
                chance /= 3

            prices = [price for price in possible if price]
            can_pass = 0 in possible
            if not prices or (can_pass and dice.random() >= chance):
                return 0
            # The plainest, but for a little chance.
            return min(prices, key=lambda price: recruit.complexity_at(price) + 1.5 * dice.random())

        return [Pick(slots[place].recruit, price) for place, price in self.packing.fill(category, share, choose)]


class Proposer:
    """Finds proposals one after another, each unlike those before it."""

    def __init__(self, recruits: list[Recruit], budget: Budget, copies: int, best_total: int) -> None:
        self.recruits = recruits
        self.budget = budget
        self.copies = copies
        self.best_total = best_total
        self.dice = Random(0)  # seeded, so that the same army always gets the same proposals
        self.proposals: list[list[Pick]] = []
        self._searches: dict[tuple[int, frozenset[Recruit]], Search] = {}

    def propose(self) -> list[list[Pick]]:
        while len(self.proposals) < PROPOSALS:
            picks = self._next_proposal()
            if not picks:
                break
            self.proposals.append(picks)
        return self.proposals

    def _next_proposal(self) -> list[Pick]:
        tried: list[Search] = []
        for search in self._searches_to_try():
            if search in tried:
                continue
            tried.append(search)
            if search.packing.best_total == self.best_total:
                found = self._new_attempts(search, repeat(self.best_total, ATTEMPTS))
                if found:
                    return min(found, key=_demerits)

        # Nothing new reaches the best total, so a lower one will do.
        found = []
        for search in tried:
            found += self._new_attempts(search, islice(search.packing.totals(), ATTEMPTS))
        return min(found, key=_demerits, default=[])

    def _searches_to_try(self) -> Iterator[Search]:
        """With no repeats first, then with few. The full cap comes twice, to leave other troop types out."""
        lower_caps = [cap for cap in (1, 2) if cap < self.copies]
        for cap in [*lower_caps, self.copies, self.copies]:
            left_out = self._recruits_to_leave_out()
            yield self._search(cap, left_out=frozenset())
            yield self._search(cap, left_out)

    def _search(self, cap: int, left_out: frozenset[Recruit]) -> Search:
        if (cap, left_out) not in self._searches:
            recruits = [recruit for recruit in self.recruits if recruit not in left_out]
            self._searches[cap, left_out] = Search(recruits, self.budget, cap)
        return self._searches[cap, left_out]

    def _recruits_to_leave_out(self) -> frozenset[Recruit]:
        """Troop types that hold two fifths of each proposal's points, so that one without them is bound to differ."""

        def by_chance_with_heroes_last(recruit: Recruit) -> tuple[bool, float]:
            return recruit.unit.category == "heroes", self.dice.random()

        left_out: set[Recruit] = set()
        for picks in self.proposals:
            points = _points_by_recruit(picks)
            for recruit in sorted(points, key=by_chance_with_heroes_last):
                points_left_out = sum(points[other] for other in left_out)
                if 5 * points_left_out < 2 * points.total():
                    left_out.add(recruit)
        return frozenset(left_out)

    def _new_attempts(self, search: Search, totals: Iterable[int]) -> list[list[Pick]]:
        """An attempt at each total, less those that are too like a proposal."""
        used_before = {pick.recruit for picks in self.proposals for pick in picks}
        attempts = (search.attempt(total, self.dice, used_before) for total in totals)
        return [picks for picks in attempts if picks and all(_differ(picks, other) for other in self.proposals)]


def _total(picks: list[Pick]) -> int:
    return sum(pick.points for pick in picks)


def _points_by_recruit(picks: list[Pick]) -> Counter[Recruit]:
    points: Counter[Recruit] = Counter()
    for pick in picks:
        points[pick.recruit] += pick.points
    return points


def _differ(first: list[Pick], second: list[Pick]) -> bool:
    """At least a third of each one's points go on troop types that the other does not spend them on."""
    in_common = _points_by_recruit(first) & _points_by_recruit(second)
    return 3 * in_common.total() <= 2 * min(_total(first), _total(second))


def _demerits(picks: list[Pick]) -> tuple[int, int, float]:
    """Sorts the fullest first, then the one with the fewest repeats, then the plainest."""
    repeats = 0
    for recruit, added in Counter(pick.recruit for pick in picks).items():
        # A second unit of a troop type counts for one, a third for two more, and so on.
        repeats += sum(range(recruit.copies_in_army, recruit.copies_in_army + added))
    complexity = sum(pick.recruit.complexity_at(pick.points) for pick in picks)
    return -_total(picks), repeats, complexity / len(picks)


def _designs(picks: list[Pick]) -> list[Design]:
    """Picks that are alike become copies of one unit."""
    designs = []
    for (recruit, price), copies in Counter(picks).items():
        design = recruit.design_with(recruit.mix_by_price[price])
        designs.append(design.changed(copies=copies))
    return designs


def _why_nothing_fits(recruits: list[Recruit], budget: Budget, copies: int) -> Text:
    if budget.excess("common") > 0:
        return _why_common_stays_short(recruits, budget, copies)
    if not budget.left:
        return Message("This army is finished: it has no points left to spend.")
    return plural(
        "No unit from this book fits the %(points)s left, within each category's share and %(count)s unit of a type. "
        "Spend them on upgrades.",
        "No unit from this book fits the %(points)s left, within each category's share and %(count)s units of a type. "
        "Spend them on upgrades.",
        copies,
        points=in_points(budget.left),
    )


def _packs_part(army: ArmyDesign, recruits: list[Recruit], budget: Budget) -> Text:
    """What the rule pack has to do with it, if anything."""
    pack = army.rule_pack
    if pack is None or not budget.left:
        return ""
    sentences = []
    if ruled_out := [recruit.unit.name for recruit in recruits if not recruit.mix_by_price]:
        sentences.append(Message("Not legal under %(pack)s: %(names)s.", pack=pack.title, names=all_of(ruled_out)))
    if pack.max_copies:
        sentences.append(most_alike_sentence(pack, pack.max_copies))
    return joined(" ", sentences)


def _why_common_stays_short(recruits: list[Recruit], budget: Budget, copies: int) -> Text:
    short = budget.excess("common")
    common = [recruit for recruit in recruits if recruit.unit.category == "common" and recruit.mix_by_price]
    if not common:
        return Message(
            "The Common minimum blocks it: Common is %(points)s short, and this book has no legal Common troop type. "
            "Choose another book.",
            points=in_points(short),
        )
    most = sum(max(recruit.mix_by_price) * sum(map(recruit.has_room_after, range(copies))) for recruit in common)
    if most < short:
        return plural(
            "The Common minimum blocks it: Common is %(points)s short, and this book adds at most %(most)s "
            "with %(count)s unit of a type. Allow more copies.",
            "The Common minimum blocks it: Common is %(points)s short, and this book adds at most %(most)s "
            "with %(count)s units of a type. Allow more copies.",
            copies,
            points=in_points(short),
            most=most,
        )
    return Message(
        "The Common minimum blocks it: Common is %(points)s short, and no Common troops from this book make that up "
        "in the %(left)s left under the points limit.",
        points=in_points(short),
        left=budget.left,
    )
