"""How well a unit fights, as one figure, from the exact odds of a bout with each of six fixed foes."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from math import log
from statistics import fmean
from typing import NamedTuple

from rules.engine.legions.catalogue import book
from rules.engine.legions.design import HAND_WEAPON, Design
from rules.engine.legions.odds.fighter import Fighter
from rules.engine.legions.odds.melee import Melee
from rules.engine.legions.odds.rounds import shares_lost
from rules.engine.legions.odds.shooting import wounds_by_range
from rules.engine.legions.stand import Stand, build_stand
from rules.engine.messages import Message, Text

RATED_STANDS = 4  # a wider unit cannot bring all its stands to bear on one foe, and so would look dear
OPENING_RANGE = 24  # inches
MACHINES_OPENING_RANGE = 48  # it stands at the back, and pays for its reach
SLOWEST_APPROACH = 4  # inches a turn, so that nobody is shot at for ever
LEAST_SHARE = 0.05  # added to both shares, so that a unit which cannot hurt or be hurt still has a finite strength

FOES: dict[Text, Design] = {
    Message("Goblin mob"): Design(race="goblin", stands=6, armour=("shield",)),
    Message("Light foot"): Design(race="human", armour=("light-armour", "shield"), weapons=(HAND_WEAPON, "spear")),
    Message("Heavy foot"): Design(race="dwarf", armour=("heavy-armour",), weapons=("great-weapon",)),
    Message("Archers"): Design(race="elf", weapons=(HAND_WEAPON, "bow")),
    Message("Knights"): Design(race="human", mount="warhorse", armour=("heavy-armour", "shield"), weapons=("lance",)),
    Message("Troll"): Design(race="troll", kind="single"),
}


class Toll(NamedTuple):
    """The mean share of a unit that each part of a bout removes. Each part starts with both sides fresh."""

    shooting: float
    charge: float
    melee: float

    @property
    def total(self) -> float:
        return self.shooting + self.charge + self.melee


class Bout(NamedTuple):
    dealt: Toll
    taken: Toll

    @property
    def edge(self) -> float:
        """Above 0 if it does more harm than it suffers."""
        return log((self.dealt.total + LEAST_SHARE) / (self.taken.total + LEAST_SHARE))


@dataclass(frozen=True)
class _Contender:
    """Equal for two stands that fight alike, so that a bout can be remembered."""

    likeness: tuple[object, ...]
    stand: Stand = field(compare=False)


@cache
def fixed_foes() -> list[Stand]:
    """By the rulebook's figures, so that a strength means the same on every site."""
    return [build_stand(design, book()) for design in FOES.values()]


def at_rated_size(stand: Stand) -> Stand:
    if stand.design.stands <= RATED_STANDS:
        return stand
    return replace(stand, design=stand.design.model_copy(update={"stands": RATED_STANDS}))


def bouts_of(stand: Stand, foes: Sequence[Stand]) -> list[Bout]:
    """Raises TooMuchWork for a unit with too many dice."""
    contender = _contender(at_rated_size(stand))
    return [_bout(contender, _contender(foe)) for foe in foes]


def strength_of(bouts: Sequence[Bout]) -> float:
    return fmean(bout.edge for bout in bouts)


def likeness_of(stand: Stand) -> tuple[object, ...]:
    """Equal for two that fight, shoot and are shot at alike."""
    return (*Fighter(stand).fingerprint, stand.target_size)


def _contender(stand: Stand) -> _Contender:
    # A bout looks nothing up, and remembering one must not keep an army's own catalogue alive.
    return _Contender(likeness_of(stand), replace(stand, catalogue=book(), pack=None))


@lru_cache(maxsize=4_096)
def _bout(contender: _Contender, opponent: _Contender) -> Bout:
    unit = Fighter(contender.stand)
    foe = Fighter(opponent.stand)
    taken_charging, dealt_charging = shares_lost(Melee(unit, foe, charge=True))
    dealt_charged, taken_charged = shares_lost(Melee(foe, unit, charge=True))
    taken_in_melee, dealt_in_melee = shares_lost(Melee(unit, foe))

    charges = _chance_to_charge(unit.stand, foe.stand)
    dealt_in_charge = charges * dealt_charging + (1 - charges) * dealt_charged
    taken_in_charge = charges * taken_charging + (1 - charges) * taken_charged
    if unit.has("war-machine"):
        # It is bought for its shots. Its crew's fighting counts only towards keeping it in the field.
        dealt_in_charge = dealt_in_melee = 0
    return Bout(
        dealt=Toll(_share_shot(unit, foe), dealt_in_charge, dealt_in_melee),
        taken=Toll(_share_shot(foe, unit), taken_in_charge, taken_in_melee),
    )


def _chance_to_charge(stand: Stand, foe: Stand) -> float:
    own = stand.line["move"] ** 2
    both = own + foe.line["move"] ** 2
    return own / both if both else 0.5


def _share_shot(shooter: Fighter, target: Fighter) -> float:
    """While the target closes. Each inch is a part of a turn, so that no range or Move is a lucky number."""
    inches_a_turn = max(target.stand.line["move"], SLOWEST_APPROACH)
    opening_range = MACHINES_OPENING_RANGE if shooter.has("war-machine") else OPENING_RANGE
    wounds = sum(wounds_by_range(shooter, target, range(1, opening_range + 1))) / inches_a_turn
    return wounds / target.wounds_left
