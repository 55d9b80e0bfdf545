"""What a battle's pages show, and the regions of its own page that a tap can change."""

from typing import NamedTuple

from armybuilder.battles.region import Region
from armybuilder.core.links import Reach, reach
from rules.engine.legions.battle import (
    ENDS_ON,
    ENEMY,
    LAST_TURN,
    OWN,
    BattleState,
    EndRoll,
    Initiative,
    Phase,
    Piece,
    Score,
)
from rules.engine.legions.victory import QUARTERS, Result, Stakes
from rules.engine.messages import Text


class ScoredSide(NamedTuple):
    name: Text
    points: int
    score: Score


class Outcome(NamedTuple):
    """The result, or what it would be if the battle ended now."""

    sides: list[ScoredSide]
    result: Result
    is_over: bool
    turn: int
    ending_die: int | None  # if a roll ended it
    has_unsealed_holder: bool  # a side holds a quarter, and has not given its figures


class OutcomePane(NamedTuple):
    outcome: Outcome
    link: str
    link_is_local: bool


class Turn(NamedTuple):
    number: int
    is_last: bool
    phase: Phase
    phases: list[Phase]
    initiative: Initiative | None
    cards_left: list[list[int]]  # for each side, once Muster has drawn any
    ends_on: int | None  # while the roll to end the game is due
    last_end_roll: EndRoll | None
    is_over: bool
    last_tap: Text


class Quarter(NamedTuple):
    name: Text
    holder: int | None


class Quarters(NamedTuple):
    stakes: Stakes
    figures_of_sides: list[tuple[int, ...]]
    quarters: list[Quarter]


class PlacedPiece(NamedTuple):
    side: int
    place: int
    piece: Piece


def outcome_of(state: BattleState) -> Outcome:
    roll = state.last_end_roll
    return Outcome(
        sides=[ScoredSide(side.name, side.points, state.score(place)) for place, side in enumerate(state.sides)],
        result=state.result,
        is_over=state.is_over,
        turn=state.turn,
        ending_die=roll.die if roll and roll.after_turn == state.turn else None,
        has_unsealed_holder=any(not state.sides[holder].quarters for holder in state.holders.values()),
    )


def table_regions(state: BattleState, result_link: str) -> list[Region]:
    """Every region but the units'."""
    outcome = outcome_of(state)
    pane = OutcomePane(outcome, result_link, link_is_local=reach(result_link) is Reach.COMPUTER)
    turn = _turn(state)
    return [
        Region("score", "battles/regions/score.html", outcome),
        Region("turn", "battles/regions/turn.html", turn),
        Region("next", "battles/regions/next.html", turn),
        Region("outcome", "battles/regions/outcome.html", pane),
        Region("quarters", "battles/regions/quarters.html", _quarters(state)),
    ]


def unit_regions(state: BattleState, side: int) -> list[Region]:
    """Each unit has a region. Typed-in enemies share one, since their number changes."""
    pieces = [PlacedPiece(side, place, piece) for place, piece in enumerate(state.sides[side].pieces)]
    groups = [[piece] for piece in pieces] if state.sides[side].has_roster else [pieces]
    return [Region(f"side{side}_{place}", "battles/regions/units.html", group) for place, group in enumerate(groups)]


def all_regions(state: BattleState, result_link: str) -> list[Region]:
    return [*table_regions(state, result_link), *unit_regions(state, OWN), *unit_regions(state, ENEMY)]


def _turn(state: BattleState) -> Turn:
    return Turn(
        number=state.turn,
        is_last=state.turn == LAST_TURN,
        phase=state.phase,
        phases=list(Phase),
        initiative=state.initiatives.get(state.turn),
        cards_left=[state.cards_left(OWN), state.cards_left(ENEMY)] if state.initiatives else [],
        ends_on=ENDS_ON[state.turn] if state.needs_end_roll else None,
        last_end_roll=state.last_end_roll,
        is_over=state.is_over,
        last_tap=state.last_tap,
    )


def _quarters(state: BattleState) -> Quarters:
    return Quarters(
        stakes=state.stakes,
        figures_of_sides=[side.quarters for side in state.sides],
        quarters=[Quarter(name, state.holders.get(place)) for place, name in enumerate(QUARTERS)],
    )
