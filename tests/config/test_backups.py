import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from scripts.harness import Player, Tab, serving
from tests.helpers import FIXTURES, RUNECALLER, TUSKERS

pytestmark = pytest.mark.slow


def test_a_backup_of_a_live_sqlite_site_restores_onto_a_live_site_of_either_kind(site, muster, tmp_path):
    old, file = {"MUSTER_DATA_DIR": tmp_path / "old"}, tmp_path / "club.muster"
    with serving(old) as source, serving(site) as target:
        player = Player(source.port)
        army = player.import_army({"units": [TUSKERS, RUNECALLER]})
        Tab(player, player.units_of(army)[0]).send(field="notes", text="Björn's")
        player.ask(f"{army}freeze/", {})
        battle, exported = player.ask(f"{army}play/", {}).headers["Location"], player.export(army)
        players, game = [{"id": "Holds"}, {"id": "Raiders"}], {"players": ["Holds", "Raiders"], "scores": [9.5, 1]}
        event_file = json.dumps({"players": players, "rounds": [[game]]})
        desk = player.upload("/events/import/", "day.json", event_file).headers["Location"]
        event_file = player.ask(f"{desk}event.json").text
        assert muster(old, "backup", file).returncode == 0

        player.connect(target.port)
        replaced = player.import_army({"name": "Replaced"})
        restored = muster(site, "restore", file)
        assert restored.stderr == ""
        assert player.export(army) == exported
        assert player.ask(replaced).status == 404
        again = tmp_path / "again.muster"
        assert muster(site, "backup", again).returncode == 0
        assert rows_of(again) == rows_of(file)
        assert player.ask(battle).status == 200
        assert player.ask(f"{desk}event.json").text == event_file
        player.ask(f"{army}undo/", {"step": 1})
        assert json.loads(player.export(army))["units"][0]["name"] == "Dwarf Tuskers"
        assert player.ask(player.import_army({"units": [TUSKERS]})).status == 200  # new rows get new ids

        muster(site, "restore", restored.stdout.split(" is backed up in ")[1].strip())
        assert json.loads(player.export(replaced))["name"] == "Replaced"


def rows_of(path):
    """Less the catalogue's revision, which every restore renews."""
    lines = list(map(json.loads, gzip.decompress(path.read_bytes()).splitlines()))
    del lines[lines.index({"table": "rules.revision", "columns": ["id", "token", "corrections_had"]}) + 1]
    return lines


@pytest.mark.parametrize("damage", ["cut short", "not a backup", "later", "missing"])
def test_a_bad_backup_changes_nothing(muster, tmp_path, damage):
    whole, file = (FIXTURES / "site.muster").read_bytes(), tmp_path / "bad"
    later = gzip.compress(gzip.decompress(whole).replace(b"0001_initial", b"0999_later", 1))
    if content := {"cut short": whole[:-9], "not a backup": b"{}", "later": later}.get(damage):
        file.write_bytes(content)
    result = muster({"MUSTER_DATA_DIR": tmp_path}, "restore", file)
    assert result.returncode == 1
    assert len(result.stderr.splitlines()) == 1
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


def test_the_launcher_backs_sqlite_up_before_it_migrates(muster, tmp_path):
    site = {"MUSTER_DATA_DIR": tmp_path}
    muster(site, "migrate", "rules")
    for _ in range(2):
        with serving(site) as server:
            assert Player(server.port).ask("/r/dwarf-holds/").status == 200
    (copy,) = (tmp_path / "backups").iterdir()
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("SELECT DISTINCT app FROM django_migrations").fetchall() == [("rules",)]
