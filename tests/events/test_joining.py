import pytest
from django.test import Client
from django.urls import reverse

from armybuilder.models import Entrant
from rules.engine.events.documents import MAX_PLAYERS
from tests.helpers import (
    confirm,
)

pytestmark = pytest.mark.django_db


def test_joining_twice_is_joining_once(club):
    club["Ann"].client.post(club.joining, {"name": " ann "})

    assert club.event.entrants.count() == 4


def test_somebody_elses_name_is_refused(club, stranger):
    response = stranger.post(club.joining, {"name": "ANN"})

    assert "Somebody has joined under that name" in response.context["form"].errors["name"][0]


def test_the_link_takes_nobody_once_a_round_is_drawn(club, stranger):
    club.draw()

    assert "Ask the organiser" in stranger.post(club.joining, {"name": "Ed"}).text
    assert club.event.entrants.count() == 4


def test_a_full_event_says_so(club, stranger):
    Entrant.objects.bulk_create(Entrant(event=club.event, name=str(number)) for number in range(MAX_PLAYERS - 4))

    assert "at most 128 players" in stranger.post(club.joining, {"name": "Ed"}).text


def test_a_player_gets_their_link_again_from_the_organiser(club):
    new_phone = Client()
    link = club.organiser.get(club.url("player", club["Ann"].slug)).context["link"]

    assert new_phone.post(link, follow=True).context["own"].name == "Ann"


def test_only_looking_at_a_private_link_gives_nothing(club, stranger):
    stranger.get(reverse("events:private-link", args=[club["Ann"].entrant.token]))

    assert stranger.get(club["Ann"].url("own-page")).status_code == 404


def test_a_new_link_takes_the_page_and_the_battle_from_the_old_device(playing):
    ann = playing["Ann"]
    battle = ann.client.post(ann.url("play", ann.match.slug)).url

    confirm(playing.organiser, playing.url("renew-link", ann.slug))

    assert ann.client.get(ann.url("own-page")).status_code == 404
    assert ann.client.get(battle).status_code == 404


def test_a_player_who_leaves_before_the_first_round_is_gone(club):
    confirm(club["Ann"].client, club["Ann"].url("leave"))

    assert "Ann" not in club.points


def test_a_player_who_leaves_later_keeps_their_results(club):
    club.play_round()
    points = club.points

    confirm(club["Ann"].client, club["Ann"].url("leave"))

    assert club["Ann"].entrant.dropped
    assert club.points == points


def test_a_player_who_has_been_paired_cannot_be_removed(club):
    club.start_round()

    response = confirm(club.organiser, club.url("remove", club["Ann"].slug), follow=True)

    assert "can only be dropped" in response.text


def test_a_phone_that_has_forgotten_its_player_is_told_the_way_back(club, stranger):
    assert "ask the organiser for your link" in stranger.get(club["Ann"].url("own-page")).text


def test_a_list_of_names_with_one_that_is_taken_adds_nobody_and_stays_in_its_box(club):
    response = club.post("players", names="Ed\r\n\r\nann")

    assert response.context["form"].errors["names"] == ["This event has a player called ann already."]
    assert "Ed" in response.text
    assert club.event.entrants.count() == 4
