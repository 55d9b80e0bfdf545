"""What holds for every route. tests/route_table.py has a working request for each."""

import re
from contextlib import contextmanager
from itertools import count
from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import resolve, reverse

from armybuilder.models import Army, Owner, Unit
from config.middleware import POLICY
from tests.route_rows import ACCOUNT, ANYONE, OWNER
from tests.route_site import Site
from tests.route_table import ROUTES
from tests.routes import routes

pytestmark = pytest.mark.django_db

NOT_PAGES = {
    "healthz",
    "accounts:download-everything",
    "odds:worth",  # a fragment
    "odds:unit-value",  # another
    "figures:largest",  # a fragment
    "battles:side",
    "battles:sample-side",
    "battles:news",
    "battles:words",
    "events:back",
    "events:battle-setup",
    "events:file",
    "events:standings-csv",
    "events:games-csv",
    "device:manifest",
    "device:worker",
    "device:list",
}
# An army, a seat or a place in an event, to whoever has the link.
HANDING_OVER = {"sharing:recovery-link", "battles:join", "events:join", "events:private-link"}
INDEXED = {
    "armies:home",
    "reference:rulebook",
    "reference:quick",
    "reference:first-game",
    "reference:other-games",
    "reference:other-game",
}
OTHER_ARMIES = 150
# A browser runs nothing of a script that holds JSON.
INLINE = re.compile(r"""<style|<script(?![^>]*\s(src=|type="application/json"))|\sstyle=|\son\w+=""")


def each_route(holds=lambda route: True):
    return pytest.mark.parametrize("route", [route for route in ROUTES if holds(route)], ids=str)


def methods_of(name):
    return {route.method for route in ROUTES if route.name == name}


@pytest.fixture(autouse=True)
def mail_is_set_up(settings):
    settings.MAIL_IS_SET_UP = True


def stored():
    """Every row that players have made, by model and key."""
    models = apps.get_app_config("armybuilder").get_models(include_auto_created=True)
    return {(model, row["id"]): row for model in models for row in model._base_manager.values()}


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def test_every_route_is_in_the_table():
    assert {name for name, _ in routes()} == {route.name for route in ROUTES}


@each_route()
def test_a_route_answers_as_its_row_says_and_with_the_protective_headers(route):
    send = route.prepare(Site())
    before = stored()

    response = send()

    assert resolve(urlsplit(send.address).path).view_name == route.name
    assert response.status_code == route.status
    assert (stored() != before) == route.writes
    assert response["Content-Security-Policy"] == POLICY
    assert response["Referrer-Policy"] == "strict-origin"
    assert ("noindex" in response.get("X-Robots-Tag", "")) == (route.name not in INDEXED)


@pytest.mark.slow
@each_route(lambda route: len(methods_of(route.name)) == 1)
def test_a_route_refuses_the_other_method(route):
    send = route.prepare(Site())

    response = send(method="POST" if route.method == "GET" else "GET")

    assert response.status_code == 405


@each_route(lambda route: route.who == OWNER)
def test_a_stranger_finds_nothing_of_yours(route):
    send = route.prepare(Site())

    assert send(Site().client).status_code == 404


@each_route(lambda route: "unit.pk" in route.address)
def test_a_stranger_cannot_reach_your_unit_through_their_own_army(route):
    yours, theirs = Site(), Site()
    theirs.invention = theirs.invention  # made now, with a unit of their own
    theirs.unit = yours.unit
    Unit.objects.filter(pk=yours.unit.pk).update(document={**yours.unit.document, "name": "Yours alone"})
    before = list(Unit.with_removed.values())

    response = route.prepare(theirs)(follow=True)

    assert "Yours alone" not in response.text
    assert list(Unit.with_removed.values()) == before


@each_route(lambda route: route.who == ACCOUNT)
def test_a_guest_is_asked_to_sign_in(route, stranger):
    send = route.prepare(Site())

    assert send(stranger).url.startswith(reverse("accounts:sign-in"))


@pytest.mark.slow
@each_route(lambda route: route.who == ANYONE and route.name != "accounts:set-password")
def test_a_public_route_serves_a_stranger(route, stranger):
    send = route.prepare(Site())

    assert send(stranger).status_code == route.status


@each_route(lambda route: route.method == "POST" and route.name not in HANDING_OVER)
def test_a_stranger_can_change_nothing_of_yours(route, stranger):
    send = route.prepare(Site())
    before = stored()

    send(stranger)

    after = stored()
    assert {key: after.get(key) for key in before} == before


@pytest.mark.slow
@each_route(lambda route: route.method == "GET" and route.name not in NOT_PAGES)
def test_every_page_has_one_heading_the_credit_and_nothing_inline(route):
    page = route.prepare(Site())().text

    assert page.count("<h1") == 1
    assert "Mark Sims" in page
    assert "unofficial" in page
    assert not INLINE.search(page)


def queries_of(route, site):
    send = route.prepare(site)
    with rolled_back():
        send()  # the first may load the catalogue
    with rolled_back(), CaptureQueriesContext(connection) as captured:
        response = send()
    assert response.status_code == route.status
    return len(captured)


@pytest.mark.slow
@each_route()
def test_queries_are_as_many_for_30_units_as_for_7(route):
    small = queries_of(route, Site(units=7, armies=1))
    # Django deletes 100 rows to a query, so deleting an account with more units than that would take one more.
    large = queries_of(route, Site(units=30, armies=2))

    assert small == large


def database_steps(send):
    steps = count()
    with rolled_back():
        connection.connection.set_progress_handler(lambda: next(steps) < 0, 1)
        send()
        connection.connection.set_progress_handler(None, 1)
    return next(steps)


def steps_added_by_other_players(send):
    database_steps(send)  # the first may load the catalogue
    before = database_steps(send)
    owners = Owner.objects.bulk_create(Owner() for _ in range(OTHER_ARMIES))
    armies = Army.objects.bulk_create(Army(owner=owner, game="legions-of-battle", document={}) for owner in owners)
    Army.holders.through.objects.bulk_create(Army.holders.through(army=army, owner=army.owner) for army in armies)
    Unit.objects.bulk_create(Unit(army=army, position=0, document={}) for army in armies)
    return database_steps(send) - before


sqlite_only = pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite can count its own steps.")


@pytest.mark.slow
@sqlite_only
@each_route()
def test_no_route_reads_through_other_players_armies(route):
    assert steps_added_by_other_players(route.prepare(Site())) < OTHER_ARMIES


@sqlite_only
def test_the_odds_of_a_pasted_link_read_through_no_other_armies(owner, army):
    def send():
        return owner.get(reverse("odds:melee"), {"link": army.share_token})

    assert steps_added_by_other_players(send) < OTHER_ARMIES


@sqlite_only
def test_the_admins_starter_lists_read_through_no_other_armies(admin_client):
    def send():
        return admin_client.get(reverse("admin:armybuilder_starterlist_changelist"))

    assert steps_added_by_other_players(send) < OTHER_ARMIES


def test_an_unknown_host_is_told_what_to_set(client):
    response = client.get("/", headers={"Host": "elsewhere.example"})

    assert response.status_code == 400
    assert "MUSTER_PUBLIC_URL" in response.text


def test_no_migration_is_pending(capsys):
    call_command("makemigrations", check=True, dry_run=True)

    assert "No changes" in capsys.readouterr().out
