"""Other people's machines: a full disk, few open files, several networks and a dual-stack proxy."""

import sqlite3
import subprocess
from types import SimpleNamespace

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from config.hosting import network, server
from rules.seed import seed
from tests.commands import type_in
from tests.helpers import url


@pytest.fixture
def full_disk(army):
    """Every write fails with the error that SQLite really gives."""
    scratch = sqlite3.connect(":memory:")
    scratch.execute("PRAGMA max_page_count = 1")

    def refuse_writes(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            try:
                scratch.execute("CREATE TABLE more (room)")
            except sqlite3.Error as error:
                raise OperationalError(*error.args) from error
        return execute(sql, *rest)

    type(army).objects.update(summary={})
    with connection.execute_wrapper(refuse_writes):
        yield
    scratch.close()


def test_a_save_on_a_full_disk_says_so(owner, unit, full_disk):
    response = type_in(owner, unit, copies=3)

    assert response.status_code == 507
    assert "Its disk is full" in response.text


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL's writers wait in order")
def test_a_save_that_never_gets_its_turn_is_told_to_try_again(transactional_db, owner, unit, monkeypatch):
    def wait_in_vain(execute, sql, *rest):
        if sql.startswith("BEGIN"):
            error = sqlite3.OperationalError("database is locked")
            error.sqlite_errorcode = sqlite3.SQLITE_BUSY
            raise OperationalError(*error.args) from error
        return execute(sql, *rest)

    closings = []
    monkeypatch.setattr(connection, "close", lambda: closings.append(True))
    with connection.execute_wrapper(wait_in_vain):
        response = type_in(owner, unit, copies=3)

    assert response.status_code == 503
    assert closings


def test_pages_are_still_read_on_a_full_disk(owner, army, full_disk):
    pages = ["/", url("builder:army", army), url("sharing:share", army), url("sharing:print", army)]

    assert {owner.get(page).status_code for page in pages} == {200}


def test_healthz_tells_of_a_full_disk(owner, unit, full_disk):
    type_in(owner, unit, copies=3)

    assert owner.get("/healthz").status_code == 503


def test_a_start_with_nothing_to_upgrade_writes_nothing(db):
    with CaptureQueriesContext(connection) as queries:
        seed()

    assert [query for query in queries if query["sql"].startswith(("INSERT", "UPDATE", "DELETE"))] == []


def test_a_data_folder_that_cannot_be_made_is_named(muster, tmp_path):
    (tmp_path / "file").touch()

    done = muster({"MUSTER_DATA_DIR": tmp_path / "file/site"}, "--no-browser", "--port=0")

    assert str(tmp_path / "file/site") in done.stderr
    assert "Traceback" not in done.stderr


def test_connections_fit_within_256_open_files():
    for_threads = server.THREADS * server.FILES_A_THREAD

    assert server.connection_limit(256) * server.FILES_A_CONNECTION + for_threads < 256


ROUTE_TABLES = {
    "linux": ("wifi\t00000000\t0100000A\t0003\t0\t0\t600\t00000000\t0\t0\t0\n", "wifi"),
    "darwin": ("   route to: default\n  interface: en0\n", "en0"),
    "win32": ("  0.0.0.0  0.0.0.0  10.1.0.1  10.1.0.9  50\n  0.0.0.0  0.0.0.0  10.0.0.1  10.0.0.7  25\n", "10.0.0.7"),
}


@pytest.mark.parametrize("platform", ROUTE_TABLES)
def test_the_default_route_is_read_from_the_systems_table(monkeypatch, platform):
    table, adapter = ROUTE_TABLES[platform]
    monkeypatch.setattr(subprocess, "check_output", lambda *_arguments, **_options: table)

    assert network.default_route(platform) == adapter


def test_the_default_routes_address_comes_before_a_virtual_adapters(monkeypatch):
    addresses = {"virtual": "192.168.56.1", "wifi": "10.0.0.7"}
    adapters = [SimpleNamespace(name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in addresses.items()]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(network, "default_route", lambda: "wifi")

    assert network.network_addresses() == ["10.0.0.7", "192.168.56.1"]


def test_a_dual_stack_proxys_ipv4_visitor_keeps_their_address():
    application = server.behind_proxy(lambda environ, _start: [environ["REMOTE_ADDR"]], "127.0.0.1")
    environ = {"REMOTE_ADDR": "127.0.0.1", "HTTP_X_FORWARDED_FOR": "::ffff:192.0.2.4", "wsgi.url_scheme": "http"}

    assert application(environ, None) == ["192.0.2.4"]
