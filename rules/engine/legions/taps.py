"""What can happen in a battle. A battle is stored as its two rosters and its taps, and Undo drops the last tap.

Stored taps are replayed on every visit, so a tap that was once taken must always be taken, to the same effect.
"""

from collections.abc import Iterable
from random import Random
from typing import Annotated, Literal

from pydantic import Field, Strict

from rules.engine.documents import Document, Name, PointsLimit, Whole
from rules.engine.legions import victory
from rules.engine.legions.battle import (
    ENDS_ON,
    ENEMY,
    LAST_TURN,
    MAX_UNITS,
    OWN,
    BattleState,
    EndRoll,
    Initiative,
    Phase,
    Piece,
    Side,
)
from rules.engine.messages import Message, Text
from rules.engine.roster import Card, Track

D6 = range(1, 7)
MOST_TYPED_WOUNDS = 999


class Tap(Document):
    """One thing that happened. Side 0 is the player's. Cards and dice are drawn before a tap is stored."""

    do: Literal["wound", "mana", "broken", "use", "enemy", "next", "draw", "roll", "end", "share", "hold"]
    side: Literal[0, 1] = 0
    unit: Whole = 0  # the place of a piece in its side
    which: Whole = 0  # of a unit's scrolls and potions, or of the quarters
    amount: Annotated[int, Strict(), Field(ge=-9, le=9)] = 0  # wounds, mana or a die; for a tick, 1 or 0
    name: Name = ""  # of an enemy unit
    figures: Annotated[tuple[PointsLimit, ...], Field(max_length=4)] = ()  # its points and wounds, cards or quarters


class TapRefused(ValueError):
    """A tap that the battle cannot take, with the reason."""


def replay(own: Side, enemy: Side, taps: Iterable[Tap]) -> BattleState:
    battle = BattleState(sides=(own, enemy))
    for tap in taps:
        apply(battle, tap)
    return battle


def with_cards_and_dice(battle: BattleState, tap: Tap, dice: Random) -> Tap:
    """Draws the cards or rolls the die that a tap calls for. A player can give the roll of their own die."""
    if tap.do == "draw" and battle.turn not in battle.initiatives:
        own_card = dice.choice(battle.cards_left(OWN))
        enemy_card = dice.choice(battle.cards_left(ENEMY))
        roll_off = dice.sample(D6, 2) if own_card == enemy_card else []  # two that differ, since a tie is rerolled
        return tap.changed(figures=[own_card, enemy_card, *roll_off])
    if tap.do == "roll" and not tap.amount:
        return tap.changed(amount=dice.choice(D6))
    return tap


def apply(battle: BattleState, tap: Tap) -> None:
    """Changes the battle, or raises TapRefused and leaves it as it was."""
    if battle.is_over and tap.do in ("draw", "roll", "next", "end"):
        raise TapRefused(Message("The battle is over. Undo its end to play on."))
    battle.last_tap = _ACTIONS[tap.do](battle, tap)


# Each action returns its own name, as the Undo button gives it.


def _piece(battle: BattleState, tap: Tap) -> Piece:
    pieces = battle.sides[tap.side].pieces
    if tap.unit >= len(pieces):
        raise TapRefused(Message("That unit is not in this battle."))
    return pieces[tap.unit]


def _wound_or_heal(battle: BattleState, tap: Tap) -> Text:
    piece = _piece(battle, tap)
    wounds_left = piece.wounds_left - tap.amount
    if wounds_left < 0:
        raise TapRefused(Message("%(unit)s has no wounds left.", unit=piece.name))
    if wounds_left > piece.most_wounds:
        raise TapRefused(Message("%(unit)s has all of its wounds.", unit=piece.name))
    piece.wounds_left = wounds_left
    if tap.amount > 0:
        return Message("wounding %(unit)s", unit=piece.name)
    return Message("healing %(unit)s", unit=piece.name)


def _spend_or_gain_mana(battle: BattleState, tap: Tap) -> Text:
    piece = _piece(battle, tap)
    if piece.mana is None or piece.mana < tap.amount:
        raise TapRefused(Message("%(unit)s does not have that much mana.", unit=piece.name))
    piece.mana -= tap.amount
    return Message("%(unit)s's mana", unit=piece.name)


def _break_or_restore(battle: BattleState, tap: Tap) -> Text:
    piece = _piece(battle, tap)
    piece.is_broken = bool(tap.amount)
    if piece.is_broken:
        return Message("breaking %(unit)s", unit=piece.name)
    return Message("restoring %(unit)s", unit=piece.name)


def _tick_scroll_or_potion(battle: BattleState, tap: Tap) -> Text:
    piece = _piece(battle, tap)
    if tap.which >= len(piece.card.one_use):
        raise TapRefused(Message("%(unit)s has no such scroll or potion.", unit=piece.name))
    if tap.amount:
        piece.used |= {tap.which}
    else:
        piece.used -= {tap.which}
    return Message("ticking %(item)s", item=piece.card.one_use[tap.which])


def _add_enemy_unit(battle: BattleState, tap: Tap) -> Text:
    points, wounds = tap.figures if len(tap.figures) == 2 else (0, 0)
    if not 1 <= wounds <= MOST_TYPED_WOUNDS:
        raise TapRefused(Message("An enemy unit needs its points, and from 1 to 999 wounds."))
    enemy = battle.sides[ENEMY]
    if enemy.has_roster or len(enemy.pieces) >= MAX_UNITS:
        raise TapRefused(Message("No more enemy units can be added."))
    name = tap.name or Message("Enemy unit %(number)s", number=len(enemy.pieces) + 1)
    tracks = (Track(Message("Wounds"), wounds),)
    card = Card(name, category="", copies=1, points=points, pieces=1, subtitle="", tracks=tracks)
    enemy.pieces.append(Piece.unhurt(card, name))
    return Message("adding %(unit)s", unit=name)


def _share_out_quarters(battle: BattleState, tap: Tap) -> Text:
    fault = victory.sharing_fault(tap.figures, battle.stakes)
    if fault:
        raise TapRefused(fault)
    battle.sides[tap.side].quarters = tap.figures
    return Message("sharing out the quarters")


def _hold_or_leave_quarter(battle: BattleState, tap: Tap) -> Text:
    if tap.which >= len(victory.QUARTERS):
        raise TapRefused(Message("There is no such quarter."))
    if tap.amount:
        battle.holders[tap.which] = tap.side
    else:
        battle.holders.pop(tap.which, None)
    return Message("who holds %(quarter)s", quarter=victory.QUARTERS[tap.which])


def _draw_cards(battle: BattleState, tap: Tap) -> Text:
    if battle.turn in battle.initiatives:
        raise TapRefused(Message("This turn's cards are drawn already."))
    battle.initiatives[battle.turn] = Initiative(*tap.figures)
    if battle.phase is Phase.INITIATIVE:
        battle.phase = battle.phase.following
    return Message("drawing the cards")


def _roll_to_end(battle: BattleState, tap: Tap) -> Text:
    if not battle.needs_end_roll or tap.amount not in D6:
        raise TapRefused(Message("The roll to end the game is one D6, at the end of turns 6 and 7."))
    battle.last_end_roll = EndRoll(after_turn=battle.turn, die=tap.amount)
    if tap.amount <= ENDS_ON[battle.turn]:
        return _end_battle(battle, tap)
    return _go_on(battle)


def _next_phase(battle: BattleState, tap: Tap) -> Text:
    if battle.needs_end_roll:
        raise TapRefused(Message("Roll to see whether the game ends."))
    if battle.turn == LAST_TURN and battle.phase is Phase.END:
        return _end_battle(battle, tap)
    return _go_on(battle)


def _go_on(battle: BattleState) -> Text:
    if battle.phase is Phase.END:
        battle.turn += 1
    battle.phase = battle.phase.following
    return Message("going on to %(phase)s", phase=battle.phase.label)


def _end_battle(battle: BattleState, tap: Tap) -> Text:
    battle.is_over = True
    return Message("ending the battle")


_ACTIONS = {
    "wound": _wound_or_heal,
    "mana": _spend_or_gain_mana,
    "broken": _break_or_restore,
    "use": _tick_scroll_or_potion,
    "enemy": _add_enemy_unit,
    "share": _share_out_quarters,
    "hold": _hold_or_leave_quarter,
    "draw": _draw_cards,
    "roll": _roll_to_end,
    "next": _next_phase,
    "end": _end_battle,
}
