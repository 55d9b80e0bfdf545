from datetime import UTC, datetime

import pytest
from django.urls import reverse

from armybuilder.models import Battle, Entrant, Event, Pack
from tests.events.club import SETTINGS, Club
from tests.helpers import (
    confirm,
)

pytestmark = pytest.mark.django_db


def make(client, **settings):
    return client.post(reverse("events:new"), {**SETTINGS, **settings})


def test_two_taps_make_one_event(owner):
    make(owner, command_id="a")
    make(owner, command_id="a")

    assert Event.objects.count() == 1


def test_the_deadline_is_in_the_stated_zone(owner):
    make(owner, deadline="2030-01-04T18:00")

    assert Event.objects.get().deadline == datetime(2030, 1, 4, 17, tzinfo=UTC)


def test_players_read_the_deadline_with_its_zone():
    club = Club("Ann", deadline="2030-01-04T18:00")

    assert "4 January 2030, 18:00 (Europe/Berlin)" in club["Ann"].page()


def test_the_form_shows_the_deadline_as_it_was_typed():
    club = Club(deadline="2030-01-04T18:00")

    assert 'value="2030-01-04T18:00"' in club.organiser.get(club.url("settings")).text


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("name", " "), ("name", "x" * 121), ("name", "a\x01b"), ("game", "legions-of-battle/list"),
        ("date", "0001-01-01"), ("deadline", "2030-03-31T02:30"), ("deadline", "9999-12-31T23:59"),
        ("deadline", "0001-01-01T00:00"), ("time_zone", "Mars/Olympus"), ("points_limit", "2.5"),
        ("planned_rounds", "13"), ("round_minutes", "0"), ("draw", "-1"), ("draw", "nan"), ("smashing", "2"),
        ("pack_link", "https://example.org/"),
    ],
)  # fmt: skip
def test_a_bad_setting_is_refused_beside_its_field_and_the_rest_is_kept(owner, field, typed):
    response = make(owner, **{"notes": "Bring dice", field: typed})

    assert list(response.context["form"].errors) == [field]
    assert "Bring dice" in response.text
    assert not Event.objects.exists()


def test_settings_from_an_old_tab_do_not_silently_replace_newer_ones(club):
    seen = club.organiser.get(club.url("settings")).context["form"].initial["seen"]
    club.change(planned_rounds=5)

    response = club.post("settings", **{**SETTINGS, "seen": seen, "name": "Spring Open"})

    assert "save again: Name, Rounds." in response.text
    assert club.event.planned_rounds == 5


def test_a_second_tap_on_save_is_no_clash():
    club = Club(deadline="2030-01-04T18:00")
    seen = club.organiser.get(club.url("settings")).context["form"].initial["seen"]
    typed = {**club.settings, "seen": seen, "planned_rounds": 5, "pack": Pack.objects.first().token}
    club.post("settings", **typed)

    assert club.post("settings", **typed).status_code == 302


def test_the_game_stays_once_an_army_is_in(club):
    club["Ann"].hand_in()

    assert "the game cannot change" in club.change(game="mathain").text


def test_there_cannot_be_fewer_rounds_than_are_published(club):
    club.play_round()
    club.play_round()

    assert "Take one back first" in club.change(planned_rounds=1).text


def test_the_organisers_link_gives_another_device_the_desk(club, stranger):
    stranger.post(reverse("events:organisers-link", args=[club.event.organiser_token]))

    assert stranger.get(club.url("desk")).status_code == 200


def test_a_new_organisers_link_shuts_the_other_device_out(club, stranger):
    stranger.post(reverse("events:organisers-link", args=[club.event.organiser_token]))

    confirm(club.organiser, club.url("renew-organisers-link"))

    assert stranger.get(club.url("desk")).status_code == 404


def test_deleting_an_event_leaves_its_players_their_armies_and_battles(playing):
    playing["Ann"].client.post(playing["Ann"].url("play", playing["Ann"].match.slug))

    confirm(playing.organiser, playing.url("delete"))

    assert not Entrant.objects.exists()
    assert playing["Ann"].client.get(playing["Ann"].army.get_absolute_url()).status_code == 200
    assert playing["Ann"].client.get(Battle.objects.get().get_absolute_url()).status_code == 200
