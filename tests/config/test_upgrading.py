"""A start on the database of Muster 1.0.0 migrates it where it is.

A restore migrates a scratch SQLite database, so only this runs the migrations over rows in PostgreSQL.
"""

import json
import subprocess
import sys

import pytest

from scripts.harness import ROOT, Player, clean_environment, serving
from tests.helpers import FIXTURES, TUSKERS
from tests.stored import holds, tables_in

pytestmark = pytest.mark.slow

BACKUP = FIXTURES / "site.muster"


@pytest.fixture
def old_site(site):
    environment = clean_environment({**site, "DJANGO_SETTINGS_MODULE": "config.settings"})
    subprocess.run([sys.executable, "-m", "tests.config.old_site", BACKUP], cwd=ROOT, env=environment, check=True)
    return site


def links_in(tables):
    in_use = [army for army in tables["armybuilder.army"] if not army["binned"]]
    return [
        *(f"/r/{army['share_token']}/" for army in in_use),
        *(f"/e/{army['edit_token']}/" for army in in_use),
        *(f"/f/{frozen['token']}/" for frozen in tables["armybuilder.frozenroster"]),
        *(f"/b/{battle['share_token']}/" for battle in tables["armybuilder.battle"]),
    ]


def test_a_database_of_the_first_release_is_upgraded_whole(old_site):
    """One test, since each start takes seconds."""
    stored = tables_in(BACKUP)
    players_armies = [army for army in stored["armybuilder.army"] if army["owner_id"] and not army["binned"]]
    assert len(players_armies) == 6

    with serving(old_site) as server:
        stranger = Player(server.port)
        assert [link for link in links_in(stored) if stranger.ask(link).status != 200] == []

        guest = Player(server.port)
        guest.cookies["muster_guest"] = "f" * 48
        assert "Bin (1)" in guest.ask("/").text

        player = Player(server.port)
        player.ask("/account/sign-in/", {"username": "player", "password": "format one password"})
        for army in players_armies:
            file = FIXTURES / f"{army['game'].rpartition('/')[2]}.json"
            assert holds(json.loads(player.export(f"/armies/{army['slug']}/")), json.loads(file.read_bytes())), file

        for battle in stored["armybuilder.battle"]:
            news = json.loads(player.ask(f"/battles/{battle['slug']}/news/").text)
            assert holds(news["taps"], battle["taps"])

        assert player.ask(player.import_army({"units": [TUSKERS]})).status == 200
