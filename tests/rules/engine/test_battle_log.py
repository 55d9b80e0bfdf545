"""Undo, taps from two phones, sealed figures, and the story that a log tells."""

import pytest

from rules.engine.legions.play.log import UNDO_REACH
from rules.engine.legions.play.state import ENEMY, OWN, Status
from rules.engine.legions.play.story import turns_of
from tests.rules.engine.battles import battle_of, play_until, tap, undo

FIGURES = [400, 400, 400, 400]


@pytest.fixture
def log():
    return battle_of()


@pytest.fixture
def two_phones(log):
    tap(log, "join", by=ENEMY)


def wounds_left(log):
    return log.state.pieces["0-0"].wounds_left


def fight(log, wounds, pieces=("0-0", "1-0"), turn=1, **fields):
    return tap(log, "fight", turn=turn, pieces=pieces, changes=[{"piece": pieces[0], "wounds": wounds}], **fields)


# Undo


def test_undo_takes_back_the_tap_that_it_names(log):
    first = tap(log, "wound", amount=1)
    tap(log, "wound", amount=2)

    undo(log, first)

    assert wounds_left(log) == 10


def test_a_second_undo_of_one_tap_takes_back_no_other(log):
    tap(log, "wound", amount=1)
    second = tap(log, "wound", amount=2)

    undo(log, second)
    undo(log, second)

    assert wounds_left(log) == 11


def test_a_fight_is_one_step_to_undo(log):
    before = log.state
    changes = [{"piece": "0-0", "wounds": 2}, {"piece": "1-0", "wounds": 3, "broken": True}]

    undo(log, tap(log, "fight", pieces=["0-0", "1-0"], changes=changes))

    assert log.state == before


def test_a_later_tap_that_needed_the_undone_one_is_skipped(log):
    named = tap(log, "objective", figures=[100])
    claim = tap(log, "claim", amount=1)

    undo(log, named)

    assert claim.status == "skipped"


def test_undo_brings_no_skipped_tap_to_life(log):
    fatal = tap(log, "wound", amount=12)
    tap(log, "wound", amount=1)

    undo(log, fatal)

    assert wounds_left(log) == 12


@pytest.mark.parametrize(("taps_since", "status"), [(UNDO_REACH - 1, "undone"), (UNDO_REACH, "standing")])
def test_undo_reaches_only_so_far_back(log, taps_since, status):
    first = tap(log, "wound", amount=1)
    for _ in range(taps_since):
        tap(log, "roll-off", figures=[1, 2])

    undo(log, first)

    assert first.status == status


def test_a_player_cannot_undo_the_others_tap(log, two_phones):
    theirs = tap(log, "wound", amount=1, by=ENEMY)

    tap(log, "undo", target=theirs.tap.id, by=OWN)

    assert theirs.status == "standing"


# One fight, entered on both phones


def test_the_later_waits_for_a_player_to_choose(log, two_phones):
    earlier = fight(log, 2)

    later = fight(log, 3, by=ENEMY)

    assert later.rival is earlier
    assert wounds_left(log) == 10


def test_only_the_first_choice_counts(log, two_phones):
    fight(log, 2)
    later = fight(log, 3, by=ENEMY)
    tap(log, "keep", target=later.tap.id, amount=0)

    tap(log, "keep", target=later.tap.id, amount=1, by=ENEMY)

    assert wounds_left(log) == 10


@pytest.mark.parametrize(
    "difference",
    [{"seen": 2}, {"turn": 2}, {"pieces": ("0-1", "1-1")}, {"by": OWN}],
    ids=["after seeing the first", "in another turn", "between other units", "on the same phone"],
)
def test_a_second_fight_is_not_taken_for_the_first(log, two_phones, difference):
    fight(log, 2)

    second = fight(log, 3, **{"by": ENEMY, **difference})

    assert second.status == "standing"


def test_two_units_can_shoot_at_one_target(log, two_phones):
    tap(log, "shoot", turn=1, pieces=["0-0", "1-0"])

    assert tap(log, "shoot", turn=1, pieces=["0-1", "1-0"], by=ENEMY).status == "standing"


# Sealed figures


def test_figures_that_were_shown_cannot_be_sealed_again(log):
    tap(log, "seal", figures=FIGURES)
    undo(log, tap(log, "end"))

    assert tap(log, "seal", figures=[640, 320, 320, 320]).reason == "shown"


def test_figures_that_were_shown_cannot_be_undone(log):
    sealing = tap(log, "seal", figures=FIGURES)
    tap(log, "end")

    assert undo(log, sealing).reason == "shown"


def test_an_end_that_was_undone_before_any_were_sealed_shows_none(log):
    undo(log, tap(log, "end"))

    tap(log, "seal", figures=FIGURES)

    assert log.shown_figures(OWN) == ()


def test_with_two_phones_a_player_seals_only_their_own(log, two_phones):
    assert tap(log, "seal", side=ENEMY, by=OWN, figures=FIGURES).reason == "not-yours"


def test_the_figures_of_format_1_count_at_once(log):
    tap(log, "share", figures=FIGURES)

    tap(log, "hold", amount=1)

    assert log.score(OWN).quarters == 400


# The story


def test_a_battle_with_no_taps_has_no_turns(log):
    assert turns_of(log) == []


def test_each_turn_has_its_own_losses(log):
    tap(log, "wound", amount=2)
    play_until(log, turn=2)
    tap(log, "wound", amount=4)

    first, second = (turn.losses[OWN].of_pieces[0] for turn in turns_of(log))

    assert [first.wounds, second.wounds] == [2, 4]
    assert [first.became, second.became] == [None, Status.UNSTEADY]


def test_the_end_is_told_once(log, two_phones):
    play_until(log, turn=2)
    tap(log, "end", by=OWN)
    tap(log, "end", by=ENEMY)

    told = [[str(event) for event in turn.events] for turn in turns_of(log)]

    assert told == [[], ["The battle ended."]]


def test_an_undone_fight_is_not_told(log):
    tap(log, "draw", figures=[1, 2])
    undo(log, fight(log, 2))

    (turn,) = turns_of(log)

    assert [str(event) for event in turn.events] == ["Theirs went first."]
