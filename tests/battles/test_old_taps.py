"""The taps that format 1's page left waiting in a browser, or still makes."""

import pytest

from rules.engine.legions.play.state import ENEMY, OWN, SIDES
from tests.battles.phones import Phone, start

FIGURES = [531, 531, 531, 531]


def wounds_left(phone):
    return phone.log.state.pieces["0-0"].wounds_left


def test_a_tap_sent_twice_counts_once(phone):
    phone.old_tap("wound", amount=1, id="same")
    phone.old_tap("wound", amount=1, id="same")

    assert wounds_left(phone) == 11


def test_undo_takes_the_last_tap_back(phone):
    phone.old_tap("wound", amount=1)
    before = phone.log.state
    phone.old_tap("end")

    phone.old_tap("undo")

    assert phone.log.state == before


def test_two_undos_take_two_taps_back(phone):
    for amount in (1, 2, 4):
        phone.old_tap("wound", amount=amount)

    phone.old_tap("undo")
    phone.old_tap("undo")

    assert wounds_left(phone) == 11


def test_an_undo_sent_twice_counts_once(phone):
    phone.old_tap("wound", amount=1)
    phone.old_tap("wound", amount=1)

    phone.old_tap("undo", id="same")
    phone.old_tap("undo", id="same")

    assert wounds_left(phone) == 11


def test_the_undo_of_a_wound_too_many_takes_back_no_other(phone):
    for _ in range(13):
        phone.old_tap("wound", amount=1)

    phone.old_tap("undo")

    assert wounds_left(phone) == 0


def test_undo_leaves_the_opponents_tap_alone(phone, other_phone):
    phone.old_tap("wound", amount=1)
    other_phone.tap("wound", amount=2)

    phone.old_tap("undo")

    assert wounds_left(phone) == 10


def play_to_the_end_of_turn_6(phone):
    for turn in range(1, 7):
        phone.old_tap("draw")
        for _phase in range(5 if turn < 6 else 4):
            phone.old_tap("next")


@pytest.mark.parametrize("side", SIDES)
def test_the_server_draws_each_card_once(phone, side):
    play_to_the_end_of_turn_6(phone)

    assert len(phone.log.state.cards_left(side)) == 2


def test_the_server_parts_equal_cards_by_dice(phone):
    for card in range(1, 8):
        phone.tap("draw", figures=[card, card, 2, 1])
        for _phase in range(4):
            phone.tap("next")
        phone.tap("next") if card < 6 else phone.tap("roll", amount=6)

    phone.old_tap("draw")

    eighth = phone.log.state.initiatives[8]
    assert eighth.own_die != eighth.enemy_die


def test_the_server_rolls_for_a_player_who_gives_no_die(phone):
    play_to_the_end_of_turn_6(phone)

    phone.old_tap("roll", id="die")

    assert phone.log.by_id["die"].status == "standing"


def test_a_typed_figure_can_have_a_thousands_mark(owner, army):
    phone = Phone(owner, start(owner, army))

    phone.old_tap("enemy", name="Ogres", figures=["1,400", "4"])

    assert phone.log.state.pieces["1-0"].points == 1400


def test_figures_for_the_quarters_are_sealed(phone):
    phone.old_tap("share", figures=FIGURES)

    phone.old_tap("hold", amount=1)

    assert phone.log.score(OWN).quarters == 0


def test_both_sides_figures_count_if_they_were_given_after_the_end(phone):
    phone.old_tap("end")

    for side in SIDES:
        phone.old_tap("share", side=side, figures=FIGURES)
        phone.old_tap("hold", which=side, side=side, amount=1)

    assert [phone.log.score(side).quarters for side in SIDES] == [531, 531]


def test_figures_that_were_shown_cannot_be_given_again(phone):
    phone.old_tap("share", figures=FIGURES)
    phone.old_tap("end")

    phone.old_tap("share", figures=[831, 431, 431, 431])

    assert phone.log.shown_figures(OWN) == tuple(FIGURES)


def test_it_cannot_give_the_figures_of_an_opponent_who_has_joined(phone, other_phone):
    phone.old_tap("end")

    phone.old_tap("share", side=ENEMY, figures=FIGURES)

    assert phone.log.state.seals == {}


@pytest.mark.parametrize("is_over", [False, True])
def test_figures_must_fit_the_stakes(phone, is_over):
    if is_over:
        phone.old_tap("end")

    reply = phone.old_tap("share", figures=[500] * 4)

    assert reply.json()["refusal"] == "Those come to 2,000, and must come to 2,124."


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"do": "share", "figures": ["x", "1", "1", "1"]}, 'A figure was refused. "x" is not a whole number.'),
        (
            {"do": "enemy", "name": "x" * 121},
            "The name was refused. That is too long. It can have at most 120 characters.",
        ),
    ],
)
def test_a_refused_tap_says_why_and_is_not_stored(phone, fields, refusal):
    reply = phone.old_tap(**fields)

    assert reply.status_code == 422
    assert reply.json()["refusal"] == refusal
    assert not phone.battle.taps.exists()


@pytest.mark.parametrize("tap_id", ["", "two words", "x" * 41])
def test_a_tap_needs_a_well_formed_id(phone, tap_id):
    assert phone.old_tap("next", id=tap_id).status_code == 400


def test_a_page_that_is_still_open_is_told_to_reload(phone):
    assert "reload the page" in phone.client.post(phone.address("old-tap")).json()["refusal"]


def test_the_opponent_never_had_that_page(other_phone):
    assert other_phone.old_tap("next").status_code == 404
