"""A unit's chances in a fight to the end with some foes."""

from typing import NamedTuple

from rules.engine.legions.design import HAND_WEAPON, Design
from rules.engine.legions.odds.fight import fight_of, win_chance
from rules.engine.legions.odds.fighter import Fighter
from rules.engine.legions.odds.melee import Melee
from rules.engine.legions.stand import Stand
from rules.engine.messages import Message

MOST_FOES = 8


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


def win_chances(stand: Stand, foe: Stand) -> WinChances:
    charging = fight_of(Melee(Fighter(stand), Fighter(foe), charge=True))
    charged = fight_of(Melee(Fighter(foe), Fighter(stand), charge=True)).mirrored
    return WinChances(win_chance(charging), win_chance(charged))
