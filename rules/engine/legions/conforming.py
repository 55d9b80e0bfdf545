"""The changes that bring an army's units within its rule pack. Mend my army makes them before it cuts points."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rules.engine.legions.army import stand_in
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.cuts import REMOVAL, Change, Cut, dropping_copies, give_up, things_to_give_up
from rules.engine.legions.design import ArmyDesign, Design
from rules.engine.legions.legality import breaches
from rules.engine.legions.pack_limits import Likeness, count_alike, dearest_allowed, likeness
from rules.engine.legions.pack_rules import pack_breaches
from rules.engine.legions.pricing import unit_price
from rules.engine.legions.stand import Stand, mana_cap_at
from rules.engine.legions.stats import STATS
from rules.engine.messages import Message
from rules.engine.packs import RulePack

MOST_TRIES = 10_000  # changes that are priced for one army. After those, a unit that still breaks the pack is removed.
_PLAYERS_OWN = ("name", "copies", "notes", "icon", "hates", "from_list")


def conforming_cuts(army: ArmyDesign, catalogue: Catalogue) -> list[Cut]:
    """At most one for each unit. Of units that are alike, the earliest stay."""
    pack = army.rule_pack
    if pack is None:
        return []
    conformer = _Conformer(army, pack, catalogue)
    cuts = (conformer.cut_for(place, design) for place, design in enumerate(army.units))
    return [cut for cut in cuts if cut.changes]


class PackGuard:
    """Keeps the cuts that are made for points from breaking the pack of an army that now keeps to it."""

    def __init__(self, army: ArmyDesign, catalogue: Catalogue) -> None:
        self.army = army
        self.catalogue = catalogue
        self.most_alike = army.rule_pack.max_copies if army.rule_pack else None
        self.stands = [stand_in(army, unit, catalogue) for unit in army.units]
        self.alike = count_alike(self.stands)

    def allowed(self, cuts_by_points: dict[int, Cut]) -> dict[int, Cut]:
        """Less mana than its book gives it, for one, is a departure."""
        if self.army.rule_pack is None:
            return cuts_by_points
        return {
            points: cut for points, cut in cuts_by_points.items() if not any(map(pack_breaches, self._after([cut])))
        }

    def leaves_few_alike(self, cuts: list[Cut]) -> bool:
        if self.most_alike is None:
            return True
        before = count_alike(self.stands[cut.place] for cut in cuts)
        after = count_alike(self._after(cuts))
        return all(self.alike[each] - before[each] + count <= self.most_alike for each, count in after.items())

    def _after(self, cuts: list[Cut]) -> list[Stand]:
        """The units that these change and do not remove."""
        designs = (cut.applied_to(self.army.units[cut.place]) for cut in cuts)
        return [stand_in(self.army, design, self.catalogue) for design in designs if design]


class _Faults(NamedTuple):
    """What is left to put right in a unit. Less is better, in this order."""

    of_the_pack: int
    newly_of_the_rulebook: int  # as when dropping a banned mount leaves its barding
    points_too_dear: int


class _Conformer:
    def __init__(self, army: ArmyDesign, pack: RulePack, catalogue: Catalogue) -> None:
        self.army = army
        self.pack = pack
        self.catalogue = catalogue
        # With no limit, cutting only lowers what a unit may cost.
        self.dearest = dearest_allowed(pack, army.limit_in_force)
        self.kept = Counter[Likeness]()
        self.tries = 0

    def cut_for(self, place: int, design: Design) -> Cut:
        before = stand_in(self.army, design, self.catalogue)
        points = unit_price(before) * design.copies
        conformed = self._conformed(before)
        if conformed is None:
            return Cut(place, points, (REMOVAL,))

        after, changes = conformed
        copies = design.copies
        if self.pack.max_copies is not None:
            copies = min(copies, self.pack.max_copies - self.kept[likeness(after)])
            self.kept[likeness(after)] += copies
        if not copies:
            return Cut(place, points, (REMOVAL,))
        if copies < design.copies:
            changes.append(dropping_copies(design, design.copies - copies))
        return Cut(place, points - unit_price(after) * copies, tuple(changes))

    def _conformed(self, stand: Stand) -> tuple[Stand, list[Change]] | None:
        """Takes the change that helps most, again and again. None if that does not end every fault."""
        had = Counter(breach.code for breach in breaches(stand))
        changes: list[Change] = []
        while any(faults := self._faults(stand, had)):
            tried = [(self._changed(stand, change), change) for change in _ways_out(stand, self.pack)]
            self.tries += len(tried)
            if not tried or self.tries > MOST_TRIES:
                return None
            stand, change = min(tried, key=lambda pair: (self._faults(pair[0], had), -unit_price(pair[0])))
            if self._faults(stand, had) >= faults:
                return None
            changes.append(change)
        return stand, changes

    def _changed(self, stand: Stand, change: Change) -> Stand:
        return stand_in(self.army, stand.design.changed(**change.fields), self.catalogue)

    def _faults(self, stand: Stand, had: Counter[str]) -> _Faults:
        new = Counter(breach.code for breach in breaches(stand)) - had
        too_dear = 0 if self.dearest is None else max(0, unit_price(stand) - self.dearest)
        return _Faults(len(pack_breaches(stand)), new.total(), too_dear)


def _ways_out(stand: Stand, pack: RulePack) -> Iterator[Change]:
    """Its upgrades come first, so that of two equal changes it takes one that keeps to its book."""
    design = stand.design
    yield from things_to_give_up(stand)
    if design.from_list:
        troop = design.from_list.troop_type
        fields = {field: getattr(troop, field) for field in Design.model_fields if field not in _PLAYERS_OWN}
        yield Change("book", Message("back to how its book has it"), fields)
        yield from things_to_give_up(stand, keeps_to_its_book=False)
    for place, extra in enumerate(design.extras):
        others = design.extras[:place] + design.extras[place + 1 :]
        yield Change(f"extras/{extra.name}", give_up(extra.name), {"extras": others})
    yield from _less_magic(stand, pack)
    yield from _lower_stats(stand, pack)


def _less_magic(stand: Stand, pack: RulePack) -> Iterator[Change]:
    mage = stand.design.mage
    if mage is None:
        return
    level = pack.max_mage_level
    if level and mage.level > level:
        lowered = mage.changed(level=level, mana=min(mage.mana, mana_cap_at(level)))
        words = Message("level %(level)s with %(mana)s mana", level=level, mana=lowered.mana)
        yield Change("level", words, {"mage": lowered})
    for key in mage.realms:
        others = tuple(other for other in mage.realms if other != key)
        if others:
            name = stand.catalogue.realms[key].name
            yield Change(f"realms/{key}", give_up(name), {"mage": mage.changed(realms=others)})
    yield Change("mage", Message("no longer a mage"), {"mage": None})


def _lower_stats(stand: Stand, pack: RulePack) -> Iterator[Change]:
    for key, most in pack.stat_limits.items():
        own = most - stand.bonuses.get(key, 0)
        if stand.line.get(key, 0) > most and own >= STATS[key].lowest:
            words = Message("%(stat)s down to %(most)s", stat=STATS[key].label, most=most)
            yield Change(f"stats/{key}", words, {"stats": {**stand.design.stats, key: own}})
