"""Battles to play with no database."""

from itertools import count

from rules.engine.legions.play.log import Log
from rules.engine.legions.play.phases import Phase
from rules.engine.legions.play.state import BattleState, Side
from rules.engine.legions.play.taps import Tap
from tests.helpers import WARRIORS, priced

TWO_UNITS = {**WARRIORS, "copies": 2}  # each of 800 points and 12 wounds

_tap_ids = count()


def battle_of(own=TWO_UNITS, enemy=TWO_UNITS):
    sides = Side.of(priced(own, name="Ours")), Side.of(priced(enemy, name="Theirs"))
    return Log(BattleState.at_the_start(*sides))


def battle_of_points(own, enemy):
    """Its enemy is typed in."""
    return Log(BattleState.at_the_start(Side("Ours", own), Side("Theirs", enemy)))


def tap(log, do, **fields):
    return log.add(Tap.model_validate({"id": f"tap{next(_tap_ids)}", "do": do, **fields}))


def undo(log, entry):
    return tap(log, "undo", target=entry.tap.id, by=entry.tap.by)


def go_on(log):
    """To the next phase, with a die that does not end the battle."""
    if log.state.needs_end_roll:
        tap(log, "roll", amount=6)
    else:
        tap(log, "next")


def play_until(log, turn, phase=Phase.INITIATIVE):
    for _phase in range(turn * len(Phase)):
        if (log.state.turn, log.state.phase) == (turn, phase):
            return log
        go_on(log)
    raise AssertionError(f"The battle never came to {phase} in turn {turn}.")
