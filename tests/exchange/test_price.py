"""POST /api/price and manage.py price."""

import json
import os
import subprocess
import sys

import pytest
from django.core.management import call_command
from django.test import Client

from armybuilder.models import Owner
from tests.helpers import ROOT, RUNECALLER, WARRIORS, players_armies

ARMY = {"name": "The Deep Hold", "units": [{**WARRIORS, "copies": 2}, RUNECALLER]}


def post(body):
    return Client(enforce_csrf_checks=True).post("/api/price", body, content_type="application/json")


@pytest.fixture
def army_file(tmp_path):
    (tmp_path / "army.json").write_text(json.dumps(ARMY))
    return tmp_path / "army.json"


def run_price(path, *options):
    environment = {
        **os.environ,
        "MUSTER_DATA_DIR": str(path.parent / "fresh"),
        "DJANGO_SETTINGS_MODULE": "config.settings",
    }
    command = [sys.executable, ROOT / "manage.py", "price", path, *options]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_the_answer(db):
    response = post(ARMY)
    answer = response.json()
    assert (answer["total"], answer["legal"], answer["problems"], answer["advice"]) == (2042, True, [], [])
    assert answer["categories"] == {"common": 1600, "uncommon": 0, "rare": 0, "heroes": 442}
    assert answer["units"][0] == {
        "name": "Dwarf Warriors", "category": "common", "points_per_stand": 200, "points": 800, "copies": 2,
        "problems": [], "advice": [],
        "stats": {"move": 4, "combat_skill": 5, "attacks": 3, "missile_skill": None, "missile_attacks": None,
                  "might": 5, "protection": 8, "wounds": 3, "leadership": 8},
    }  # fmt: skip
    assert not (response.cookies or players_armies().exists() or Owner.objects.exists())


def test_an_illegal_army_is_an_answer_and_a_units_problem_is_not_the_armys(db):
    answer = post({"points_limit": None, "units": [{"race": "Elf", "traits": ["Phalanx"]}]}).json()
    assert (answer["legal"], answer["problems"]) == (False, [])
    assert answer["units"][0]["problems"][0]["code"] == "phalanx-needs-spear"


@pytest.mark.parametrize(("body", "status"), [("{", 400), (" " * 1_100_000, 413), (" " * 3_000_000, 413)], ids=range(3))
def test_refusals(db, body, status):
    response = post(body)
    assert (response.status_code, list(response.json())) == (status, ["error"])


def test_the_command_gives_the_apis_answer(db, army_file, capsys):
    call_command("price", army_file, "--json")
    assert json.loads(capsys.readouterr().out) == post(ARMY).json()


def test_the_command_prints_a_roster_on_a_fresh_data_folder(army_file):
    result = run_price(army_file)
    assert (result.returncode, result.stderr) == (0, "")
    assert "Dwarf Warriors × 2: 800 points (4 × 200) each, 1,600 in all" in result.stdout
    assert "  Mv  Cs (A)  Ms (A)  Mt  Pr  Wd  TL\n  4   5 (3)   - (-)   5   8   3   8\n" in result.stdout


@pytest.mark.parametrize(
    ("text", "message"), [('{"units": [{"race": "Dwraf"}]}', "units[0].race"), (None, "Cannot read")]
)
def test_the_command_refuses_on_standard_error(tmp_path, text, message):
    if text:
        (tmp_path / "bad.json").write_text(text)
    result = run_price(tmp_path / "bad.json", "--json")
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)
    assert message in result.stderr
