"""The changes that make one unit legal, under the rulebook and its rule pack."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.engine.legions.departures import departures
from rules.engine.legions.design import Design, TroopType
from rules.engine.legions.pack_rules import all_breaches
from rules.engine.legions.planner.changes import Change, give_up, is_still_itself, losses, setting, trimmings
from rules.engine.legions.pricing import unit_price
from rules.engine.legions.stand import Stand, build_stand, mana_cap_at
from rules.engine.legions.stats import STATS
from rules.engine.messages import Message

MOST_TRIES = 300  # changes that are priced for one unit
_PLAYERS_OWN = ("name", "copies", "notes", "icon", "hates", "from_list")


class Repair(NamedTuple):
    stand: Stand
    changes: tuple[Change, ...]


def rebuilt(stand: Stand, design: Design) -> Stand:
    """Another design, under the same rules."""
    return build_stand(design, stand.catalogue, stand.lift_caps, stand.pack)


def repaired(stand: Stand) -> Repair | None:
    """Takes the change that helps most, again and again. None if that does not make it legal."""
    repair = Repair(stand, ())
    tries = 0
    while all_breaches(repair.stand):
        steps = [_with(repair, change) for change in _ways_out(repair.stand)]
        tries += len(steps)
        if tries > MOST_TRIES:
            return None
        allowed = [step for step in steps if _is_allowed(stand, step.stand)]
        best = min(allowed, key=_demerits, default=None)
        if best is None or _count_breaches(best.stand) >= _count_breaches(repair.stand):
            return None
        repair = best
    return repair


def _with(repair: Repair, change: Change) -> Repair:
    stand = rebuilt(repair.stand, change.made_to(repair.stand.design))
    return Repair(stand, (*repair.changes, change._replace(is_correction=True)))


def _count_breaches(stand: Stand) -> tuple[int, int]:
    """Bans come first, since dropping a banned mount can leave its barding to be dropped next."""
    breaches = all_breaches(stand)
    return sum(breach.code == "banned" for breach in breaches), len(breaches)


def _demerits(repair: Repair) -> tuple[tuple[int, int], int]:
    return _count_breaches(repair.stand), -unit_price(repair.stand)


def _is_allowed(before: Stand, after: Stand) -> bool:
    return is_still_itself(before, after) and len(departures(after)) <= len(departures(before))


def _ways_out(stand: Stand) -> Iterator[Change]:
    design = stand.design
    yield from trimmings(stand)
    for place, extra in enumerate(design.extras):
        yield setting(give_up(extra.name), extras=design.extras[:place] + design.extras[place + 1 :])
    yield from _less_magic(stand)
    if design.from_list:
        troop = design.from_list.troop_type
        fields = {field: getattr(troop, field) for field in Design.model_fields if field not in _PLAYERS_OWN}
        yield from _stats_as_in_its_book(design, troop)
        yield setting(Message("back to how its book has it, with no upgrades"), **fields)
    else:
        yield from (change for _choice, change in losses(stand))
        yield from _lower_stats(stand)


def _stats_as_in_its_book(design: Design, troop: TroopType) -> Iterator[Change]:
    for key, value in design.stats.items():
        if value != troop.stats.get(key):
            others = {other: figure for other, figure in design.stats.items() if other != key}
            stats = {**others, key: troop.stats[key]} if key in troop.stats else others
            yield setting(Message("%(stat)s back to its book's", stat=STATS[key].label), stats=stats)


def _less_magic(stand: Stand) -> Iterator[Change]:
    mage = stand.design.mage
    if mage is None:
        return
    for level in range(1, mage.level + 1):
        lowered = mage.changed(level=level, mana=min(mage.mana, mana_cap_at(level)))
        yield setting(Message("level %(level)s with %(mana)s mana", level=level, mana=lowered.mana), mage=lowered)
    for key in mage.realms:
        others = tuple(other for other in mage.realms if other != key)
        if others:
            yield setting(give_up(stand.catalogue.realms[key].name), mage=mage.changed(realms=others))


def _lower_stats(stand: Stand) -> Iterator[Change]:
    limits = {} if stand.lift_caps else {key: stat.cap for key, stat in STATS.items()}
    if stand.pack:
        limits |= {key: min(most, limits.get(key, most)) for key, most in stand.pack.stat_limits.items()}
    for key, most in limits.items():
        own = most - stand.bonuses.get(key, 0)
        if stand.line.get(key, 0) > most and own >= STATS[key].lowest:
            words = Message("%(stat)s down to %(most)s", stat=STATS[key].label, most=most)
            yield setting(words, stats={**stand.design.stats, key: own})
