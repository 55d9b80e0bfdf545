"""What a unit is worth in melee against some foes, and which single upgrade buys the most for its points."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.engine.legions.design import HAND_WEAPON, Design, TroopType
from rules.engine.legions.odds.dice import TooMuchWork
from rules.engine.legions.odds.fight import Fight, are_too_much_work, fight_of, win_chance
from rules.engine.legions.odds.fighter import Fighter
from rules.engine.legions.odds.melee import Melee
from rules.engine.legions.options import OptionPricer
from rules.engine.legions.stand import Stand, build_stand
from rules.engine.legions.upgrades import GEAR, Menu, Upgrade
from rules.engine.messages import Message, Text, all_of

MOST_FOES = 8
MOST_UPGRADES = 150
LEAST_GAIN = 0.005  # an upgrade that adds less to the chance of winning is not worth naming

# The upgrades that are tried on a unit from no list, besides every piece of gear.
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


def standard_foes() -> list[Design]:
    """Four units of different sorts, named in the reader's language."""
    return [
        Design(
            name=str(Message("Human spears")),
            race="human",
            armour=("light-armour", "shield"),
            weapons=(HAND_WEAPON, "spear"),
        ),
        Design(
            name=str(Message("Orc great weapons")),
            race="orc",
            armour=("medium-armour",),
            weapons=("great-weapon",),
        ),
        Design(
            name=str(Message("Knights")),
            race="human",
            mount="warhorse",
            armour=("heavy-armour", "shield"),
            weapons=("lance",),
        ),
        Design(name=str(Message("Giant")), race="giant", kind="single", traits=("terror", "trample:1")),
    ]


class WinChances(NamedTuple):
    """The chances of winning a fight to the end, front to front and in line."""

    charging: float
    charged: float


class Gain(NamedTuple):
    """What one upgrade does for a unit."""

    label: Text
    points: int  # for the whole unit
    chance: float  # added to the mean of its chances of winning

    @property
    def per_hundred_points(self) -> float:
        return 100 * self.chance / max(self.points, 1)


class _Trial(NamedTuple):
    """An upgrade whose fights are yet to be worked out."""

    label: Text
    points: int
    fights: list[Fight]


def win_chances(stand: Stand, foe: Stand) -> WinChances:
    charging, charged = _fights(stand, [foe])
    return WinChances(win_chance(charging), win_chance(charged))


def best_upgrades(stand: Stand, foes: Sequence[Stand]) -> list[Gain]:
    """Best first. A unit from a list is offered just its list's upgrades, and none that is not legal."""
    trials = _trials(stand, foes)
    if are_too_much_work(fight for trial in trials for fight in trial.fights):
        raise TooMuchWork(
            Message("These units have too many wounds for every upgrade to be tried. Choose fewer or smaller foes.")
        )
    wins_now = sum(map(win_chance, _fights(stand, foes)))
    gains = []
    for trial in trials:
        wins = sum(map(win_chance, trial.fights))
        chance = (wins - wins_now) / len(trial.fights)
        if chance >= LEAST_GAIN:
            gains.append(Gain(trial.label, trial.points, chance))
    return sorted(gains, key=lambda gain: -gain.per_hundred_points)


def _fights(stand: Stand, foes: Sequence[Stand]) -> list[Fight]:
    """Two for each foe: one in which the unit charges, and one in which it is charged."""
    fights = []
    for foe in foes:
        fights.append(fight_of(Melee(Fighter(stand), Fighter(foe), charge=True)))
        fights.append(fight_of(Melee(Fighter(foe), Fighter(stand), charge=True)).mirrored)
    return fights


def _trials(stand: Stand, foes: Sequence[Stand]) -> list[_Trial]:
    design = stand.design
    if design.from_list:
        menu = Menu(design.from_list.troop_type, stand.catalogue)
        upgrades = menu.offers()
    else:
        menu = Menu(TroopType(race=design.race, stats=design.stats), stand.catalogue)
        upgrades = _usual_upgrades(menu)

    pricer = OptionPricer(stand)
    trials = []
    for upgrade in upgrades[:MOST_UPGRADES]:
        upgraded = menu.take(design, upgrade)
        change = pricer.price_change_to(upgraded)
        if menu.has(design, upgrade) or change.breaches:
            continue
        fights = _fights(build_stand(upgraded, stand.catalogue, stand.lift_caps), foes)
        trials.append(_Trial(_label(menu, upgrade, before=design, after=upgraded), change.per_unit, fights))
    return trials


def _usual_upgrades(menu: Menu) -> list[Upgrade]:
    catalogue = menu.catalogue
    stats = [Upgrade("stats", key, 1) for key in FIGHTING_STATS]
    entries = [
        *(Upgrade("armour", key) for key in catalogue.armour),
        *(Upgrade("weapons", key) for key in catalogue.melee_weapons),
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
    """The upgrade's name, with the gear that the unit gives up for it."""
    given_up = [
        menu.label(Upgrade(field, key))
        for field in GEAR
        for key in getattr(before, field)
        if key not in getattr(after, field)
    ]
    if not given_up:
        return menu.label(upgrade)
    return Message("%(upgrade)s (for %(replaced)s)", upgrade=menu.label(upgrade), replaced=all_of(given_up))
