"""A stored battle as it stands, and the regions of its page."""

from collections.abc import Iterator
from typing import Any

from armybuilder.core.links import reach
from armybuilder.games.regions import Region
from armybuilder.models import Battle
from armybuilder.sharing.snapshots import roster_in
from rules.engine.legions import battle as rules
from rules.engine.legions.victory import QUARTERS


def _side(stored: Any) -> rules.Side:
    if "roster" in stored:
        return rules.Side.of(roster_in(stored))
    return rules.Side(stored["name"], stored["points"], [], is_known=False)


def state_of(battle: Battle) -> rules.Battle:
    first, second = map(_side, battle.armies)
    return rules.played(first, second, map(rules.Tap.model_validate, battle.taps))


def outcome(state: rules.Battle) -> dict[str, Any]:
    return {
        "sides": [(side.name, side.points, state.score(place)) for place, side in enumerate(state.sides)],
        "result": state.result,
        "is_over": state.is_over,
        "turn": state.turn,
        "end_roll": state.end_roll[1] if state.end_roll and state.end_roll[0] == state.turn else None,
        "unsealed": any(holder is not None and not state.sides[holder].quarters for holder in state.holders),
    }


def _turn(state: rules.Battle) -> dict[str, Any]:
    phases, cards = list(rules.PHASES), state.cards.get(state.turn)
    is_last_phase = state.phase == len(phases) - 1
    following = "End the battle" if state.turn == rules.LAST_TURN else f"Turn {state.turn + 1}"
    return {
        "turn": state.turn,
        "phases": phases,
        "phase": phases[state.phase],
        "reminder": rules.PHASES[phases[state.phase]],
        "cards": cards,
        "goes_first": cards and cards[::2] > cards[1::2],
        "cards_left": [state.cards_left(side) for side in (0, 1)] if state.cards else None,
        "ends_on": rules.ENDS_ON[state.turn] if state.needs_roll else None,
        "end_roll": state.end_roll,
        "next": following if is_last_phase else phases[state.phase + 1],
        "is_over": state.is_over,
        "last": state.last,
    }


def _quarters(state: rules.Battle) -> dict[str, Any]:
    return {
        "stakes": state.stakes,
        "names": QUARTERS,
        "shared": [side.quarters for side in state.sides],
        "holders": list(zip(QUARTERS, state.holders, strict=True)),
    }


def battle_regions(state: rules.Battle, link: str) -> list[Region]:
    """Each unit has a region. Typed-in enemies share one, since their number changes."""
    turn, scores = _turn(state), outcome(state)
    return [
        Region("score", "battles/regions/score.html", scores),
        Region("turn", "battles/regions/turn.html", turn),
        Region("next", "battles/regions/next.html", turn),
        Region(
            "outcome", "battles/regions/outcome.html", {**scores, "link": link, "is_local": reach(link) == "computer"}
        ),
        Region("quarters", "battles/regions/quarters.html", _quarters(state)),
        *_units(state),
    ]


def _units(state: rules.Battle) -> Iterator[Region]:
    for place, side in enumerate(state.sides):
        pieces = [(place, index, piece) for index, piece in enumerate(side.pieces)]
        for serial, group in enumerate([[piece] for piece in pieces] if side.is_known else [pieces]):
            yield Region(f"side{place}_{serial}", "battles/regions/units.html", group)
