"""What holds for every route, page and module."""

import ast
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

from armybuilder.models import Army, Owner, Unit
from armybuilder.writes.armies import put_in_bin
from config.middleware import POLICY
from tests.helpers import ROOT, RUNECALLER, TUSKERS, WARRIORS, give_army, save, url
from tests.routes import address, routes

# Every other route must turn a stranger away.
PUBLIC = {"home", "healthz", "new-army", "roster", "copy-shared", "reference", "api-price", "import", "bin"}
PUBLIC |= {"print-shared", "export-shared", "frozen", "print-frozen", "edit-link", "download-everything"}
PUBLIC |= {"lists", "copy-sample", "build-from-list", "battle-result"}
PUBLIC |= {"api-odds", "odds-melee", "odds-shooting", "odds-magic", "odds-armies", "other-games", "other-game"}
PUBLIC |= {"sign-up", "sign-in", "sign-out", "reset-password", "set-password"}
PUBLIC |= {"account", "change-password", "change-email", "delete-account"}  # these act on the visitor's own account
EDIT = {"tab": "t", "turn": 1, "version": 1, "fields": "name", "name": "Taken", "direction": "up"}
ROUTES = list(routes())


def stored():
    return {model: list(model._base_manager.values()) for model in apps.get_app_config("armybuilder").get_models()}


@pytest.mark.parametrize(("route", "names"), ROUTES)
def test_a_stranger_can_see_and_change_nothing_of_yours(stranger, army, route, names):
    theirs = give_army(stranger, WARRIORS)
    targets = [address(route, names, army)]
    if route in ("restore-army", "delete-for-good"):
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
        route not in ("home", "reference", "other-games", "other-game")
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
        found["move"] = queries(lambda: client.post(url("move-unit", unit), {"direction": "up"}))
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
    requests["shared odds"] = partial(owner.get, reverse("odds-melee"), {"link": army.share_token})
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


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


DJANGO_SIDE = r"django|config|armybuilder|rules\.(models|admin|catalogue|seed|usage)"


@pytest.mark.parametrize(
    ("files", "forbidden"),
    [
        ("armybuilder/**/*.py", "config"),
        ("rules/**/*.py", "config|armybuilder"),
        ("rules/legions/**/*.py", DJANGO_SIDE),
        *((f"rules/{name}.py", DJANGO_SIDE) for name in ("roster", "documents", "packing", "text", "files")),
        *((f"rules/{name}.py", DJANGO_SIDE) for name in ("mathain", "world_of_legend", "warband", "battlelust")),
    ],
)
def test_imports_run_one_way(files, forbidden):
    paths = list(ROOT.glob(files))
    assert paths
    assert [(path.name, name) for path in paths for name in imports_of(path) if re.match(forbidden, name)] == []
