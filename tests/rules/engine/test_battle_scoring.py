"""Victory points, and the taps that score them."""

import pytest

from rules.engine.legions.play import victory
from rules.engine.legions.play.state import ENEMY, OWN, SIDES
from rules.engine.legions.play.victory import Result
from tests.rules.engine.battles import battle_of, battle_of_points, tap


def test_the_smaller_army_scores_half_the_difference():
    log = battle_of_points(3000, 4000)

    assert log.score(OWN).total == 500
    assert log.score(ENEMY).total == 0


def test_the_stakes_of_the_books_example():
    assert battle_of_points(3000, 4000).state.stakes == victory.Stakes(total=3500, least=350, most=1400)


@pytest.mark.parametrize(
    ("figures", "fault"),
    [
        ([349, 1051, 1050, 1050], "Near left has 349, and a quarter takes 350 to 1,400."),
        ([800, 800, 800, 800], "Those come to 3,200, and must come to 3,500."),
        ([1400, 1400, 700], "Give all four quarters."),
        ([350, 1400, 1400, 350], ""),
    ],
)
def test_figures_for_the_quarters_must_fit_the_stakes(figures, fault):
    assert str(victory.sharing_fault(figures, victory.stakes(3000, 4000))) == fault


def test_a_side_scores_its_own_figure_for_a_quarter_that_it_holds():
    log = battle_of_points(3000, 4000)
    tap(log, "seal", side=OWN, figures=[350, 1400, 1400, 350])
    tap(log, "seal", side=ENEMY, figures=[875, 875, 875, 875])
    tap(log, "end")

    tap(log, "hold", which=1, side=OWN, amount=1)
    tap(log, "hold", which=2, side=ENEMY, amount=1)

    assert log.score(OWN).quarters == 1400
    assert log.score(ENEMY).quarters == 875


def test_a_quarter_that_is_left_scores_nothing():
    log = battle_of_points(3000, 4000)
    tap(log, "seal", figures=[350, 1400, 1400, 350])
    tap(log, "end")
    tap(log, "hold", which=1, amount=1)

    tap(log, "hold", which=1, amount=0)

    assert log.score(OWN).quarters == 0


def with_the_bridge_claimed():
    log = battle_of()
    tap(log, "objective", unit=7, name="The bridge", figures=[250])
    tap(log, "claim", unit=7, side=ENEMY, amount=1)
    return log


def test_an_objective_scores_for_its_holder():
    log = with_the_bridge_claimed()

    assert [log.score(side).total for side in SIDES] == [0, 250]


@pytest.mark.parametrize("do", ["claim", "drop"])
def test_an_objective_that_is_left_or_dropped_scores_nothing(do):
    log = with_the_bridge_claimed()

    tap(log, do, unit=7)

    assert log.score(ENEMY).total == 0


@pytest.mark.parametrize(
    ("own", "enemy", "result"),
    [
        (0, 0, Result.DRAW),
        (199, 100, Result.VICTORY),
        (200, 100, Result.SMASHING_VICTORY),
        (100, 100.5, Result.DEFEAT),
        (0, 1, Result.CRUSHING_DEFEAT),
    ],
)
def test_the_result_follows_the_scores(own, enemy, result):
    assert victory.result(own, enemy) is result
