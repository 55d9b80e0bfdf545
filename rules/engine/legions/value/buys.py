"""Which single upgrade buys a unit the most strength for its points."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.engine.legions.design import Design, TroopType
from rules.engine.legions.odds.dice import TooMuchWork
from rules.engine.legions.options import OptionPricer
from rules.engine.legions.stand import Stand, build_stand
from rules.engine.legions.upgrades import GEAR, Menu, Upgrade
from rules.engine.legions.value.appraisal import appraise
from rules.engine.legions.value.strength import bouts_of, strength_of
from rules.engine.legions.value.yardstick import Yardstick
from rules.engine.messages import Message, Text, all_of

MOST_BUYS = 4
MOST_UPGRADES = 150
MOST_WORK = 2_000_000  # the unit's wounds times its foes', summed over the upgrades
LEAST_GAIN = 0.01  # of its fair price. An upgrade that adds less is not worth naming.

# The upgrades that are tried on a unit from no list, besides every piece of gear.
FIGHTING_STATS = ("combat_skill", "attacks", "might", "protection", "wounds", "leadership")
SHOOTING_STATS = ("missile_skill", "missile_attacks")
FIGHTING_TRAITS = (
    "fanatic",
    "poisoned-attacks",
    "regeneration",
    "shock",
    "steadfast",
    "stubborn",
    "trample",
    "unbreakable",
)


class Offer(NamedTuple):
    """One upgrade that the unit can take without breaking a rule of its own."""

    key: str  # it names the result and not the step, so that taking it twice is taking it once
    family: str  # shared by the levels of a trait, and by the steps of a stat
    label: Text
    points: int  # for the whole unit
    design: Design  # with it


class Buy(NamedTuple):
    offer: Offer
    gain: int  # what the added strength is worth, in points

    @property
    def gain_for_a_point(self) -> float:
        return self.gain / max(self.offer.points, 1)


def best_buys(
    stand: Stand, foes: Sequence[Stand], yardstick: Yardstick, is_allowed: Callable[[Design], bool]
) -> list[Buy]:
    """Best first, and one of each family. Raises TooMuchWork."""
    chosen: dict[str, Buy] = {}
    for buy in sorted(_buys(stand, foes, yardstick), key=lambda buy: -buy.gain_for_a_point):
        if buy.offer.family not in chosen and is_allowed(buy.offer.design):
            chosen[buy.offer.family] = buy
        if len(chosen) == MOST_BUYS:
            break
    return list(chosen.values())


def _buys(stand: Stand, foes: Sequence[Stand], yardstick: Yardstick) -> list[Buy]:
    """Each is measured along the line of the unit's present role, so that a sling does not change the yardstick."""
    offers = offers_for(stand)
    if len(offers) * stand.total_wounds * sum(foe.total_wounds for foe in foes) > MOST_WORK:
        raise TooMuchWork(
            Message("These units have too many wounds for every upgrade to be tried. Choose fewer or smaller foes.")
        )
    now = appraise(stand, yardstick)
    strength_now = strength_of(bouts_of(stand, foes))
    buys = []
    for offer in offers:
        upgraded = build_stand(offer.design, stand.catalogue, stand.lift_caps)
        added = strength_of(bouts_of(upgraded, foes)) - strength_now
        gain = now.scale * now.fit.points_for(now.strength + added) - now.fighting_points
        if gain >= LEAST_GAIN * now.fighting_points:
            buys.append(Buy(offer, round(gain)))
    return buys


def offers_for(stand: Stand) -> list[Offer]:
    """A unit from a book is offered just its book's upgrades."""
    design = stand.design
    if design.from_list:
        menu = Menu(design.from_list.troop_type, stand.catalogue)
        upgrades = menu.offers()
    else:
        menu = Menu(TroopType(race=design.race, stats=design.stats), stand.catalogue)
        upgrades = _usual_upgrades(menu)

    pricer = OptionPricer(stand)
    offers = []
    for upgrade in upgrades[:MOST_UPGRADES]:
        upgraded = menu.take(design, upgrade)
        change = pricer.price_change_to(upgraded)
        if not menu.has(design, upgrade) and not change.breaches:
            label = _label(menu, upgrade, before=design, after=upgraded)
            offers.append(Offer(_key(menu, upgrade), _family(menu, upgrade), label, change.per_unit, upgraded))
    return offers


def _key(menu: Menu, upgrade: Upgrade) -> str:
    result = menu.stat_value(upgrade) if upgrade.field == "stats" else upgrade.amount
    return f"{upgrade.field}/{upgrade.key}/{result}"


def _family(menu: Menu, upgrade: Upgrade) -> str:
    entry = menu.entry(upgrade)
    return f"{upgrade.field}/{entry.key if entry else upgrade.key}"


def _usual_upgrades(menu: Menu) -> list[Upgrade]:
    catalogue = menu.catalogue
    stats = [Upgrade("stats", key, 1) for key in (*FIGHTING_STATS, *SHOOTING_STATS)]
    entries = [
        *(Upgrade("armour", key) for key in catalogue.armour),
        *(Upgrade("weapons", key) for key in catalogue.melee_weapons),
        *(Upgrade("weapons", key) for key in catalogue.missile_weapons),
        *(Upgrade("mounts", key) for key in catalogue.mounts),
        *(Upgrade("traits", grade.key) for key in FIGHTING_TRAITS for grade in catalogue.traits[key].grades),
        *(Upgrade("items", key) for key in catalogue.items),
    ]
    upgrades = [upgrade for upgrade in stats if menu.fits(upgrade)]
    for upgrade in entries:
        entry = menu.entry(upgrade)
        if entry and not entry.retired:
            upgrades.append(upgrade)
    return upgrades


def _label(menu: Menu, upgrade: Upgrade, before: Design, after: Design) -> Text:
    """The upgrade's name, with the gear or mount that the unit gives up for it."""
    given_up = [
        menu.label(Upgrade(field, key))
        for field in GEAR
        for key in getattr(before, field)
        if key not in getattr(after, field)
    ]
    if before.mount and before.mount != after.mount:
        given_up.append(menu.label(Upgrade("mounts", before.mount)))
    if not given_up:
        return menu.label(upgrade)
    return Message("%(upgrade)s (for %(replaced)s)", upgrade=menu.label(upgrade), replaced=all_of(given_up))
