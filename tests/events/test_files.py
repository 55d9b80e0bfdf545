import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from armybuilder.events.handed_in import summary_of
from armybuilder.models import Entrant, Event, Pack
from tests.events.club import Club
from tests.helpers import (
    HOMEBREW,
    NEWT_RIDERS,
    RUNECALLER,
    cases,
)

pytestmark = pytest.mark.django_db


CASES = cases("events.json")
TWO = {"format": 1, "type": "event", "players": [{"id": "a", "name": "Dwarfs"}, {"id": "b", "name": "Orcs"}]}


def ask(client, document):
    return client.post("/api/event", document, content_type="application/json")


def upload(client, content, **fields):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return client.post(reverse("events:import"), {"file": SimpleUploadedFile("day.json", content), **fields})


@pytest.mark.parametrize("case", CASES)
def test_the_api_gives_an_examples_standings(client, case):
    assert ask(client, case["event"]).json()["standings"] == case["standings"]


def test_the_api_stores_nothing_and_asks_the_database_nothing(client, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert sorted(*ask(client, TWO).json()["next_round"]) == ["a", "b"]


def test_the_api_refuses_a_bad_file_at_its_place(client):
    response = ask(client, {**TWO, "rounds": [[{"players": ["a", "x"]}]]})

    assert response.status_code == 400
    assert response.json() == {"error": 'rounds[0][0].players[1]: no player has the id "x".'}


@pytest.mark.parametrize("case", CASES)
def test_an_example_imports_and_exports_with_its_standings(owner, case):
    exported = owner.get(upload(owner, case["event"]).url + "event.json").json()

    assert ask(owner, exported).json() == ask(owner, case["event"]).json()


@pytest.fixture
def exported():
    """Of a day with a pack, armies, a bye, a drop, a correction and a dispute."""
    pack = Pack.objects.create(
        document={"name": "Few", "max_copies": 1, "banned": ["traits/flying"], "books": [{"key": "wild-herds"}]}
    )
    club = Club("Ann Bo Cy Di Zoë", pack=pack.token, deadline="2030-01-04T18:00", notes="Hall 2", draw="0,5")
    club["Ann"].hand_in(NEWT_RIDERS, RUNECALLER, homebrew=HOMEBREW)
    club["Bo"].hand_in()
    club.review("Bo", "sent-back", "Too many")
    club.play_round()
    club.overrule(club.games[0], 5, 5, reason="Recounted")
    club.post("drop", club["Di"].slug)
    club.start_round()
    club["Ann"].report(1, 2)
    club["Ann"].opponent.report(1, 2)
    return club.organiser.get(club.url("file")).content


def test_an_event_comes_back_whole(exported, stranger):
    again = stranger.get(upload(stranger, exported).url + "event.json")

    assert again.json() == json.loads(exported)


def test_an_imported_army_has_the_roster_that_it_had(exported, stranger):
    upload(stranger, exported)

    original, imported = (summary_of(entrant) for entrant in Entrant.objects.filter(name="Ann"))
    assert (imported.points_text, imported.problems) == (original.points_text, original.problems)


def test_the_file_holds_no_link(exported):
    event = Event.objects.get()
    tokens = [
        event.share_token,
        event.join_token,
        event.organiser_token,
        *Entrant.objects.values_list("token", flat=True),
    ]

    assert [token for token in tokens if token.encode() in exported] == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_that_notepad_has_saved_reads_as_a_clean_one(owner, encoding):
    text = json.dumps({**TWO, "name": "Zoë’s día"}, indent=2, ensure_ascii=False).replace("\n", "\r\n")

    upload(owner, text.encode(encoding))

    assert Event.objects.get().name == "Zoë’s día"


@pytest.mark.parametrize(("encoding", "is_doubted"), [("utf-8", False), ("cp1252", True), ("mac_roman", True)])
def test_an_import_says_when_its_accents_may_be_wrong(owner, encoding, is_doubted):
    text = json.dumps({**TWO, "name": "Frühling"}, ensure_ascii=False)

    page = owner.get(upload(owner, text.encode(encoding)).url)

    assert ("Check any accented letters" in page.text) == is_doubted


def test_two_taps_import_one_event(owner):
    upload(owner, TWO, command_id="a")
    upload(owner, TWO, command_id="a")

    assert Entrant.objects.count() == 2


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"game": "chess"}, "game: must be"),
        ({"time_zone": "Mars/Olympus"}, "time_zone: must be a time zone"),
        ({"deadline": "0001-01-01T00:00:00+05:00"}, "deadline: must be in a year from 2000"),
        ({"rule_pack": {"banned": ["Flyng"]}}, "rule_pack.banned[0]"),
        ({"rule_pack": {"max_copies": 0}}, "rule_pack.max_copies: must be at least 1"),
        ({"players": [{"id": "a", "army": {"units": [{"race": "Gnome"}]}}]}, "players[0].army: units[0].race"),
        ({"players": [{"id": "a", "army": {"game": "mathain"}}]}, "players[0].army: Unnamed"),
        ({"players": [{"id": "a", "army": {"units": [{"race": "Elf", "notes": "x" * 5_000}] * 90}}]}, "400 KB"),
    ],
)
def test_a_bad_file_is_refused_beside_its_field_and_stores_nothing(owner, fields, fault):
    response = upload(owner, {**TWO, **fields})

    assert fault in response.context["form"].errors["file"][0]
    assert not Event.objects.exists()


def test_the_army_importer_says_where_an_event_goes(owner):
    assert "Import it under Club" in owner.post(reverse("exchange:import"), {"text": json.dumps(TWO)}).text


def test_a_pack_in_the_file_bans_by_name_as_an_armys_does(owner):
    players = [{"id": "a", "army": {"units": [{"race": "Dwarf"}]}}]

    upload(owner, {**TWO, "players": players, "rule_pack": {"banned": ["dwarf"]}})

    assert not summary_of(Entrant.objects.get()).legal
