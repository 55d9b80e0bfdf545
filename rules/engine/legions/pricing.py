"""What a stand and a unit cost (pp. 50, 51), and the bill that shows where the points go."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import Scroll
from rules.engine.legions.entries import Entry, Grade, Race
from rules.engine.legions.stand import Stand, gather_traits
from rules.engine.legions.stats import MISSILE_STATS, STATS, line_price
from rules.engine.messages import Message, Text, plural

MANA_PRICE = 10
SCROLL_PRICE = 10  # for each level of its spell


def stand_price(stand: Stand) -> int:
    design = stand.design
    weapons = sum(weapon.price for weapon in stand.weapons)
    extras = sum(extra.points for extra in design.extras)
    mana = MANA_PRICE * design.mage.mana if design.mage else 0
    return line_price(stand.line) + trait_price(stand.traits, stand.free_traits) + weapons + extras + mana


def trait_price(traits: Mapping[str, Grade], free: frozenset[str]) -> int:
    return sum(grade.points for key, grade in traits.items() if key not in free)


def carried_price(stand: Stand) -> int:
    """Items and scrolls, which are paid once for the unit."""
    items = sum(item.points for item in stand.items)
    return items + sum(map(scroll_price, stand.design.scrolls))


def scroll_price(scroll: Scroll) -> int:
    return SCROLL_PRICE * scroll.level


class Price(NamedTuple):
    per_stand: int
    per_unit: int


def price_of(stand: Stand) -> Price:
    per_stand = stand_price(stand)
    return Price(per_stand, per_unit=per_stand * stand.design.stands + carried_price(stand))


def unit_price(stand: Stand) -> int:
    return price_of(stand).per_unit


def race_price(race: Race, catalogue: Catalogue) -> int:
    """A stand of the race with no gear. The race need not be in the catalogue yet."""
    traits, free = gather_traits(race.traits, catalogue)
    line = {key: value for key, value in race.line.items() if key not in MISSILE_STATS}
    return line_price(line) + trait_price(traits, free)


@dataclass(frozen=True, slots=True)
class Charge:
    """One line of the bill."""

    label: Text
    points: int
    rulings: tuple[str, ...] = ()  # the rulings that set this price


def stand_bill(stand: Stand) -> list[Charge]:
    design = stand.design
    bill = [_stat_charge(stand, key) for key in STATS if key in stand.line]
    if not stand.missiles:
        bill.append(Charge(Message("No missile skill"), 0, rulings=("unarmed-missile",)))
    bill += [Charge(weapon.name, weapon.price, _ruling(weapon)) for weapon in stand.weapons if weapon.price]
    bill += _trait_charges(stand)
    if design.mage:
        mage = Message("Level %(level)s mage", level=design.mage.level)
        bill.append(Charge(mage, 0, rulings=("mage-level",)))
        bill.append(Charge(in_mana(design.mage.mana), MANA_PRICE * design.mage.mana))
    return bill + [Charge(extra.name, extra.points) for extra in design.extras]


def carried_bill(stand: Stand) -> list[Charge]:
    bill = [Charge(item.name, item.points, () if item.custom else ("item-prices",)) for item in stand.items]
    for scroll in stand.design.scrolls:
        bill.append(Charge(scroll_name(stand, scroll), scroll_price(scroll), ("item-prices",)))
    return bill


def scroll_name(stand: Stand, scroll: Scroll) -> Message:
    return Message("Scroll of %(realm)s %(level)s", realm=stand.catalogue.realms[scroll.realm].name, level=scroll.level)


def in_mana(mana: int) -> Message:
    return plural("%(count)s mana", "%(count)s mana", mana)


def _ruling(entry: Entry) -> tuple[str, ...]:
    return (entry.ruling,) if entry.ruling else ()


def _stat_charge(stand: Stand, key: str) -> Charge:
    stat, value = STATS[key], stand.line[key]
    rulings = _ruling(stand.mount) if stand.mount and key in stand.mount.bonuses else ()
    if value < stand.base[key] + stand.bonuses.get(key, 0):
        rulings += ("paid-once",)
    return Charge(f"{stat.label} {stat.show(value)}", stat.cost(value), rulings)


def _trait_charges(stand: Stand) -> list[Charge]:
    times_gained = Counter(stand.catalogue.grades[key].trait.key for key in stand.trait_sources())
    charges = []
    for grade in stand.traits_by_name:
        key = grade.trait.key
        if not times_gained[key]:
            continue  # it only came with another
        is_free = key in stand.free_traits
        rulings = _ruling(grade.trait)
        if is_free or times_gained[key] > 1:
            rulings += ("paid-once",)
        charges.append(Charge(grade.name, 0 if is_free else grade.points, rulings))
    return charges
