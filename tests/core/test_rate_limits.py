from types import SimpleNamespace

import pytest
from django.test import Client

from armybuilder.core import rate_limits
from tests.helpers import players_armies
from tests.route_site import Site
from tests.route_table import ROUTES

pytestmark = pytest.mark.django_db

CREATING_ROUTES = {
    "accounts:reset-password",
    "accounts:sign-up",
    "armies:copy-sample",
    "armies:duplicate",
    "armies:new",
    "armies:new-with-unit",
    "battles:begun",
    "battles:join",
    "battles:new",
    "books:build",
    "books:editions",
    "books:follow",
    "books:save-unit",
    "events:begun",
    "events:edit-army",
    "events:hand-in",
    "events:hand-in-for",
    "events:import",
    "events:join",
    "events:new",
    "events:organisers-link",
    "events:play",
    "events:players",
    "events:private-link",
    "events:start-army",
    "exchange:import",
    "figures:army",
    "figures:book",
    "figures:index",
    "packs:new",
    "packs:start-army",
    "sharing:copy-shared",
    "sharing:edit-link",
    "sharing:freeze",
    "sharing:recovery-link",
}
COSTLY_ROUTES = {
    "accounts:download-everything",
    "accounts:sign-in",
    "accounts:sign-up",
    "books:finish",
    "events:api",
    "events:draw",
    "events:fair-prices",
    "events:file",
    "events:import",
    "events:print-armies",
    "events:settings",
    "events:take-pack",
    "exchange:api-price",
    "exchange:import",
    "figures:largest",
    "odds:api",
    "odds:armies",
    "odds:frozen-value",
    "odds:magic",
    "odds:melee",
    "odds:own-value",
    "odds:shared-value",
    "odds:shooting",
    "odds:worth",
    "packs:edit",
}
COSTLY_ONLY_TO_POST = {"events:import", "events:settings", "exchange:import", "packs:edit"}


@pytest.fixture
def clock(monkeypatch):
    """`seconds` is the time of day, and `seconds_a_request` is the processor time that each request is charged."""
    clock = SimpleNamespace(seconds=0, seconds_a_request=0, worked=0)

    def thread_time():
        clock.worked += clock.seconds_a_request
        return clock.worked

    monkeypatch.setattr(rate_limits, "time", SimpleNamespace(time=lambda: clock.seconds, thread_time=thread_time))
    return clock


def is_refused_when_spent(route, allowance, monkeypatch, settings):
    settings.MAIL_IS_SET_UP = True
    send = route.prepare(Site())
    monkeypatch.setattr(rate_limits.Allowance, "is_spent", lambda self, request: self is allowance)
    return send().status_code == 429


@pytest.mark.slow
@pytest.mark.parametrize("route", ROUTES, ids=str)
def test_only_a_post_that_creates_something_is_limited_as_such(route, monkeypatch, settings):
    refused = is_refused_when_spent(route, rate_limits.CREATING.requests, monkeypatch, settings)

    assert refused == (route.name in CREATING_ROUTES and route.method == "POST")


@pytest.mark.slow
@pytest.mark.parametrize("route", ROUTES, ids=str)
def test_only_a_costly_route_is_limited_as_such(route, monkeypatch, settings):
    refused = is_refused_when_spent(route, rate_limits.COSTLY.requests, monkeypatch, settings)

    is_the_empty_form = route.name in COSTLY_ONLY_TO_POST and route.method == "GET"
    assert refused == (route.name in COSTLY_ROUTES and not is_the_empty_form)


def test_one_visitor_is_slowed_for_a_while_and_their_club_is_not(owner, stranger, clock):
    assert {owner.post("/armies/new/").status_code for _ in range(200)} == {302}

    refused = owner.post("/armies/new/")

    assert refused.status_code == 429
    assert refused["Retry-After"] == "600"
    assert "Try again in 600 seconds" in refused.text
    assert players_armies().count() == 200
    assert "25 to 48 of 200" in owner.get("/?page=2").text
    assert stranger.post("/armies/new/").status_code == 302
    clock.seconds = 600
    assert owner.post("/armies/new/").status_code == 302


def test_a_club_of_fifty_at_one_address_trips_nothing(clock):
    clock.seconds_a_request = 0.1
    statuses = set()

    for _ in range(50):
        player = Client()
        army = player.post("/samples/dwarf-holds/").url
        statuses |= {player.get(page).status_code for page in (f"{army}finish/", "/import/", "/odds/magic/")}

    assert statuses == {200}


def ask_a_price(address):
    return Client().post("/api/price", "{}", content_type="application/json", REMOTE_ADDR=address)


@pytest.fixture
def one_network_has_had_its_time(clock):
    clock.seconds_a_request = 9
    assert {ask_a_price(f"2001:db8::{host}").status_code for host in range(5)} == {200}


def test_costly_work_is_limited_by_the_time_that_it_takes(one_network_has_had_its_time):
    refused = ask_a_price("2001:db8::99")

    assert refused.status_code == 429
    assert "too many costly requests" in refused.json()["error"]


def test_another_network_has_time_of_its_own(one_network_has_had_its_time):
    assert ask_a_price("2001:db8:1::1").status_code == 200
