"""What each tap does to a battle.

Stored taps are replayed, so one that was once taken must always be taken, to the same effect.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeVar

from rules.engine.legions.play import victory
from rules.engine.legions.play.phases import ENDS_ON, LAST_TURN, Phase
from rules.engine.legions.play.state import (
    ENEMY,
    MAX_MARKERS,
    MAX_OBJECTIVES,
    MAX_UNITS,
    SIDES,
    BattleState,
    Initiative,
    Objective,
    Piece,
)
from rules.engine.legions.play.taps import MOST_WOUNDS, Change, Marker, Tap, piece_key
from rules.engine.messages import Message

Key = TypeVar("Key")
Value = TypeVar("Value")

D6 = range(1, 7)
ROLL_OFFS = ("sides", "deployment", "dispute")


class Skipped(Exception):
    """A tap that does not apply to the battle as it stands. Its argument is a code, which the page puts in words."""


def applied(battle: BattleState, tap: Tap) -> BattleState:
    """The battle after the tap. Raises Skipped."""
    return _ACTIONS[tap.do](battle, tap)


def _require(holds: object, reason: str) -> None:
    if not holds:
        raise Skipped(reason)


def _without(mapping: Mapping[Key, Value], unwanted: Key) -> dict[Key, Value]:
    return {key: value for key, value in mapping.items() if key != unwanted}


# One piece


def _piece(battle: BattleState, key: str) -> Piece:
    _require(key in battle.pieces, "gone")
    return battle.pieces[key]


def _wounded(piece: Piece, wounds: int) -> Piece:
    return replace(piece, wounds_left=min(max(piece.wounds_left - wounds, 0), piece.most_wounds))


def _with_mana_spent(piece: Piece, mana: int) -> Piece:
    if piece.mana is None or piece.mana < mana:
        raise Skipped("no-mana")
    return replace(piece, mana=piece.mana - mana)


def _changing_a_piece(change: Callable[[Piece, Tap], Piece]) -> Callable[[BattleState, Tap], BattleState]:
    def action(battle: BattleState, tap: Tap) -> BattleState:
        before = _piece(battle, tap.piece)
        after = change(before, tap)
        _require(after != before, "already")
        return battle.with_piece(tap.piece, after)

    return action


@_changing_a_piece
def _wound_or_heal(piece: Piece, tap: Tap) -> Piece:
    return _wounded(piece, tap.amount)


@_changing_a_piece
def _spend_or_gain_mana(piece: Piece, tap: Tap) -> Piece:
    return _with_mana_spent(piece, tap.amount)


@_changing_a_piece
def _break_or_restore(piece: Piece, tap: Tap) -> Piece:
    return replace(piece, is_broken=bool(tap.amount))


@_changing_a_piece
def _tick_scroll_or_potion(piece: Piece, tap: Tap) -> Piece:
    _require(tap.which < piece.one_use, "invalid")
    return replace(piece, used=piece.used | {tap.which} if tap.amount else piece.used - {tap.which})


@_changing_a_piece
def _give_stats(piece: Piece, tap: Tap) -> Piece:
    return replace(piece, stats={**piece.stats, **tap.stats})


# Typed-in enemies


def _typed_in(battle: BattleState, tap: Tap) -> Piece:
    """Its `amount` is 1 if it never turns Unsteady."""
    _require(battle.sides[ENEMY].roster is None and len(tap.figures) == 2, "invalid")
    points, wounds = tap.figures
    _require(1 <= wounds <= MOST_WOUNDS, "invalid")
    unsteady_at = 0 if tap.amount else wounds // 2
    return Piece(ENEMY, tap.name, points, wounds, wounds_left=wounds, most_wounds=wounds, unsteady_at=unsteady_at)


def _add_enemy_unit(battle: BattleState, tap: Tap) -> BattleState:
    count = len(battle.pieces_of(ENEMY))
    _require(count < MAX_UNITS, "full")
    key = piece_key(ENEMY, tap.unit or count)  # format 1 numbers them in order
    _require(key not in battle.pieces, "already")
    name = tap.name or Message("Enemy unit %(number)s", number=count + 1)
    return battle.with_piece(key, replace(_typed_in(battle, tap), name=name))


def _correct_enemy_unit(battle: BattleState, tap: Tap) -> BattleState:
    key = piece_key(ENEMY, tap.unit)
    before = _piece(battle, key)
    after = _wounded(_typed_in(battle, tap), before.wounds - before.wounds_left)
    after = replace(
        after, name=tap.name or before.name, is_broken=before.is_broken, stats={**before.stats, **tap.stats}
    )
    _require(after != before, "already")
    return battle.with_piece(key, after)


def _remove_enemy_unit(battle: BattleState, tap: Tap) -> BattleState:
    key = piece_key(ENEMY, tap.unit)
    _require(battle.sides[ENEMY].roster is None, "invalid")
    _require(key in battle.pieces, "gone")
    return replace(battle, pieces=_without(battle.pieces, key))


# Fights, shots, spells and tests. The page has worked out what follows, and a player may have overridden any of it.


def _resolve(battle: BattleState, tap: Tap) -> BattleState:
    for key in tap.pieces:
        _require(_piece(battle, key).is_in_play, "gone")
    for change in tap.changes:
        battle = battle.with_piece(change.piece, _changed(_piece(battle, change.piece), change))
    if tap.target:
        _require(tap.target in battle.markers, "spell-ended")
        if not tap.failed:
            battle = replace(battle, markers=_without(battle.markers, tap.target))
    if tap.marker:
        battle = _with_marker(battle, tap.id, tap.marker)
    return battle


def _changed(piece: Piece, change: Change) -> Piece:
    if change.mana:
        piece = _with_mana_spent(piece, change.mana)
    if change.use is not None:
        _require(change.use < piece.one_use and change.use not in piece.used, "used")
        piece = replace(piece, used=piece.used | {change.use})
    return replace(_wounded(piece, change.wounds), is_broken=piece.is_broken or change.broken)


def _with_marker(battle: BattleState, tap_id: str, new: Marker) -> BattleState:
    def is_replaced(old: Marker) -> bool:
        is_the_same = (old.spell, old.piece) == (new.spell, new.piece)
        return old.side == new.side and (is_the_same or old.lasts == new.lasts == "aura")

    kept = {key: marker for key, marker in battle.markers.items() if not is_replaced(marker)}
    _require(len(kept) < MAX_MARKERS, "full")
    return replace(battle, markers={**kept, tap_id: new})


# The table


def _set_terrain(battle: BattleState, tap: Tap) -> BattleState:
    _require(tap.terrain, "invalid")
    rolled = {each.sector: each.features for each in tap.terrain}
    return replace(battle, terrain={**battle.terrain, **rolled})


def _roll_off(battle: BattleState, tap: Tap) -> BattleState:
    _require(tap.which < len(ROLL_OFFS) and tap.figures and all(die in D6 for die in tap.figures), "invalid")
    return replace(battle, roll_offs={**battle.roll_offs, tap.which: tap.figures})


def _name_objective(battle: BattleState, tap: Tap) -> BattleState:
    _require(len(tap.figures) == 1, "invalid")
    _require(tap.unit not in battle.objectives, "already")
    _require(len(battle.objectives) < MAX_OBJECTIVES, "full")
    return replace(battle, objectives={**battle.objectives, tap.unit: Objective(tap.name, tap.figures[0])})


def _claim_objective(battle: BattleState, tap: Tap) -> BattleState:
    _require(tap.unit in battle.objectives, "gone")
    objective = battle.objectives[tap.unit]
    holder = tap.side if tap.amount else None
    _require(holder != objective.holder, "already")
    return replace(battle, objectives={**battle.objectives, tap.unit: objective._replace(holder=holder)})


def _drop_objective(battle: BattleState, tap: Tap) -> BattleState:
    _require(tap.unit in battle.objectives, "gone")
    return replace(battle, objectives=_without(battle.objectives, tap.unit))


def _seal_figures(battle: BattleState, tap: Tap) -> BattleState:
    """The other phone has this tap without its figures, so they are checked before it is stored, and not here."""
    return replace(battle, seals={**battle.seals, tap.side: tap.id})


def _hold_or_leave_quarter(battle: BattleState, tap: Tap) -> BattleState:
    _require(tap.which < len(victory.QUARTERS), "invalid")
    holders = {**battle.holders, tap.which: tap.side} if tap.amount else _without(battle.holders, tap.which)
    _require(holders != battle.holders, "already")
    return replace(battle, holders=holders)


# The turn


def _require_its_moment(battle: BattleState, tap: Tap) -> None:
    """Of two taps that were made in one phase, only the first moves the battle on."""
    _require(not battle.is_over, "over")
    _require(not tap.turn or (tap.turn, tap.phase) == (battle.turn, battle.phase), "moved-on")


def _draw_cards(battle: BattleState, tap: Tap) -> BattleState:
    _require_its_moment(battle, tap)
    _require(battle.turn not in battle.initiatives, "already")
    _require(len(tap.figures) in (2, 4), "invalid")
    _require(all(tap.figures[side] in battle.cards_left(side) for side in SIDES), "invalid")
    battle = replace(battle, initiatives={**battle.initiatives, battle.turn: Initiative(*tap.figures)})
    return _go_on(battle) if battle.phase is Phase.INITIATIVE else battle


def _roll_to_end(battle: BattleState, tap: Tap) -> BattleState:
    _require_its_moment(battle, tap)
    _require(battle.needs_end_roll and tap.amount in D6, "invalid")
    return _end_battle(battle, tap) if tap.amount <= ENDS_ON[battle.turn] else _go_on(battle)


def _next_phase(battle: BattleState, tap: Tap) -> BattleState:
    _require_its_moment(battle, tap)
    _require(not battle.needs_end_roll, "invalid")
    is_the_last = battle.turn == LAST_TURN and battle.phase is Phase.END
    return _end_battle(battle, tap) if is_the_last else _go_on(battle)


def _go_on(battle: BattleState) -> BattleState:
    if battle.phase is Phase.END:
        markers = {key: marker for key, marker in battle.markers.items() if marker.lasts != "turn"}
        battle = replace(battle, turn=battle.turn + 1, markers=markers)
    return replace(battle, phase=battle.phase.following)


def _end_battle(battle: BattleState, tap: Tap) -> BattleState:
    """With two phones, the second player's End agrees to the first's."""
    if not battle.is_over:
        _require_its_moment(battle, tap)
    _require(tap.by not in battle.ended_by, "over")
    return replace(battle, ended_by=battle.ended_by | {tap.by})


_ACTIONS: dict[str, Callable[[BattleState, Tap], BattleState]] = {
    "wound": _wound_or_heal,
    "mana": _spend_or_gain_mana,
    "broken": _break_or_restore,
    "use": _tick_scroll_or_potion,
    "stats": _give_stats,
    "enemy": _add_enemy_unit,
    "correct": _correct_enemy_unit,
    "remove": _remove_enemy_unit,
    **dict.fromkeys(("fight", "shoot", "cast", "dispel", "cancel", "drink", "test"), _resolve),
    "terrain": _set_terrain,
    "roll-off": _roll_off,
    "objective": _name_objective,
    "claim": _claim_objective,
    "drop": _drop_objective,
    "share": _seal_figures,
    "seal": _seal_figures,
    "hold": _hold_or_leave_quarter,
    "draw": _draw_cards,
    "roll": _roll_to_end,
    "next": _next_phase,
    "end": _end_battle,
}
