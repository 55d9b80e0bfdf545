"""The legal forms that each unit and each troop type can take. The program chooses how many of each to field."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, combinations, islice

from rules.engine.legions.advice import unit_advice
from rules.engine.legions.army import stand_in
from rules.engine.legions.departures import departures
from rules.engine.legions.design import Design
from rules.engine.legions.pack_limits import dearest_allowed, likeness
from rules.engine.legions.pack_rules import all_breaches
from rules.engine.legions.planner.brief import Brief
from rules.engine.legions.planner.changes import Change, is_still_itself, mana_changes, resizings, trimmings, upgrades
from rules.engine.legions.planner.repairs import Repair, rebuilt, repaired
from rules.engine.legions.pricing import unit_price
from rules.engine.legions.stand import Stand

MOST_MIXES = 1_500  # of changes that are priced, shared evenly among the units and troop types

Mix = tuple[Change, ...]  # made together to one unit


@dataclass(frozen=True, eq=False)
class Variant:
    """One copy of a unit, in one form."""

    place: int | None  # of the army's unit that it is a form of; None for a new unit
    stand: Stand
    points: int
    changes: Mix

    @property
    def design(self) -> Design:
        return self.stand.design


def variants_of(brief: Brief, most_changes: int) -> list[Variant]:
    """Each has at most so many changes, besides its size and whatever it took to make it legal."""
    most_mixes = MOST_MIXES // max(1, len(brief.army.units) + len(brief.recruits))
    dearest = dearest_allowed(brief.army.rule_pack, brief.army.limit_in_force)
    variants: list[Variant] = []
    for place, unit in enumerate(brief.army.units):
        if repair := repaired(stand_in(brief.army, unit.model_copy(update={"copies": 1}), brief.catalogue)):
            variants += _variants(place, repair, most_changes, most_mixes)
    for unit in brief.recruits:
        as_offered = Repair(stand_in(brief.army, unit, brief.catalogue), ())
        variants += _variants(None, as_offered, most_changes, most_mixes)
    if brief.stock is not None:
        variants = [variant for variant in variants if not _changes_its_mount(variant)]
    return [variant for variant in variants if dearest is None or variant.points <= dearest]


def ever_dearer(plain: Variant, most_tries: int) -> Iterator[Variant]:
    """It takes one upgrade after another, the dearest first, and then all the mana that it can. It keeps its mount."""
    judge = _Judge(plain.stand)
    offers = [change for change in islice(upgrades(plain.stand), most_tries) if "mounts" not in change.subjects]
    cheapest_first = sorted(offers, key=lambda change: _changed(plain, change).points)
    variant = plain
    for change in reversed(cheapest_first):  # of a mage's levels, which are free, the highest now comes first
        upgraded = _changed(variant, change)
        if _go_together(upgraded.changes) and upgraded.points >= variant.points and judge.allows(upgraded.stand):
            variant = upgraded
            yield variant
    with_mana = [_changed(variant, change) for change in mana_changes(variant.stand)]
    yield from (each for each in with_mana[-1:] if each.points > variant.points and judge.allows(each.stand))


def _changed(variant: Variant, change: Change) -> Variant:
    stand = rebuilt(variant.stand, change.made_to(variant.design))
    return Variant(variant.place, stand, unit_price(stand), (*variant.changes, change))


def _changes_its_mount(variant: Variant) -> bool:
    """That would take other figures. A correction may do it, since the unit cannot stay as it is."""
    return any("mounts" in change.subjects and not change.is_correction for change in variant.changes)


def _variants(place: int | None, start: Repair, most_changes: int, most_mixes: int) -> list[Variant]:
    """Of those that the rules cannot tell apart, only the plainest is kept."""
    plain = start.stand
    judge = _Judge(plain)
    sizes: list[Mix] = [(), *((change,) for change in resizings(plain))]
    counts_alike = plain.pack is not None and plain.pack.max_copies is not None
    plainest: dict[tuple[object, ...], Variant] = {}
    for mix in islice(_mixes(plain, most_changes), max(1, most_mixes)):
        for size in sizes:
            stand = rebuilt(plain, _with(plain.design, (*size, *mix)))
            points = unit_price(stand)
            key = (points, stand.design.stands, stand.design.category, counts_alike and likeness(stand))
            if key not in plainest and judge.allows(stand):
                plainest[key] = Variant(place, stand, points, (*start.changes, *size, *mix))
    return list(plainest.values())


def _mixes(stand: Stand, most_changes: int) -> Iterator[Mix]:
    """The smallest first. Mana has too many amounts to be mixed with anything."""
    yield ()
    if not most_changes:
        return
    changes = [*trimmings(stand), *upgrades(stand)]
    yield from ((change,) for change in chain(changes, mana_changes(stand)))
    for size in range(2, most_changes + 1):
        yield from filter(_go_together, combinations(changes, size))


def _go_together(mix: Mix) -> bool:
    return all(first.subjects.isdisjoint(second.subjects) for first, second in combinations(mix, 2))


def _with(design: Design, mix: Mix) -> Design:
    for change in mix:
        design = change.made_to(design)
    return design


class _Judge:
    """Says which forms of one unit are legal and sensible."""

    def __init__(self, plain: Stand) -> None:
        self.plain = plain
        self.departures = len(departures(plain))
        self.advice = {advice.code for advice in unit_advice(plain)}

    def allows(self, stand: Stand) -> bool:
        if all_breaches(stand) or not is_still_itself(self.plain, stand):
            return False
        is_odder = any(advice.code not in self.advice for advice in unit_advice(stand))  # as with a lance on foot
        return not is_odder and len(departures(stand)) <= self.departures
