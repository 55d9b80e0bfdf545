import gzip
import json
import logging
import re
import secrets
import sqlite3
from contextlib import closing

import pytest
from django.urls import reverse

from armybuilder.accounts.first_admin import setup_path
from rules.engine.legions.catalogue import book
from scripts.harness import Player, Tab, serving
from tests.helpers import FIXTURES, RUNECALLER, TUSKERS

BEHIND_A_PROXY = {"MUSTER_PUBLIC_URL": "https://muster.example.org", "MUSTER_TRUSTED_PROXY": "127.0.0.1"}


def test_an_admins_edit_through_one_process_shows_through_another(site, muster):
    with serving(site) as first, serving(site) as second:
        muster(
            {**site, "DJANGO_SUPERUSER_PASSWORD": "pw"},
            "createsuperuser",
            "--noinput",
            "--username=a",
            "--email=a@example.org",
        )
        admin, player = Player(first.port), Player(second.port)
        army = player.import_army({"units": [{"race": "Human"}]})
        assert 'id="total">564<' in player.ask(army).text
        admin.ask("/admin/login/", {"username": "a", "password": "pw"})
        change = re.search(r'href="([^"]+)">Human<', admin.ask("/admin/rules/race/").text)[1]
        assert admin.ask(change, {**book().races["human"].line, "name": "Human", "might": 5}).status == 302
        assert 'id="total">600<' in player.ask(army).text


def test_a_backup_of_a_live_sqlite_site_restores_onto_a_live_site_of_either_kind(site, muster, tmp_path):
    old, file = {"MUSTER_DATA_DIR": tmp_path / "old"}, tmp_path / "club.muster"
    with serving(old) as source, serving(site) as target:
        player = Player(source.port)
        army = player.import_army({"units": [TUSKERS, RUNECALLER]})
        Tab(player, player.units_of(army)[0]).save(name="Björn's")
        player.ask(f"{army}freeze/", {})
        battle, exported = player.ask(f"{army}play/", {}).headers["Location"], player.export(army)
        assert muster(old, "backup", file).returncode == 0

        player.connect(target.port)
        replaced = player.import_army({"name": "Replaced"})
        restored = muster(site, "restore", file)
        assert (restored.stderr, player.export(army), player.ask(replaced).status) == ("", exported, 404)
        assert muster(site, "backup", again := tmp_path / "again.muster").returncode == 0
        assert rows_of(again) == rows_of(file)
        assert player.ask(battle).status == 200
        player.ask(f"{army}undo/", {"step": 1})
        assert player.export(army)["units"][0]["name"] == "Dwarf Tuskers"
        assert player.ask(player.import_army({"units": [TUSKERS]})).status == 200  # new rows get new ids

        muster(site, "restore", restored.stdout.split(" is backed up in ")[1].strip())
        assert player.export(replaced)["name"] == "Replaced"


def rows_of(path):
    """Less the catalogue's revision, which every restore renews."""
    lines = list(map(json.loads, gzip.decompress(path.read_bytes()).splitlines()))
    del lines[lines.index({"table": "rules.revision", "columns": ["id", "token"]}) + 1]
    return lines


@pytest.mark.parametrize("damage", ["cut short", "not a backup", "later", "missing"])
def test_a_bad_backup_changes_nothing(muster, tmp_path, damage):
    whole, file = (FIXTURES / "site.muster").read_bytes(), tmp_path / "bad"
    later = gzip.compress(gzip.decompress(whole).replace(b"0001_initial", b"0999_later", 1))
    if content := {"cut short": whole[:-9], "not a backup": b"{}", "later": later}.get(damage):
        file.write_bytes(content)
    result = muster({"MUSTER_DATA_DIR": tmp_path}, "restore", file)
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert not (tmp_path / "backups").exists()


def test_a_backup_replaces_only_another_backup(muster, tmp_path):
    site, notes, file = {"MUSTER_DATA_DIR": tmp_path}, tmp_path / "notes.gz", tmp_path / "club.muster"
    muster(site, "migrate", "rules")
    notes.write_bytes(gzip.compress(b"Bring dice"))
    for other in (notes, tmp_path / "muster.sqlite3"):
        before = other.read_bytes()
        assert "is not a Muster backup" in muster(site, "backup", other).stderr
        assert other.read_bytes() == before
    file.touch()
    for _ in range(2):
        assert muster(site, "backup", file).stdout.startswith(f"Backed up {tmp_path / 'muster.sqlite3'} to")


@pytest.mark.parametrize("kept", [0, 4096])
def test_a_damaged_database_is_told_from_a_damaged_backup(muster, tmp_path, kept):
    site, database = {"MUSTER_DATA_DIR": tmp_path}, tmp_path / "muster.sqlite3"
    muster(site, "migrate", "rules")
    database.write_bytes(database.read_bytes()[:kept].ljust(database.stat().st_size, b"x"))
    assert "own database" in muster(site, "restore", FIXTURES / "site.muster").stderr
    database.rename(tmp_path / "damaged")
    assert muster(site, "restore", FIXTURES / "site.muster").returncode == 0


def test_other_users_cannot_read_the_data_in_a_folder_that_they_can(muster, tmp_path):
    tmp_path.chmod(0o755)
    muster({"MUSTER_DATA_DIR": tmp_path}, "restore", FIXTURES / "site.muster")
    assert {path.stat().st_mode & 0o077 for path in tmp_path.rglob("*")} == {0}


def test_an_admin_cannot_be_made_before_the_site(muster, tmp_path):
    assert muster({"MUSTER_DATA_DIR": tmp_path}, "createsuperuser").stderr.startswith("There is no site here yet.")


def test_the_launcher_backs_sqlite_up_before_it_migrates(muster, tmp_path):
    site = {"MUSTER_DATA_DIR": tmp_path}
    muster(site, "migrate", "rules")
    for _ in range(2):
        with serving(site) as server:
            assert Player(server.port).ask("/r/dwarf-holds/").status == 200
    (copy,) = (tmp_path / "backups").iterdir()
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("SELECT DISTINCT app FROM django_migrations").fetchall() == [("rules",)]


def test_behind_a_proxy(muster, tmp_path):
    site = {"MUSTER_DATA_DIR": tmp_path, **BEHIND_A_PROXY}
    assert "no issues (0 silenced)" in muster(site, "check", "--deploy").stdout

    def visitor(address, scheme="https"):
        headers = {"X-Forwarded-For": f"10.9.9.9, {address}", "X-Forwarded-Proto": scheme}
        return Player(server.port, {**headers, "Host": "muster.example.org", "Origin": site["MUSTER_PUBLIC_URL"]})

    with serving(site) as server:
        assert visitor("192.0.2.1", "http").ask("/").headers["Location"] == "https://muster.example.org/"
        assert Player(server.port).ask("/healthz").status == 200
        player = visitor("192.0.2.1")
        page = player.ask(player.import_army({}) + "share/")
        assert "https://muster.example.org/r/" in page.text
        assert all("Secure" in cookie for cookie in page.headers.get_all("Set-Cookie") if "Max-Age=0" not in cookie)
        # One address uses up its limit, whatever cookies it sends, and the next address is not affected.
        for _ in range(6_001):  # twice the limit, in case the minute turns
            player.cookies["muster_guest"] = secrets.token_hex(24)
            status = player.ask("/api/price").status
            if status == 429:
                break
        assert (status, visitor("192.0.2.2").ask("/api/price").status) == (429, 405)


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ({"DATABASE_URL": "mongo://me:hunter2@host/db"}, "DATABASE_URL must"),
        ({"MUSTER_TRUSTED_PROXY": "::1"}, "https://"),
    ],
)
def test_a_bad_setting_is_named_without_its_secret(muster, tmp_path, setting, said):
    errors = muster({"MUSTER_DATA_DIR": tmp_path, **setting}, "check").stderr
    assert (said in errors, "hunter2" in errors, "Traceback" in errors) == (True, False, False)


def test_a_fault_gets_a_friendly_page_and_a_log_with_no_link(client, army, monkeypatch, caplog):
    def fail(*arguments, **options):
        raise RuntimeError(f"while reading {army.edit_token}")

    monkeypatch.setattr("armybuilder.sharing.views.links.load", fail)
    client.raise_request_exception = False
    response = client.get(reverse("sharing:edit-link", args=[army.edit_token]))
    assert (response.status_code, "What you had saved is safe" in response.text) == (500, True)
    logging.getLogger("django.request").error("%s and /account/reset/MQ/abc-123/", setup_path())
    formatter = next(h.formatter for h in logging.getLogger().handlers if type(h) is logging.StreamHandler)
    log = "\n".join(map(formatter.format, caplog.records))
    assert "Internal Server Error: /e/[hidden]/" in log
    assert "/setup/[hidden]/ and /account/reset/[hidden]" in log
    assert army.edit_token not in log
