"""Mend my army: the smallest changes that bring an army back within its limits."""

from collections.abc import Iterator
from itertools import islice

from rules.engine.legions.army import army_roster, price_unit, spending, stand_in
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.conforming import PackGuard, conforming_cuts
from rules.engine.legions.cuts import Change, Cut, cuts_by_points
from rules.engine.legions.design import ArmyDesign, Design
from rules.engine.legions.finishing import ATTEMPTS, MOST_MIXES, MOST_POINTS, PROPOSALS, Blocked
from rules.engine.legions.limits import SHARES, Limits, army_problems
from rules.engine.legions.pack_limits import PACK_CODES, UNIT_SHARE
from rules.engine.messages import Message, Text, plural
from rules.engine.packing import Bounds, Packing
from rules.engine.roster import Roster

Mend = list[Cut]  # at most one for each unit


def needs_mending(army: ArmyDesign, roster: Roster) -> bool:
    """Whether the army has to lose something before Finish my army can make it legal."""
    codes = {problem.code for problem in roster.problems}
    codes |= {problem.code for card in roster.cards for problem in card.problems}
    if roster.limit is None:
        codes.discard(UNIT_SHARE)  # more units are the way out
    return not codes.isdisjoint(PACK_CODES) or _is_over(spending(roster.cards), Limits.of(army))


def mend(army: ArmyDesign, roster: Roster, catalogue: Catalogue) -> list[Mend]:
    """Each begins with the same changes for the rule pack, and then cuts whatever points are still too many."""
    for_the_pack = {cut.place: cut for cut in conforming_cuts(army, catalogue)}
    if not for_the_pack:
        return _within_the_limits(army, roster, catalogue)

    kept = _units_after(army, for_the_pack)
    if not kept:
        wording = Message("No unit of this army can be made legal under %(pack)s. Remove them, or change the pack.")
        raise Blocked(wording.with_values(pack=roster.pack))
    army = army.model_copy(update={"units": tuple(kept.values())})
    roster = army_roster(army, tuple(price_unit(unit, army, catalogue) for unit in army.units), catalogue)
    if not _is_over(spending(roster.cards), Limits.of(army)):
        return [list(for_the_pack.values())]
    return [_together(for_the_pack, cuts, places=list(kept)) for cuts in _within_the_limits(army, roster, catalogue)]


def _units_after(army: ArmyDesign, cuts: dict[int, Cut]) -> dict[int, Design]:
    """Those that stay, by their present places."""
    after = {place: cuts[place].applied_to(unit) if place in cuts else unit for place, unit in enumerate(army.units)}
    return {place: unit for place, unit in after.items() if unit}


def _together(first: dict[int, Cut], later: Mend, places: list[int]) -> Mend:
    """`later` counts only the units that `first` leaves, and `places` says where each of those stands now."""
    cuts = dict(first)
    for cut in later:
        place = places[cut.place]
        cuts[place] = first[place].then(cut) if place in first else cut._replace(place=place)
    return [cuts[place] for place in sorted(cuts)]


def _within_the_limits(army: ArmyDesign, roster: Roster, catalogue: Catalogue) -> list[Mend]:
    """The first loses the fewest points that any can. The others lose more, in fewer or other changes."""
    mends = _by_cutting(army, roster, catalogue)
    moves = _back_in_their_categories(army, roster)
    if moves:
        mends.insert(0, moves)
    return mends[:PROPOSALS]


def _back_in_their_categories(army: ArmyDesign, roster: Roster) -> Mend:
    """Each unit goes back to the category that its list gives it. That costs nothing, but is no mend unless enough."""
    spent = spending(roster.cards)
    moves = []
    for place, (unit, card) in enumerate(zip(army.units, roster.cards, strict=True)):
        category = unit.from_list.troop_type.category if unit.from_list else unit.category
        if category != unit.category:
            spent[unit.category] -= card.total
            spent[category] += card.total
            words = Message("back to %(category)s, as in its book", category=SHARES[category].label)
            moves.append(Cut(place, points=0, changes=(Change("category", words, {"category": category}),)))
    return [] if army_problems(spent, Limits.of(army)) else moves


def _by_cutting(army: ArmyDesign, roster: Roster, catalogue: Catalogue) -> list[Mend]:
    mends = _all_that_will_do(army, roster, catalogue, most_mixes=MOST_MIXES // max(len(army.units), 1))
    if not mends and army.rule_pack:
        # Giving up gear can make too many units alike, which removing units never does.
        mends = _all_that_will_do(army, roster, catalogue, most_mixes=0)
    if not mends:
        raise Blocked(_why_no_cut_will_do(spending(roster.cards), Limits.of(army)))
    return _a_few_that_differ(mends)


def _all_that_will_do(army: ArmyDesign, roster: Roster, catalogue: Catalogue, most_mixes: int) -> list[Mend]:
    spent = spending(roster.cards)
    guard = PackGuard(army, catalogue)
    cuts_of_units = [
        guard.allowed(cuts_by_points(stand_in(army, unit, catalogue), place, card.points, most_mixes))
        for place, (unit, card) in enumerate(zip(army.units, roster.cards, strict=True))
    ]
    to_one_unit = [[cut] for cuts in cuts_of_units for cut in cuts.values()]
    candidates = [*to_one_unit, *_to_several_units(army, spent, cuts_of_units)]
    return [cuts for cuts in candidates if _is_enough(cuts, army, spent) and guard.leaves_few_alike(cuts)]


def _a_few_that_differ(mends: list[Mend]) -> list[Mend]:
    """The cheapest, the simplest, the cheapest that is simpler than the first, and then by price."""
    by_price = sorted(mends, key=lambda cuts: (_points_lost(cuts), _count_changes(cuts)))
    cheapest = by_price[0]
    simplest = min(by_price, key=_count_changes)
    simpler = [cuts for cuts in by_price if _count_changes(cuts) < _count_changes(cheapest)]

    chosen: list[Mend] = []
    for cuts in (cheapest, simplest, *simpler[:1], *by_price):
        # A mend that is another with something more, such as one more mana cut, is no alternative.
        if not any(_kinds(other) <= _kinds(cuts) for other in chosen):
            chosen.append(cuts)
        if len(chosen) == PROPOSALS:
            break
    return sorted(chosen, key=_points_lost)


def _kinds(cuts: Mend) -> set[tuple[int, str]]:
    return {(cut.place, change.kind) for cut in cuts for change in cut.changes}


def _points_lost(cuts: Mend) -> int:
    return sum(cut.points for cut in cuts)


def _count_changes(cuts: Mend) -> int:
    return sum(len(cut.changes) for cut in cuts)


def _points_to_cut(spent: dict[str, int], limits: Limits) -> int:
    """For the points limit. Room has to be left for any Common that is lacking."""
    if limits.points is None:
        return 0
    common_lacking = max(0, limits.excess("common", spent))
    return sum(spent.values()) + common_lacking - limits.points


def _is_over(spent: dict[str, int], limits: Limits) -> bool:
    if _points_to_cut(spent, limits) > 0:
        return True
    return any(limits.excess(category, spent) > 0 for category, share in SHARES.items() if not share.is_minimum)


def _is_enough(cuts: Mend, army: ArmyDesign, spent: dict[str, int]) -> bool:
    limits = Limits.of(army)
    after = dict(spent)
    for cut in cuts:
        after[army.units[cut.place].category] -= cut.points
    leaves_nothing = not any(after.values())
    cuts_common_short = after["common"] < spent["common"] and limits.excess("common", after) > 0
    return not (leaves_nothing or cuts_common_short or _is_over(after, limits))


def _to_several_units(army: ArmyDesign, spent: dict[str, int], cuts_of_units: list[dict[int, Cut]]) -> Iterator[Mend]:
    """A mend for each of the lowest totals that cuts to any of the units can add up to."""
    slots: dict[str, list[dict[int, Cut]]] = {category: [] for category in SHARES}
    for unit, cuts in zip(army.units, cuts_of_units, strict=True):
        slots[unit.category].append(cuts)
    limits = Limits.of(army)
    bounds = {category: _bounds(category, spent, limits) for category in SHARES}
    packing = Packing(slots, bounds, most=min(sum(spent.values()), MOST_POINTS))

    least = _points_to_cut(spent, limits)
    totals = (total for total in packing.totals(highest_first=False) if total >= least)
    for total in islice(totals, ATTEMPTS):
        found = []
        for category, share in packing.split(total, aims={}).items():
            found += _fill(packing, category, share, slots[category])
        yield sorted(found, key=lambda cut: cut.place)


def _bounds(category: str, spent: dict[str, int], limits: Limits) -> Bounds:
    """What can be cut from a category, for it to end up no worse than legal."""
    excess = limits.excess(category, spent)
    if SHARES[category].is_minimum:
        return Bounds(low=0, high=max(0, -excess))
    return Bounds(low=max(0, excess), high=spent[category])


def _fill(packing: Packing, category: str, share: int, cuts_of_units: list[dict[int, Cut]]) -> list[Cut]:
    def choose(slot: int, left: int, possible: list[int]) -> int:
        """The fewer units that are touched the better: one that settles the rest, or else none if that will do."""
        cuts = cuts_of_units[slot]
        can_pass = 0 in possible
        if left in possible and (len(cuts[left].changes) == 1 or not can_pass):
            return left
        if can_pass:
            return 0
        return min(possible, key=lambda points: (len(cuts[points].changes), -points))

    return [cuts_of_units[slot][points] for slot, points in packing.fill(category, share, choose)]


def _why_no_cut_will_do(spent: dict[str, int], limits: Limits) -> Text:
    if limits.points is None:
        return Message(
            "The Common minimum blocks it: no cut leaves %(percent)s%% of the army Common. Add Common troops.",
            percent=limits.shares["common"].percent,
        )
    too_many = _points_to_cut(spent, limits)
    if too_many > MOST_POINTS:
        return plural(
            "Muster cuts at most %(count)s point at a time, and this army has %(too_many)s too many.",
            "Muster cuts at most %(count)s points at a time, and this army has %(too_many)s too many.",
            MOST_POINTS,
            too_many=too_many,
        )
    if limits.pack_sets_points:
        return Message(
            "The rule pack blocks it: no part of this army makes a legal one of %(limit)s. Start from other units.",
            limit=limits.points,
        )
    return Message(
        "The points limit blocks it: no part of this army makes a legal one of %(limit)s. Raise it.",
        limit=limits.points,
    )
