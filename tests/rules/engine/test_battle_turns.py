"""The taps that lay the table, move a battle through its turns and end it."""

import pytest

from rules.engine.legions.play.phases import Phase
from rules.engine.legions.play.state import ENEMY, OWN, Initiative
from tests.rules.engine.battles import battle_of, play_until, tap


def at_the_end_of(turn):
    return play_until(battle_of(), turn, Phase.END)


# The table


def test_rolling_one_sector_again_leaves_the_others():
    log = battle_of()
    tap(log, "terrain", terrain=[{"sector": sector, "features": [{"kind": "wood"}]} for sector in range(2)])

    tap(log, "terrain", terrain=[{"sector": 1, "features": [{"kind": "hill"}]}])

    assert [feature.kind for (feature,) in log.state.terrain.values()] == ["wood", "hill"]


# The turn


def test_six_phases_make_a_turn():
    log = battle_of()

    for _phase in range(6):
        tap(log, "next")

    assert log.state.turn == 2
    assert log.state.phase is Phase.INITIATIVE


@pytest.mark.parametrize("late", [{"do": "next"}, {"do": "draw", "figures": [1, 2]}, {"do": "end"}])
@pytest.mark.parametrize("first", [{"do": "next"}, {"do": "draw", "figures": [3, 4]}])
def test_only_the_first_tap_of_a_phase_moves_the_battle_on(first, late):
    log = battle_of()
    tap(log, **first, turn=1, phase="initiative")

    assert tap(log, **late, turn=1, phase="initiative").reason == "moved-on"


def test_the_roll_to_end_a_turn_counts_once():
    log = at_the_end_of(6)
    tap(log, "roll", amount=4, turn=6, phase="end")
    play_until(log, 7, Phase.END)

    tap(log, "roll", amount=1, turn=6, phase="end")

    assert not log.state.is_over


def test_a_card_is_drawn_once():
    log = battle_of()
    tap(log, "draw", figures=[3, 4])
    play_until(log, turn=2)

    assert tap(log, "draw", figures=[3, 5]).reason == "invalid"


@pytest.mark.parametrize(("figures", "side"), [((5, 4), OWN), ((4, 5), ENEMY), ((4, 4, 6, 1), OWN)])
def test_the_higher_card_or_die_goes_first(figures, side):
    assert Initiative(*figures).first_side == side


@pytest.mark.parametrize("turn", [6, 7])
def test_turns_6_and_7_end_with_a_roll(turn):
    assert tap(at_the_end_of(turn), "next").status == "skipped"


@pytest.mark.parametrize(("turn", "die"), [(6, 1), (7, 5)])
def test_a_low_roll_ends_the_battle(turn, die):
    log = at_the_end_of(turn)

    tap(log, "roll", amount=die)

    assert log.state.is_over


@pytest.mark.parametrize(("turn", "die"), [(6, 2), (7, 6)])
def test_a_higher_roll_begins_the_next_turn(turn, die):
    log = at_the_end_of(turn)

    tap(log, "roll", amount=die)

    assert log.state.turn == turn + 1


def test_turn_8_is_the_last():
    log = at_the_end_of(8)

    tap(log, "next")

    assert log.state.is_over


@pytest.mark.parametrize("do", ["next", "end"])
def test_nothing_follows_the_end(do):
    log = battle_of()
    tap(log, "end")

    assert tap(log, do).reason == "over"
