import json
from types import SimpleNamespace

import pytest
from django.test import Client

from armybuilder.armies import editor as draft
from armybuilder.armies import services as armies
from armybuilder.core import rate_limits as limits
from tests.helpers import TUSKERS, give_army, players_armies, save, url


@pytest.fixture
def clock(monkeypatch):
    now = SimpleNamespace(seconds=0, step=0, worked=0)

    def thread_time():
        now.worked += now.step
        return now.worked

    monkeypatch.setattr(limits, "time", SimpleNamespace(time=lambda: now.seconds, thread_time=thread_time))
    return now


def test_one_visitor_is_slowed_and_their_club_is_not(owner, stranger, clock):
    assert {owner.post("/armies/new/").status_code for _ in range(200)} == {302}
    refused = owner.post("/armies/new/")
    assert (refused.status_code, refused["Retry-After"], players_armies().count()) == (429, "600", 200)
    assert "Try again in 600 seconds" in refused.text
    assert (stranger.post("/armies/new/").status_code, owner.get("/").status_code) == (302, 200)
    assert "25 to 48 of 200" in owner.get("/?page=2").text
    clock.seconds = 600
    assert owner.post("/armies/new/").status_code == 302


def test_a_club_of_fifty_at_one_address_trips_nothing(db, clock):
    clock.step = 0.1  # each request is charged a tenth of a second
    for player in [Client() for _ in range(50)]:
        army = player.post("/samples/dwarf-holds/").url
        assert {player.get(page).status_code for page in (f"{army}finish/", "/import/", "/odds/magic/")} == {200}


def test_costly_work_is_limited_by_the_time_that_it_takes(db, clock):
    clock.step = 9

    def ask(address):
        return Client().post("/api/price", "{}", content_type="application/json", REMOTE_ADDR=address)

    assert [ask(f"2001:db8::{n}").status_code for n in range(6)] == [200] * 5 + [429]
    assert "too many costly requests" in ask("2001:db8::1").json()["error"]
    assert ask("2001:db8:1::1").status_code == 200


def test_armies_per_owner(owner, army, monkeypatch):
    monkeypatch.setattr(armies, "MAX_ARMIES", 1)
    for address in ("/armies/new/", url("armies:duplicate", army), "/samples/mathain/", f"/r/{army.share_token}/copy/"):
        response = owner.post(address)
        assert (response.status_code, "Delete one for good" in response.text) == (409, True)
    assert players_armies().count() == 1


def test_the_size_of_an_army(owner, army, unit, monkeypatch):
    monkeypatch.setattr(draft, "MAX_BYTES", 5_000)
    assert save(owner, unit, notes="x" * 3_000).status_code == 200
    assert save(owner, army.units.first(), notes="x" * 3_000).status_code == 413
    assert "Shorten some notes" in owner.post(url("builder:duplicate-unit", unit), follow=True).text


def test_size_and_nesting(client, db):
    def price(body):
        response = client.post("/api/price", body, content_type="application/json")
        return response.status_code, response.json().get("error", "")[-23:]

    assert price('{"custom":' + "[" * 31 + "]" * 31 + "}") == (200, "")
    assert price('{"custom":' + "[" * 32 + "]" * 32 + "}") == (400, " 32 levels is the most.")
    assert price(" " * 5_000_000)[0] == client.post("/import/", {"text": "x" * 5_000_000}).status_code == 413


def test_a_huge_army_prints_each_unit_once_and_its_file_can_be_imported(owner):
    army = give_army(owner, *[{**TUSKERS, "copies": 99, "notes": "x" * 1_700}] * 500)
    assert owner.get(url("sharing:print", army), {"layout": "cards"}).text.count('class="cut-out') == 500
    text = owner.get(url("exchange:export", army), {"format": "json", "download": ""}).text
    assert len(owner.post("/api/price", text, content_type="application/json").json()["units"]) == len(
        json.loads(text)["units"]
    )
