"""What a stand and a unit cost (pp. 50, 51), and the bill that shows where the points go."""

from collections import Counter
from dataclasses import dataclass

from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import Scroll
from rules.engine.legions.entries import Entry, Race
from rules.engine.legions.stand import Stand, gather_traits
from rules.engine.legions.stats import MISSILE_STATS, STATS, line_price

MANA_PRICE = 10
SCROLL_PRICE = 10  # for each level of its spell


def stand_price(stand: Stand) -> int:
    design = stand.design
    price = stand.line_points + stand.trait_points
    for weapon in stand.weapons:
        price += weapon.price
    for extra in design.extras:
        price += extra.points
    return price + (MANA_PRICE * design.mage.mana if design.mage else 0)


def carried_price(stand: Stand) -> int:
    """Items and scrolls, which are paid once for the unit."""
    price = 0
    for item in stand.items:
        price += item.points
    for scroll in stand.design.scrolls:
        price += SCROLL_PRICE * scroll.level
    return price


def unit_price(stand: Stand) -> int:
    return stand_price(stand) * stand.design.stands + carried_price(stand)


def race_price(race: Race, catalogue: Catalogue) -> int:
    """A stand of the race with no gear. The race need not be in the catalogue yet."""
    *_, trait_points = gather_traits(tuple(race.traits), catalogue)
    line = {key: value for key, value in race.line.items() if key not in MISSILE_STATS}
    return line_price(line) + trait_points


@dataclass(frozen=True, slots=True)
class Charge:
    label: str
    points: int
    rulings: tuple[str, ...] = ()  # the rulings that set this price


def stand_bill(stand: Stand) -> list[Charge]:
    design = stand.design
    bill = [_stat_charge(stand, key) for key in STATS if key in stand.line]
    if not stand.missiles:
        bill.append(Charge("No missile skill", 0, ("unarmed-missile",)))
    bill += [Charge(weapon.name, weapon.price, _ruling(weapon)) for weapon in stand.weapons if weapon.price]
    bill += _trait_charges(stand)
    if design.mage:
        bill.append(Charge(f"Level {design.mage.level} mage", 0, ("mage-level",)))
        bill.append(Charge(f"{design.mage.mana} mana", MANA_PRICE * design.mage.mana))
    return bill + [Charge(extra.name, extra.points) for extra in design.extras]


def carried_bill(stand: Stand) -> list[Charge]:
    bill = [Charge(item.name, item.points, () if item.custom else ("item-prices",)) for item in stand.items]
    for scroll in stand.design.scrolls:
        bill.append(Charge(scroll_name(stand, scroll), SCROLL_PRICE * scroll.level, ("item-prices",)))
    return bill


def scroll_name(stand: Stand, scroll: Scroll) -> str:
    return f"Scroll of {stand.catalogue.realms[scroll.realm].name} {scroll.level}"


def _ruling(entry: Entry) -> tuple[str, ...]:
    return (entry.ruling,) if entry.ruling else ()


def _stat_charge(stand: Stand, key: str) -> Charge:
    stat, value = STATS[key], stand.line[key]
    rulings = _ruling(stand.mount) if stand.mount and key in stand.mount.bonuses else ()
    if value < stand.base[key] + stand.bonuses.get(key, 0):
        rulings += ("paid-once",)
    return Charge(f"{stat.label} {stat.show(value)}", stat.cost(value), rulings)


def _trait_charges(stand: Stand) -> list[Charge]:
    gained = Counter(stand.catalogue.grades[key].trait.key for key in stand.trait_sources())
    charges = []
    for key, grade in sorted(stand.traits.items(), key=lambda held: held[1].name):
        free = key in stand.free_traits
        twice = ("paid-once",) if gained[key] + free > 1 else ()
        if gained[key]:
            charges.append(Charge(grade.name, 0 if free else grade.points, _ruling(grade.trait) + twice))
    return charges
