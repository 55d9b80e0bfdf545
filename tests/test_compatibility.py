"""What users stored with format 1 opens whole. The fixtures are never made again: later releases add their own."""

import json

import pytest
from django.core.management import call_command

from armybuilder.armies.loading import load
from armybuilder.builder.services.undo import next_steps
from armybuilder.games.army_file import read_army_file, write_army_file
from armybuilder.games.registry import GAMES
from armybuilder.models import Army, Battle, FrozenRoster
from rules.admin.exchange.importing import import_entries
from rules.catalogue import current_revision
from tests.helpers import FIXTURES, url

FILES = {path.stem: path for path in FIXTURES.glob("*.json")}
TOTALS = {
    "list": 1077,
    "legions-of-battle": 5014,
    "mathain": 500,
    "world-of-legend": 1072,
    "warband": 0,
    "battlelust": 0,
}
RESULTS = [("Smashing Victory", 1200.0, 0.0), ("Smashing Victory", 2035.5, 0.0)]


def holds(now, then):
    """A later release may add keys, and may change nothing."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    return len(now) == len(then) and all(map(holds, now, then)) if isinstance(then, list) else now == then


def test_there_is_a_file_for_every_game():
    assert {key.rpartition("/")[2] for key in GAMES} == {path.stem for path in FIXTURES.parent.glob("*/*.json")}


@pytest.mark.parametrize("name", TOTALS)
def test_an_army_file_opens_whole(db, name):
    data = FILES[name].read_bytes()
    if "custom" in json.loads(data):
        import_entries(data, set(), commit=True)
    design = read_army_file(data, current_revision())
    catalogue = GAMES[design.game].catalogue(current_revision())
    assert holds(json.loads(write_army_file(design, catalogue)), json.loads(data))
    assert GAMES[design.game].price(design, catalogue).total == TOTALS[name]


def test_the_database_opens_whole(transactional_db, client):
    call_command("restore", FIXTURES / "site.muster")
    client.cookies["muster_guest"] = "f" * 48
    assert "Bin (1)" in client.get("/").text
    client.post("/account/sign-in/", {"username": "player", "password": "format one password"})
    armies = Army.objects.filter(owner__user__username="player", binned=None)
    assert len(armies) == len(TOTALS)
    for army in armies:
        name = army.game.rpartition("/")[2]
        exported = json.loads(client.get(url("exchange:export", army), {"format": "json", "download": ""}).text)
        assert holds(exported, json.loads(FILES[name].read_bytes()))
        assert load(army).roster.total == TOTALS[name]
        pages = [
            url("builder:army", army),
            f"/r/{army.share_token}/print/",
            *(url("builder:unit", unit) for unit in army.units.all()),
        ]
        assert {client.get(page).status_code for page in pages} == {200}
        while step := next_steps(army)[0]:
            assert "Undid" in client.post(url("builder:undo", army), {"step": step.number}, follow=True).text

    totals = [client.get(f"/f/{frozen.token}/").context["roster"].total for frozen in FrozenRoster.objects.all()]
    assert sorted(totals) == sorted(TOTALS.values())
    results = [client.get(f"/b/{battle.share_token}/").context["view"] for battle in Battle.objects.order_by("pk")]
    assert [(view["result"], *(score.total for _, _, score in view["sides"])) for view in results] == RESULTS
