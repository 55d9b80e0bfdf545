"""A side's figures for the quarters reach nobody else until the battle has ended."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.test import Client

from armybuilder.accounts.belongings import JoinedBattles
from armybuilder.models import Battle
from rules.engine.legions.play.state import ENEMY, OWN
from tests.battles.phones import Phone

FIGURES = {OWN: [617, 449, 523, 535], ENEMY: [683, 457, 491, 493]}  # no page has the first of either for another reason


def seal(phone, side, **fields):
    """The side holds a quarter too, so that a score would give its figure away."""
    phone.tap("hold", which=0, side=side, amount=1)
    return phone.tap("seal", side=side, figures=FIGURES[side], **fields)


def has_figures(text, side):
    first = FIGURES[side][0]
    in_the_score = f"{first + 800:,}" if side == ENEMY else first
    return bool(re.search(rf"(?<![\w.,-])({first}|{in_the_score})(?![\w.])", text))


def download(phone):
    archive = ZipFile(BytesIO(phone.client.get("/account/download/").content))
    return "".join(archive.read(path).decode() for path in archive.namelist() if path.startswith("battles/"))


def held_copies(phone):
    entries = phone.client.get("/device/list.json").json()["entries"]
    sources = [entry["source"] for entry in entries if entry["group"] == "battles" or entry["address"] == "/"]
    return "".join(phone.client.get(source, headers={"Muster-Held-Copy": "true"}).text for source in sources)


READINGS = {
    "page": lambda phone: phone.page().text,
    "news": lambda phone: phone.client.get(phone.address("news")).text,
    "result": lambda phone: phone.result_page().text,
    "list": lambda phone: phone.client.get("/battles/").text,
    "home": lambda phone: phone.client.get("/").text,
    "download": download,
    "held-copies": held_copies,
}
each_reading = pytest.mark.parametrize("read", READINGS.values(), ids=READINGS)
each_side = pytest.mark.parametrize("side", [OWN, ENEMY])


@pytest.fixture
def phones(phone, other_phone):
    return [phone, other_phone]


# Two phones


@each_side
@each_reading
def test_the_other_side_cannot_read_them(phones, side, read):
    seal(phones[side], side)

    assert not has_figures(read(phones[1 - side]), side)


@each_side
@each_reading
def test_the_other_side_can_read_them_once_both_have_ended(phones, side, read):
    seal(phones[side], side)

    for phone in phones:
        phone.tap("end")

    assert has_figures(read(phones[1 - side]), side)


@each_reading
def test_ending_the_battle_alone_does_not_show_them(phone, other_phone, read):
    seal(other_phone, ENEMY)

    phone.tap("end")
    phone.tap("end", by=ENEMY)

    assert not has_figures(read(phone), ENEMY)


@each_reading
def test_undoing_them_does_not_show_them(phone, other_phone, read):
    seal(other_phone, ENEMY, id="sealed")

    other_phone.tap("undo", target="sealed")

    assert not has_figures(read(phone), ENEMY)


@each_reading
def test_joining_late_does_not_show_them(phone, stranger, read):
    seal(phone, OWN)
    late = Phone(stranger, phone.battle)

    late.join()

    assert not has_figures(read(late), OWN)


@each_side
def test_a_side_is_sent_its_own(phones, side):
    seal(phones[side], side, id="sealed")

    assert phones[side].news()["figures"] == {"sealed": FIGURES[side]}


def test_a_phone_that_has_every_tap_is_sent_them_when_they_are_shown(phone, other_phone):
    seal(other_phone, ENEMY, id="sealed")
    other_phone.tap("end")
    phone.tap("end", id="last")

    assert phone.news(known=5, last="last")["figures"] == {"sealed": FIGURES[ENEMY]}


# An opponent who has gone can no longer agree to the end


def test_leaving_agrees_to_an_end_that_was_waiting(phone, other_phone):
    seal(phone, OWN)
    phone.tap("end")

    other_phone.leave_or_delete()

    assert Battle.objects.get().is_finished


def test_a_player_who_was_left_alone_can_end_the_battle(phone, other_phone):
    seal(phone, OWN)
    other_phone.leave_or_delete()

    phone.tap("end")

    assert Battle.objects.get().scores[OWN] == FIGURES[OWN][0]


def test_a_player_who_was_left_alone_can_undo_the_end(phone, other_phone):
    seal(phone, OWN)
    other_phone.leave_or_delete()
    phone.tap("end", id="ended")

    phone.tap("undo", target="ended")

    assert not phone.log.state.is_over


def test_forgetting_an_opponent_agrees_to_an_end_that_was_waiting(phone, other_phone, rivals):
    seal(phone, OWN)
    phone.tap("end")

    JoinedBattles().delete(rivals.owner, with_frozen=True)

    assert Battle.objects.get().is_finished


def test_leaving_does_not_end_the_battle(phone, other_phone):
    seal(other_phone, ENEMY)

    other_phone.leave_or_delete()

    assert not phone.log.state.is_over


def test_a_player_who_has_both_seats_can_end_the_battle(phone, other_phone, admin_user):
    seal(phone, OWN)
    for each in (phone, other_phone):
        each.client.post("/account/sign-in/", {"username": "admin", "password": "password"})

    other_phone.tap("end")

    assert Battle.objects.get().is_finished


# One phone


@pytest.mark.parametrize("reading", ["result", "list", "home", "download"])
def test_one_phone_is_not_shown_the_enemys_before_the_end(phone, reading):
    seal(phone, ENEMY)

    assert not has_figures(READINGS[reading](phone), ENEMY)


def test_one_phone_is_sent_both_so_that_it_can_score_with_no_signal(phone):
    seal(phone, OWN, id="own")
    seal(phone, ENEMY, id="enemy")

    assert phone.news()["figures"] == {"own": FIGURES[OWN], "enemy": FIGURES[ENEMY]}


@each_side
def test_the_public_link_gives_nothing_away(phone, side):
    seal(phone, side)

    page = Phone(Client(), phone.battle).result_page().text

    assert not has_figures(page, side)
    assert "The figures for the quarters are sealed." in page


def test_figures_that_do_not_fit_the_stakes_are_refused(phone):
    reply = phone.tap("seal", figures=[500] * 4)

    assert reply.json()["reason"] == "Those come to 2,000, and must come to 2,124."
    assert not phone.battle.taps.exists()
