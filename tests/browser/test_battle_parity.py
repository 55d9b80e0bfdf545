"""The page's script and the Python engine play the same generated battles, and must come to the same state."""

import json
from typing import get_args

import pytest

from armybuilder.battles.page_data import taps_for
from rules.engine.legions.play.log import UNDO_REACH
from rules.engine.legions.play.state import MAX_MARKERS, MAX_OBJECTIVES, MAX_UNITS, OWN, SIDES
from rules.engine.legions.play.taps import Action, Tap
from tests.browser.battle_engine.generated_taps import Players, new_log
from tests.browser.battle_engine.script import script_in, sides_of, stored_army
from tests.helpers import RUNECALLER, TUSKERS, WARRIORS

pytestmark = pytest.mark.browser

SEEDS = range(16)
TAPS_IN_A_BATTLE = 300
TYPED_IN = {"format": 1, "name": "The Barrow Host", "points": 2_345}
REASONS = {
    "already", "gone", "invalid", "moved-on", "no-mana", "not-yours", "over", "shown", "spell-ended", "too-far-back",
    "twice", "used",
}  # fmt: skip


@pytest.fixture(scope="module")
def script(chromium):
    with script_in(chromium) as script:
        yield script


@pytest.fixture(scope="module")
def dwarfs():
    return stored_army({**WARRIORS, "copies": 2}, TUSKERS, RUNECALLER)


@pytest.fixture(scope="module")
def battles(dwarfs):
    """By seed, the two sides and the taps."""
    rivals = stored_army(RUNECALLER, {"traits": ["Fanatic"]}, {"race": "Giant", "kind": "single"})
    generated = {}
    for seed in SEEDS:
        sides = (dwarfs, TYPED_IN if seed % 4 < 2 else rivals)
        generated[seed] = sides, Players(sides, seed, two_phones=seed % 2 == 1).play(TAPS_IN_A_BATTLE)
    return generated


def described_piece(piece):
    return {**vars(piece), "name": str(piece.name), "used": sorted(piece.used), "status": piece.status}


def described_log(log):
    """As driver.js describes the script's."""
    battle = log.state
    return {
        "pieces": [[key, described_piece(piece)] for key, piece in battle.pieces.items()],
        "turn": battle.turn,
        "phase": battle.phase,
        "first_sides": [cards.first_side for cards in battle.initiatives.values()],
        "cards_left": [battle.cards_left(side) for side in SIDES],
        "needs_end_roll": battle.needs_end_roll,
        "markers": [[tap_id, vars(marker)] for tap_id, marker in battle.markers.items()],
        "terrain": {sector: list(map(vars, features)) for sector, features in battle.terrain.items()},
        "roll_offs": battle.roll_offs,
        "objectives": [[number, objective._asdict()] for number, objective in battle.objectives.items()],
        "holders": battle.holders,
        "seals": battle.seals,
        "stakes": battle.stakes._asdict(),
        "ended_by": sorted(battle.ended_by),
        "scores": [{**score._asdict(), "total": score.total} for score in map(log.score, SIDES)],
        "result": log.result(OWN),
        "is_finished": log.is_finished,
        "statuses": " ".join(entry.reason or entry.status for entry in log.entries),
        "disputed": [[entry.tap.id, entry.rival.tap.id] for entry in log.entries if entry.rival],
    }


def played_alike(script, stored_sides, taps):
    """Compares the two after every tap, and gives Python's log."""
    log = new_log(stored_sides)
    in_python = []
    for tap in taps:
        entry = log.add(tap)
        why_idle = "" if entry.rival else entry.reason  # a tap with a rival is queued, so that the page can ask
        in_python.append({**described_log(log), "why_idle": why_idle})

    in_the_script = script.call("replay", sides_of(*stored_sides), taps_for(log, OWN))

    for tap, actual, expected in zip(taps, in_the_script, json.loads(json.dumps(in_python)), strict=True):
        assert actual == expected, tap.stored()
    return log


def taps_of(*all_fields):
    return [Tap.model_validate({"id": f"tap-{number}", **fields}) for number, fields in enumerate(all_fields)]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_generated_battle_is_the_same_after_every_tap(script, battles, seed):
    played_alike(script, *battles[seed])


@pytest.fixture(scope="module")
def logs(battles):
    played = []
    for sides, taps in battles.values():
        played.append(new_log(sides))
        for tap in taps:
            played[-1].add(tap)
    return played


def test_the_generated_battles_apply_every_kind_of_tap(logs):
    applied = {entry.tap.do for log in logs for entry in log.entries if entry.status == "standing"}

    assert applied == set(get_args(Action))


def test_the_generated_battles_skip_taps_for_every_reason_but_a_limit(logs):
    assert {entry.reason for log in logs for entry in log.entries if entry.reason} == REASONS


def test_the_generated_battles_end_after_each_of_the_last_turns(logs):
    assert {log.state.turn for log in logs if log.state.is_over} >= {6, 7, 8}


@pytest.mark.parametrize(
    "all_fields",
    [
        [{"do": "enemy", "figures": [10, 1]}] * (MAX_UNITS + 1),
        [{"do": "objective", "unit": number, "figures": [10]} for number in range(MAX_OBJECTIVES + 1)],
        [{"do": "cast", "marker": {"spell": f"spell-{number}"}} for number in range(MAX_MARKERS + 1)],
    ],
    ids=["units", "objectives", "markers"],
)
def test_both_stop_at_the_same_limit(script, dwarfs, all_fields):
    log = played_alike(script, (dwarfs, TYPED_IN), taps_of(*all_fields))

    assert [entry.reason for entry in log.entries[-2:]] == ["", "full"]


def test_both_reach_equally_far_back(script, dwarfs):
    fights = [{"do": "fight", "pieces": ["0-1"], "by": side} for side in SIDES]
    later = [{"do": "roll-off", "figures": [1]}] * UNDO_REACH
    too_far = [{"do": "undo", "target": "tap-1"}, {"do": "keep", "target": "tap-2", "amount": 1}]
    taps = taps_of({"do": "join"}, *fights, *later, *too_far, {"do": "undo", "target": "tap-3"})

    log = played_alike(script, (dwarfs, TYPED_IN), taps)

    assert [entry.reason for entry in log.entries[-3:]] == ["too-far-back", "too-far-back", ""]


def test_both_wait_for_the_second_player_to_end_a_battle_with_figures_of_format_1(script, dwarfs):
    taps = taps_of({"do": "share", "figures": [1, 2, 3, 4]}, {"do": "join"}, {"do": "end"})

    assert not played_alike(script, (dwarfs, dwarfs), taps).is_finished
