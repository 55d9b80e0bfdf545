"""A battle told turn by turn."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from rules.engine.legions.play.log import Log
from rules.engine.legions.play.state import SIDES, BattleState, Piece, Status
from rules.engine.legions.play.taps import Tap
from rules.engine.messages import Message, Text, all_of


class Loss(NamedTuple):
    piece: Piece  # as the turn left it
    wounds: int  # below 0 if it healed
    became: Status | None

    @property
    def wounds_gained(self) -> int:
        return -self.wounds


class Losses(NamedTuple):
    """One side's, in one turn."""

    army: Text
    of_pieces: list[Loss]


@dataclass(frozen=True)
class Turn:
    number: int
    events: list[Text]
    losses: list[Losses]  # by side
    scores: list[float]  # at its end, without the quarters

    @property
    def has_losses(self) -> bool:
        return any(losses.of_pieces for losses in self.losses)


def turns_of(log: Log) -> list[Turn]:
    by_turn = [list(entries) for _, entries in groupby(log.standing, key=lambda entry: entry.before.turn)]
    ends = [*(entries[0].before for entries in by_turn[1:]), log.state]
    turns = []
    for entries, end in zip(by_turn, ends, strict=False):  # with no taps, there is an end and no turn
        start = entries[0].before
        events = [_told_initiative(end, start.turn), *(_told(entry.before, entry.tap) for entry in entries)]
        if end.is_over and not start.is_over:
            events.append(Message("The battle ended."))
        turns.append(
            Turn(
                number=start.turn,
                events=[event for event in events if event],
                losses=[Losses(end.sides[side].name, list(_losses(start, end, side))) for side in SIDES],
                scores=[end.score(side).total for side in SIDES],
            )
        )
    return turns


def _losses(start: BattleState, end: BattleState, side: int) -> Iterator[Loss]:
    for key, piece in end.pieces.items():
        before = start.pieces.get(key)
        taken_before = before.wounds - before.wounds_left if before else 0
        wounds = piece.wounds - piece.wounds_left - taken_before
        became = piece.status if before is None or piece.status != before.status else None
        if piece.side == side and (wounds or became):
            yield Loss(piece, wounds, became)


def _told_initiative(battle: BattleState, turn: int) -> Text:
    if turn not in battle.initiatives:
        return ""
    return Message("%(army)s went first.", army=battle.sides[battle.initiatives[turn].first_side].name)


def _told(battle: BattleState, tap: Tap) -> Text:
    pieces = [battle.pieces[key] for key in tap.pieces if key in battle.pieces]
    names = [piece.name for piece in pieces]
    if tap.do == "fight":
        return _told_fight(pieces)
    if tap.do == "shoot" and len(names) > 1:
        return Message("%(shooter)s shot at %(target)s.", shooter=names[0], target=all_of(names[1:]))
    if tap.do == "cast" and names and not tap.failed:
        if len(names) > 1:
            return Message("%(mage)s cast %(spell)s on %(target)s.", mage=names[0], spell=tap.name, target=names[1])
        return Message("%(mage)s cast %(spell)s.", mage=names[0], spell=tap.name)
    if tap.do == "dispel" and names and not tap.failed:
        return Message("%(mage)s dispelled %(spell)s.", mage=names[0], spell=tap.name)
    return ""


def _told_fight(pieces: list[Piece]) -> Text:
    names = defaultdict(list)
    for piece in pieces:
        names[piece.side].append(piece.name)
    if len(names) < len(SIDES):
        return ""
    own, enemy = (all_of(names[side]) for side in SIDES)
    return Message("%(own)s fought %(enemy)s.", own=own, enemy=enemy)
