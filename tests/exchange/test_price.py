"""POST /api/price and the price command."""

import io
import json
import os
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from armybuilder.models import Owner
from tests.helpers import ROOT, RUNECALLER, WARRIORS, players_armies
from tests.made_up_language import as_an_english_reader

ARMY = {"name": "The Deep Hold", "units": [{**WARRIORS, "copies": 2}, RUNECALLER]}
ILLEGAL_UNIT = {"points_limit": None, "units": [{"race": "Elf", "traits": ["Phalanx"]}]}
UNREADABLE = {"units": [{"race": "Dwraf"}]}
SHEET = ROOT / "tests/cases/army.csv"

pytestmark = pytest.mark.django_db


def post(body):
    return Client(enforce_csrf_checks=True).post("/api/price", body, content_type="application/json")


def price(*arguments):
    """What the command prints."""
    printed = io.StringIO()
    call_command("price", *arguments, stdout=printed)
    return printed.getvalue()


def price_on_a_fresh_machine(path):
    environment = {
        **os.environ,
        "MUSTER_DATA_DIR": str(path.parent / "fresh"),
        "DJANGO_SETTINGS_MODULE": "config.settings",
    }
    command = [sys.executable, ROOT / "manage.py", "price", path]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


@pytest.fixture
def saved(tmp_path):
    def save(army):
        path = tmp_path / "army.json"
        path.write_text(json.dumps(army))
        return path

    return save


# The API


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("name", "The Deep Hold"),
        ("total", 2_042),
        ("legal", True),
        ("problems", []),
        ("advice", []),
        ("categories", {"common": 1_600, "uncommon": 0, "rare": 0, "heroes": 442}),
    ],
)
def test_the_answer_for_an_army(key, value):
    assert post(ARMY).json()[key] == value


def test_the_answer_for_a_unit():
    assert post(ARMY).json()["units"][0] == {
        "name": "Dwarf Warriors",
        "category": "common",
        "points": 800,
        "copies": 2,
        "points_per_stand": 200,
        "stats": {
            "move": 4,
            "combat_skill": 5,
            "attacks": 3,
            "missile_skill": None,
            "missile_attacks": None,
            "might": 5,
            "protection": 8,
            "wounds": 3,
            "leadership": 8,
        },
        "problems": [],
        "advice": [],
    }


def test_pricing_stores_nothing():
    post(ARMY)

    assert not players_armies().exists()
    assert not Owner.objects.exists()


def test_pricing_sets_no_cookie():
    assert not post(ARMY).cookies


def test_an_illegal_army_is_still_an_answer():
    assert post(ILLEGAL_UNIT).json()["legal"] is False


def test_a_units_problem_is_not_the_armys():
    answer = post(ILLEGAL_UNIT).json()

    assert answer["units"][0]["problems"][0]["code"] == "phalanx-needs-spear"
    assert answer["problems"] == []


@pytest.mark.parametrize(
    ("body", "status"),
    [("{", 400), (" " * 8_500_000, 413), (" " * 13_000_000, 413)],
    ids=["bad JSON", "too large for Muster", "too large for Django"],
)
def test_a_refusal_is_an_error_in_json(body, status):
    response = post(body)

    assert response.status_code == status
    assert list(response.json()) == ["error"]


@pytest.mark.parametrize("body", [ILLEGAL_UNIT, UNREADABLE], ids=["an answer", "a refusal"])
def test_the_api_is_the_same_in_every_language(made_up_language, body):
    with as_an_english_reader():
        in_english = post(body).content

    assert post(body).content == in_english


# The command


def test_the_command_gives_the_apis_answer(saved):
    assert json.loads(price(saved(ARMY), "--json")) == post(ARMY).json()


def test_the_command_reads_a_spreadsheet():
    assert price(SHEET).startswith("army\nLegions of Battle. 4,105 of 6,000 points. Legal.")


def test_the_command_reads_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(SHEET.read_bytes())))

    assert price("-").startswith("Unnamed army\nLegions of Battle. 4,105 of 6,000 points.")


def test_the_command_puts_its_notes_on_standard_error(tmp_path, capsys):
    (tmp_path / "army.csv").write_text("Name,Race")

    price(tmp_path / "army.csv")

    assert capsys.readouterr().err == "Note: There are no units under the header.\n"


def test_the_command_names_a_file_that_it_cannot_open(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*missing\.json"):
        price(tmp_path / "missing.json")


def test_the_command_prints_english_in_every_language(made_up_language, saved):
    with as_an_english_reader():
        in_english = price(saved(ILLEGAL_UNIT))

    assert price(saved(ILLEGAL_UNIT)) == in_english


def test_the_command_refuses_in_english_in_every_language(made_up_language, saved):
    with pytest.raises(CommandError, match='no race "Dwraf"'):
        price(saved(UNREADABLE))


def test_the_command_needs_no_site(saved):
    result = price_on_a_fresh_machine(saved(ARMY))

    assert result.returncode == 0
    assert result.stderr == ""
    assert "Dwarf Warriors × 2: 800 points (4 × 200) each, 1,600 in all" in result.stdout


def test_the_command_refuses_in_one_line_on_standard_error(saved):
    result = price_on_a_fresh_machine(saved(UNREADABLE))

    assert result.returncode == 1
    assert result.stdout == ""
    assert result.stderr == 'CommandError: units[0].race: no race "Dwraf". Did you mean "Dwarf"?\n'
