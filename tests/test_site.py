"""What holds for every route, page and module."""

import re
from functools import partial
from itertools import count

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from armybuilder.armies.services import put_in_bin
from armybuilder.models import Army, Owner, Unit
from config.middleware import POLICY
from tests.helpers import RUNECALLER, TUSKERS, WARRIORS, give_army, save, url
from tests.routes import address, routes

# Every other route must turn a stranger away.
PUBLIC = {
    "armies:home",
    "healthz",
    "armies:new",
    "sharing:roster",
    "sharing:copy-shared",
    "reference:rulebook",
    "exchange:api-price",
    "exchange:import",
    "armies:bin",
}
PUBLIC |= {
    "sharing:print-shared",
    "exchange:export-shared",
    "sharing:frozen",
    "sharing:print-frozen",
    "sharing:edit-link",
    "accounts:download-everything",
}
PUBLIC |= {"books:index", "armies:copy-sample", "books:build", "battles:result"}
PUBLIC |= {
    "odds:api",
    "odds:melee",
    "odds:shooting",
    "odds:magic",
    "odds:armies",
    "reference:other-games",
    "reference:other-game",
}
PUBLIC |= {
    "accounts:sign-up",
    "accounts:sign-in",
    "accounts:sign-out",
    "accounts:reset-password",
    "accounts:set-password",
}
PUBLIC |= {
    "accounts:account",
    "accounts:change-password",
    "accounts:change-email",
    "accounts:delete",
}  # these act on the visitor's own account
EDIT = {"tab": "t", "turn": 1, "version": 1, "fields": "name", "name": "Taken", "direction": "up"}
ROUTES = list(routes())


def stored():
    return {model: list(model._base_manager.values()) for model in apps.get_app_config("armybuilder").get_models()}


@pytest.mark.parametrize(("route", "names"), ROUTES)
def test_a_stranger_can_see_and_change_nothing_of_yours(stranger, army, route, names):
    theirs = give_army(stranger, WARRIORS)
    targets = [address(route, names, army)]
    if route in ("armies:restore", "armies:delete-for-good"):
        put_in_bin(army)
    before = stored()
    if "unit_id" in names:
        targets.append(targets[0].replace(army.slug, theirs.slug))
    for target in targets:
        statuses = {stranger.get(target).status_code, stranger.post(target, EDIT).status_code}
        assert route in PUBLIC or (404 in statuses and statuses <= {404, 405})
    after = stored()
    assert all(row in after[model] for model, rows in before.items() for row in rows)


@pytest.mark.parametrize(("route", "names"), ROUTES)
def test_every_page_has_one_heading_the_credit_and_the_policy_and_writes_nothing(owner, army, route, names):
    target = address(route, names, army)
    before = stored()
    response = owner.get(target)
    assert ("noindex" in response.get("X-Robots-Tag", "")) == (
        route not in ("armies:home", "reference:rulebook", "reference:other-games", "reference:other-game")
    )
    assert response["Referrer-Policy"] == "strict-origin"
    assert response.status_code < 500
    assert response["Content-Security-Policy"] == POLICY
    assert stored() == before
    if b"<html" in response.content:
        assert response.text.count("<h1") == 1
        assert "Mark Sims" in response.text
        assert "unofficial" in response.text
        assert not re.search(r"<style|<script(?![^>]* src=)| style=| on\w+=", response.text)


def queries(request):
    request()  # the first may load the catalogue
    with CaptureQueriesContext(connection) as captured:
        request()
    return len(captured)


def test_query_counts_are_the_same_for_5_units_and_50(db):
    def counts(size):
        client = Client()
        army, *_ = (give_army(client, *([WARRIORS, TUSKERS, RUNECALLER] * size)[:size]) for _ in range(size // 5))
        targets = {route: address(route, names, army) for route, names in ROUTES}
        found = {route: queries(lambda target=target: client.get(target)) for route, target in targets.items()}
        unit = army.units.first()
        found["save"] = queries(lambda: save(client, unit, copies=unit.document["copies"] + 1))
        found["move"] = queries(lambda: client.post(url("builder:move-unit", unit), {"direction": "up"}))
        return found

    assert counts(5) == counts(50)


def database_steps(request):
    steps = count()
    request()
    connection.connection.set_progress_handler(lambda: next(steps) < 0, 1)
    request()
    connection.connection.set_progress_handler(None, 1)
    return next(steps)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite can count its own steps.")
def test_no_page_reads_through_other_players_armies(owner, army, admin_client):
    requests = {route: partial(owner.get, address(route, names, army)) for route, names in ROUTES}
    requests["shared odds"] = partial(owner.get, reverse("odds:melee"), {"link": army.share_token})
    requests["starter lists"] = partial(admin_client.get, reverse("admin:armybuilder_starterlist_changelist"))
    before = {name: database_steps(request) for name, request in requests.items()}
    others = Owner.objects.bulk_create(Owner() for _ in range(500))
    made = Army.objects.bulk_create(Army(owner=other, game=army.game, document=army.document) for other in others)
    Army.holders.through.objects.bulk_create(Army.holders.through(army=a, owner=a.owner) for a in made)
    Unit.objects.bulk_create(Unit(army=theirs, position=0, document={}) for theirs in made)
    assert [name for name, request in requests.items() if database_steps(request) - before[name] >= len(made)] == []


def test_an_unknown_host_is_told_what_to_set(client):
    response = client.get("/", headers={"Host": "elsewhere.example"})
    assert response.status_code == 400
    assert "MUSTER_PUBLIC_URL" in response.text


def test_no_migration_is_pending(db, capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes" in capsys.readouterr().out
