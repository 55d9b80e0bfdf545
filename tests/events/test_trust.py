import csv
import io
import json
from zipfile import ZipFile

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from armybuilder.accounts.services import delete_account
from armybuilder.events.overview import overview_of
from armybuilder.models import Battle, Event, Match
from tests.events.club import Club, Player
from tests.helpers import (
    AWKWARD,
)

pytestmark = pytest.mark.django_db


PUBLIC = ["standings", "rounds", "armies", "rules", "projector", "standings-csv", "games-csv"]
POLL = {"HX-Request": "true"}


@pytest.fixture
def hidden(club):
    """In its first round, with armies that are still hidden."""
    for player in club.players.values():
        player.hand_in()
    club.review("Ann", "sent-back", "A private word")
    club.start_round()
    return club


def public_pages(club, client):
    addresses = [
        *map(club.public, PUBLIC),
        club.public("print-round", 1),
        club.public("print-round", 1) + "?layout=slips",
    ]
    responses = [client.get(address) for address in addresses]
    assert {response.status_code for response in responses} == {200}
    return "".join(response.text for response in responses)


def sign_up(client, name):
    password = "a long enough password"
    client.post(reverse("accounts:sign-up"), {"username": name, "password1": password, "password2": password})
    return User.objects.get(username=name)


def download(client):
    with ZipFile(io.BytesIO(client.get(reverse("accounts:download-everything")).content)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_a_stranger_sees_no_hidden_army_and_no_private_link(hidden, stranger):
    event = hidden.event
    secrets = ["Host of", "Tuskers", "A private word", event.join_token, event.organiser_token]
    secrets += [*event.entrants.values_list("token", flat=True), *Match.objects.values_list("battle_slug", flat=True)]

    pages = public_pages(hidden, stranger)

    assert [secret for secret in secrets if secret in pages] == []


def test_a_player_sees_no_hidden_army_but_their_own(hidden):
    bo = hidden["Bo"]

    pages = public_pages(hidden, bo.client) + bo.page() + json.dumps(download(bo.client))

    assert [name for name in hidden.players if f"Host of {name}" in pages] == ["Bo"]


@pytest.mark.parametrize("route", ["roster", "print-army"])
def test_a_hidden_roster_opens_only_for_its_player_and_the_organiser(hidden, stranger, route):
    readers = [hidden["Ann"].client, hidden.organiser, hidden["Bo"].client, stranger]

    statuses = [reader.get(hidden.public(route, hidden["Ann"].slug)).status_code for reader in readers]

    assert statuses == [200, 200, 404, 404]


def test_revealing_shows_the_armies(hidden, stranger):
    hidden.post("reveal")

    assert "Host of Ann" in stranger.get(hidden.public("armies")).text
    assert "Tuskers" in stranger.get(hidden.public("roster", hidden["Ann"].slug)).text


def test_a_device_holds_no_hidden_army(hidden):
    listed = hidden["Ann"].client.get(reverse("device:list")).json()["entries"]

    assert [entry["address"] for entry in listed if entry["address"].startswith(("/t/", "/entrants/"))] == [
        hidden["Ann"].url("own-page")
    ]


@pytest.mark.parametrize("route", ["score", "play", "begun"])
def test_a_player_cannot_touch_a_game_that_is_not_theirs(hidden, route):
    hidden.post("reveal")
    other = next(match for match in hidden.games if match != hidden["Ann"].match)

    hidden["Ann"].client.post(hidden["Ann"].url(route, other.slug), {"first": 1, "second": 2})

    other.refresh_from_db()
    assert (other.first_report, other.second_report) == (None, None)
    assert not Battle.objects.exists()


def test_a_player_cannot_use_anothers_page_or_the_desk(hidden):
    ann = hidden["Ann"].client

    assert ann.post(hidden["Bo"].url("own-details"), {"name": "Fool"}).status_code == 404
    assert ann.post(hidden.url("result", hidden["Ann"].match.slug), {"first": 1, "second": 2}).status_code == 404


def test_an_organiser_cannot_reach_another_events_players_or_games(hidden):
    other = Club()

    assert other.post("drop", hidden["Ann"].slug).status_code == 404
    other.post("result", hidden.games[0].slug, first=1, second=2)
    assert hidden.games[0].scores is None


def test_names_stay_text_in_pages(stranger):
    club = Club("Bo", name=AWKWARD, notes=AWKWARD)
    player = Player(club, AWKWARD)
    player.hand_in(name=AWKWARD)
    club.start_round(reveal="on")
    club["Bo"].report(1, 2)
    own_pages = [player.page(), club["Bo"].page(), player.client.post(player.url("start-army"), follow=True).text]
    desks = [club.url("desk"), club.url("players"), club.url("result", player.match.slug), club.url("print-armies")]
    own_pages += [club.organiser.get(address).text for address in desks]
    club.overrule(player.match, 1, 2, reason=AWKWARD)
    own_pages += [stranger.get(club.public(route)).text for route in PUBLIC if "csv" not in route]

    assert all("50% &lt;b&gt;" in page for page in own_pages)
    assert [line for page in own_pages for line in page.splitlines() if "50% <b>" in line or "&amp;lt;" in line] == []


@pytest.mark.parametrize("route", ["standings-csv", "games-csv"])
def test_names_stay_text_in_spreadsheets(stranger, route):
    club = Club("=1+1 @Bo")
    club.play_round()

    cells = [cell for row in csv.reader(io.StringIO(stranger.get(club.public(route)).text)) for cell in row]

    assert {"'=1+1", "'@Bo"} <= set(cells)


def test_a_negative_difference_is_a_number_in_the_spreadsheet(playing, stranger):
    playing.overrule(playing.games[0], 100.5, 0)

    rows = list(csv.DictReader(io.StringIO(stranger.get(playing.public("standings-csv")).text)))

    assert [row["Difference"] for row in rows] == ["100.5", "-100.5"]


# Accounts


def test_signing_up_keeps_an_organisers_and_a_players_event(club):
    sign_up(club.organiser, "one")
    sign_up(club["Ann"].client, "two")

    assert club.organiser.get(club.url("desk")).status_code == 200
    assert "Winter Open" in club["Ann"].page()


def test_download_everything_has_the_event_file(hidden):
    files = download(hidden.organiser)

    assert len(json.loads(files["events/2030-01-05 Winter Open/Winter Open.json"])["players"]) == 4


def test_download_everything_has_a_players_standings_and_army(hidden):
    names = {name.split("/")[-1] for name in download(hidden["Ann"].client) if name.startswith("events/")}

    assert names == {"standings.csv", "games.csv", "Host of Ann.json"}


def test_a_deleted_account_leaves_the_standings_whole_under_a_neutral_name(hidden, stranger):
    hidden.post("reveal")
    for match in hidden.games:
        hidden.overrule(match, 1_000 + match.table, 600)
    hidden.play_round()
    before = [line[1:] for line in overview_of(hidden.event).standings]

    delete_account(sign_up(hidden["Ann"].client, "one"), with_frozen=False)

    assert [line[1:] for line in overview_of(hidden.event).standings] == before
    assert "Former player 1" in hidden.points
    assert "Ann" not in public_pages(hidden, stranger) + hidden.organiser.get(hidden.url("file")).text


def test_a_deleted_account_does_not_take_a_friend_who_shared_its_phone(club):
    Player(club, "Ed", club["Ann"].client)
    club.start_round()

    delete_account(sign_up(club["Ann"].client, "one"), with_frozen=False)

    assert list(club.event.entrants.filter(dropped=True).values_list("name", flat=True)) == ["Former player 1"]


def test_a_deleted_organiser_does_not_take_a_player_whose_link_they_opened(club):
    club.post("players", names="Ed")
    club.organiser.post(reverse("events:private-link", args=[club.event.entrants.get(name="Ed").token]))
    club.start_round()

    delete_account(sign_up(club.organiser, "one"), with_frozen=False)

    assert "Ed" in club.points


def test_the_standings_outlive_the_organisers_account(club, stranger):
    club.play_round()

    delete_account(sign_up(club.organiser, "one"), with_frozen=False)

    assert "Ann" in stranger.get(club.public("standings")).text


def test_an_event_that_never_began_goes_with_its_organisers_account(club):
    delete_account(sign_up(club.organiser, "one"), with_frozen=False)

    assert not Event.objects.exists()


# Keeping up to date


def test_a_poll_with_no_news_costs_one_query(hidden, django_assert_num_queries):
    asked = {"revision": hidden.event.revision}

    with django_assert_num_queries(1):
        response = hidden["Ann"].client.get(hidden["Ann"].url("own-page"), asked, headers=POLL)

    assert response.status_code == 204


def test_a_poll_after_a_result_gets_the_new_standings(hidden, stranger):
    asked = {"revision": hidden.event.revision}
    hidden.overrule(hidden.games[0], 1_234, 0)

    assert "+1,234" in stranger.get(hidden.public("standings"), asked, headers=POLL).text


def queries_of_each_page(names):
    club = Club(names)
    for player in club.players.values():
        player.hand_in()
    club.play_round(reveal="on")
    club.start_round()
    pages = [(club.organiser, club.url(route)) for route in ("desk", "players", "file", "print-armies")]
    pages += [(club["A"].client, address) for address in (club["A"].url("own-page"), *map(club.public, PUBLIC))]
    counts = []
    for client, address in pages:
        with CaptureQueriesContext(connection) as captured:
            client.get(address)
        counts.append(len(captured))
    return counts


def test_queries_are_as_many_for_ten_players_as_for_four():
    assert queries_of_each_page("A B C D") == queries_of_each_page("A B C D E F G H I J")
