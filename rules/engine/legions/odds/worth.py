"""What a unit is worth in melee against some foes, and which single upgrade buys the most for its points."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.engine.legions.design import HAND_WEAPON, Design, TroopType
from rules.engine.legions.odds.dice import TooMuch
from rules.engine.legions.odds.fight import Fight, fight_of, win_chance
from rules.engine.legions.odds.fighter import Fighter
from rules.engine.legions.odds.melee import Melee
from rules.engine.legions.options import OptionPricer
from rules.engine.legions.stand import Stand, build_stand
from rules.engine.legions.upgrades import GEAR, Menu, Upgrade
from rules.engine.text import listed

MOST_FOES = 8
MOST_WORK = 40_000_000  # by Fight.work, for one answer
MOST_UPGRADES = 150
STANDARD_FOES = (
    Design(name="Human spears", race="human", armour=("light-armour", "shield"), weapons=(HAND_WEAPON, "spear")),
    Design(name="Orc great weapons", race="orc", armour=("medium-armour",), weapons=("great-weapon",)),
    Design(name="Knights", race="human", mount="warhorse", armour=("heavy-armour", "shield"), weapons=("lance",)),
    Design(name="Giant", race="giant", kind="single", traits=("terror", "trample:1")),
)
FIGHTING_STATS = ("combat_skill", "attacks", "might", "protection", "wounds", "leadership")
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


class Bout(NamedTuple):
    """The chances of winning a fight to the end, front to front and in line."""

    charging: float
    charged: float


class Gain(NamedTuple):
    label: str
    points: int  # for the unit
    chance: float  # added to the mean of its bouts

    @property
    def per_hundred(self) -> float:
        return 100 * self.chance / max(self.points, 1)


def _fights(stand: Stand, foes: Sequence[Stand]) -> Iterator[Fight]:
    for foe in foes:
        yield fight_of(Melee(Fighter(stand), Fighter(foe), charge=True))
        yield fight_of(Melee(Fighter(foe), Fighter(stand), charge=True)).mirrored


def bouts(stand: Stand, foes: Sequence[Stand]) -> list[Bout]:
    chances = [win_chance(fight) for fight in _fights(stand, foes)]
    return [Bout(*pair) for pair in zip(chances[::2], chances[1::2], strict=True)]


def best_upgrades(stand: Stand, foes: Sequence[Stand]) -> list[Gain]:
    """Best first. A unit from a list is offered just its list's upgrades, and none that is not legal."""
    design, pricer = stand.design, OptionPricer(stand)
    menu = Menu(
        design.from_list.troop_type if design.from_list else TroopType(race=design.race, stats=design.stats),
        stand.catalogue,
    )
    trials = []
    for upgrade in (menu.offers() if design.from_list else list(_usual_upgrades(stand, menu)))[:MOST_UPGRADES]:
        effect = pricer.price_change_to(better := menu.take(design, upgrade))
        if not menu.has(design, upgrade) and not effect.breaches:
            fights = list(_fights(build_stand(better, stand.catalogue, stand.lift_caps), foes))
            lost = [
                str(menu.label(Upgrade(f, key)))
                for f in GEAR
                for key in getattr(design, f)
                if key not in getattr(better, f)
            ]
            trials.append(
                (str(menu.label(upgrade)) + (f" (for {listed(lost)})" if lost else ""), effect.per_unit, fights)
            )
    if sum({fight.later: fight.work for *_, fights in trials for fight in fights}.values()) > MOST_WORK:
        raise TooMuch("These units have too many wounds for every upgrade to be tried. Choose fewer or smaller foes.")
    now = sum(map(win_chance, _fights(stand, foes)))
    gains = [
        Gain(label, points, (sum(map(win_chance, fights)) - now) / len(fights)) for label, points, fights in trials
    ]
    return sorted((gain for gain in gains if gain.chance >= 0.005), key=lambda gain: -gain.per_hundred)


def _usual_upgrades(stand: Stand, menu: Menu) -> Iterator[Upgrade]:
    catalogue = stand.catalogue
    found = [Upgrade("armour", key) for key in catalogue.armour]
    found += [Upgrade("weapons", key) for key in catalogue.melee_weapons]
    found += [Upgrade("mounts", key) for key in catalogue.mounts]
    found += [Upgrade("traits", grade.key) for key in FIGHTING_TRAITS for grade in catalogue.traits[key].grades]
    found += [Upgrade("items", key) for key in catalogue.items]
    yield from (upgrade for key in FIGHTING_STATS if menu.fits(upgrade := Upgrade("stats", key, 1)))
    yield from (upgrade for upgrade in found if (entry := menu.entry(upgrade)) and not entry.retired)
