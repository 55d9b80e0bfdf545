"""Asks the engine for odds, and arranges its answers for a page. grid.py does so for an army against an army.

Odds that are past a limit raise the engine's TooMuchWork.
"""

from collections.abc import Callable
from dataclasses import dataclass

from armybuilder.core.errors import Refused
from armybuilder.games.legions.starter_troops import starter_yardstick
from armybuilder.odds.chart import Bar, bars
from armybuilder.odds.sources import Source
from rules.engine.legions.cards import unit_card
from rules.engine.legions.design import Design
from rules.engine.legions.odds.attack import Attack
from rules.engine.legions.odds.casting import (
    SPELL_LEVELS,
    casting_chance,
    casting_score,
    most_casting_dice,
    scroll_chance,
)
from rules.engine.legions.odds.dice import TooMuchWork, at_least
from rules.engine.legions.odds.fight import fight_of, win_chance
from rules.engine.legions.odds.fighter import Fighter, not_modelled_among
from rules.engine.legions.odds.melee import Melee, strike
from rules.engine.legions.odds.rounds import Outcome, outcomes
from rules.engine.legions.odds.shooting import ShootingWeapon, Volley, shoot
from rules.engine.legions.odds.worth import MOST_FOES, WinChances, standard_foes, win_chances
from rules.engine.legions.pricing import scroll_name, unit_price
from rules.engine.legions.stand import Stand, build_stand
from rules.engine.legions.value.buys import Buy, best_buys
from rules.engine.messages import Message, Text
from rules.engine.roster import Card


@dataclass(frozen=True)
class Strike:
    """One side's attack, with its chart."""

    name: Text
    attack: Attack
    bars: list[Bar]


def _charted(attack: Attack, striker: Fighter, target: Fighter) -> Strike:
    return Strike(striker.stand.name, attack, bars(attack.wounds, target))


# Melee


@dataclass(frozen=True)
class Ending:
    """A fight to the end, as the attacker sees it."""

    wins: float
    loses: float

    @property
    def neither(self) -> float:
        return 1 - self.wins - self.loses

    @property
    def percent_not_lost(self) -> float:
        return 100 - 100 * self.loses


@dataclass(frozen=True)
class MeleeOdds:
    """Each pair is the attacker's, then the defender's."""

    cards: tuple[Card, Card]
    strikes: tuple[Strike, Strike]
    outcomes: tuple[Outcome, Outcome]
    ending: Ending | None
    why_no_ending: str
    not_modelled: list[Text]

    @property
    def draw(self) -> float:
        attacker, defender = self.outcomes
        return 1 - attacker.wins - defender.wins


def melee_odds(melee: Melee) -> MeleeOdds:
    attacker = melee.attacker
    defender = melee.defender
    strikes = (
        _charted(strike(melee, attacker), striker=attacker, target=defender),
        _charted(strike(melee, defender), striker=defender, target=attacker),
    )

    ending = None
    why_no_ending = ""
    try:
        fight = fight_of(melee)
        ending = Ending(wins=win_chance(fight), loses=win_chance(fight.mirrored))
    except TooMuchWork as limit:  # one round can still be shown
        why_no_ending = str(limit)

    return MeleeOdds(
        cards=(unit_card(attacker.stand), unit_card(defender.stand)),
        strikes=strikes,
        outcomes=outcomes(melee),
        ending=ending,
        why_no_ending=why_no_ending,
        not_modelled=melee.not_modelled(),
    )


# Shooting


@dataclass(frozen=True)
class ShootingOdds:
    shooter: Card
    target: Card
    weapon: ShootingWeapon
    strike: Strike
    wounded: float
    unsteady: float
    destroyed: float
    not_modelled: list[Text]


def shooting_odds(volley: Volley) -> ShootingOdds:
    attack = shoot(volley)
    return ShootingOdds(
        shooter=unit_card(volley.shooter.stand),
        target=unit_card(volley.target.stand),
        weapon=volley.weapon,
        strike=_charted(attack, striker=volley.shooter, target=volley.target),
        wounded=1 - attack.wounds[0],
        unsteady=volley.target.unsteady_chance(attack.wounds),
        destroyed=at_least(attack.wounds, volley.target.wounds_left),
        not_modelled=volley.not_modelled(),
    )


# Magic


@dataclass(frozen=True)
class SpellLevel:
    level: int
    score: int
    spell_names: list[str]
    chances: list[float]  # for each of CastingOdds.mana_spent


@dataclass(frozen=True)
class ScrollOdds:
    name: Text
    chance: float


@dataclass(frozen=True)
class CastingOdds:
    name: Text
    mage_level: int
    most_dice: int
    mana_held: int
    mana_spent: range  # each amount that the mage can spend at once
    levels: list[SpellLevel]
    scrolls: list[ScrollOdds]


def casting_odds(stand: Stand) -> CastingOdds:
    mage = stand.design.mage
    if not mage:
        raise Refused(Message("%(unit)s is not a mage. Choose another unit.", unit=stand.name))
    most_dice = most_casting_dice(stand)
    most_spent = min(most_dice, max(mage.mana, 1))  # a mage with no mana still gets one column
    mana_spent = range(1, most_spent + 1)
    levels = [
        SpellLevel(
            level=level,
            score=casting_score(level),
            spell_names=[spell.name for realm in mage.realms for spell in stand.catalogue.spells_of(realm, level)],
            chances=[casting_chance(dice, level) for dice in mana_spent],
        )
        for level in SPELL_LEVELS
    ]
    scrolls = [ScrollOdds(scroll_name(stand, scroll), scroll_chance(scroll.level)) for scroll in stand.design.scrolls]
    return CastingOdds(
        name=stand.name,
        mage_level=stand.mage_level,
        most_dice=most_dice,
        mana_held=mage.mana,
        mana_spent=mana_spent,
        levels=levels,
        scrolls=list(dict.fromkeys(scrolls)),
    )


# The designer's "How it fares"


@dataclass(frozen=True)
class Foe:
    unit_key: str  # in its army; a standard foe has none
    stand: Stand


@dataclass(frozen=True)
class FoeOdds:
    unit_key: str
    card: Card
    wins: WinChances


@dataclass(frozen=True)
class Worth:
    is_from_list: bool
    foes: list[FoeOdds]
    foes_left_out: int
    buys: list[Buy]
    is_held_back: bool  # there is no buy, and only the army's limits stand in the way
    refusal: str  # why the foes or the buys are missing
    casting: CastingOdds | None
    not_modelled: list[Text]


def unit_worth(stand: Stand, enemy: Source | None, is_allowed: Callable[[Design], bool]) -> Worth:
    """How a unit fares against an army's dearest units, or with no army against the standard foes."""
    if enemy:
        foes = [Foe(key, foe) for key, foe in enemy.stands.items()]
        foes.sort(key=lambda foe: -unit_price(foe.stand))
    else:
        foes = [Foe("", build_stand(design, stand.catalogue)) for design in standard_foes()]
    fought = foes[:MOST_FOES]
    foe_stands = [foe.stand for foe in fought]

    foe_odds: list[FoeOdds] = []
    buys: list[Buy] = []
    is_held_back = False
    refusal = ""
    try:
        foe_odds = [FoeOdds(foe.unit_key, unit_card(foe.stand), win_chances(stand, foe.stand)) for foe in fought]
        buys = best_buys(stand, foe_stands, starter_yardstick(), is_allowed)
        is_held_back = not buys and bool(best_buys(stand, foe_stands, starter_yardstick(), lambda _design: True))
    except TooMuchWork as limit:  # what was worked out before it can still be shown
        refusal = str(limit)

    return Worth(
        is_from_list=stand.design.from_list is not None,
        foes=foe_odds,
        foes_left_out=len(foes) - len(fought),
        buys=buys,
        is_held_back=is_held_back,
        refusal=refusal,
        casting=casting_odds(stand) if stand.design.mage else None,
        not_modelled=not_modelled_among([stand, *foe_stands]),
    )
