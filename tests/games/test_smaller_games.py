"""What holds for all of the smaller games. Each one's own folder tests its forms."""

import json
import re

import pytest
from django.core.management import call_command
from django.urls import reverse

from armybuilder.armies.loading import load
from armybuilder.games.registry import SMALLER_GAMES
from armybuilder.models import Army
from rules.engine import DATA
from rules.engine.files import BadFile
from tests.commands import add_unit, type_in, undo
from tests.helpers import AWKWARD, ROOT, in_words, priced, roster_of, url
from tests.routes import address, routes

# The picker for Common, that is.
LEGIONS_ONLY_ROUTES = {
    "books:pick",
    "books:finish",
    "odds:worth",
    "odds:unit-value",
    "odds:own-value",
    "odds:shared-value",
    "battles:new",
    "battles:side",
}


@pytest.fixture(params=SMALLER_GAMES, ids=lambda game: game.key)
def game(request):
    return request.param


@pytest.fixture
def army(owner, game):
    """The owner's copy of the game's sample."""
    owner.post(reverse("armies:copy-sample", args=[game.key]))
    return Army.objects.last()


@pytest.fixture
def sample_file(game):
    return DATA / f"samples/{game.key}.json"


def api_answer(client, path):
    return client.post("/api/price", path.read_bytes(), content_type="application/json").json()


def test_the_sample_is_legal(army):
    assert str(roster_of(army).verdict) == "Legal"


def test_an_exported_file_imports_as_the_same_army(owner, army, unit):
    type_in(owner, unit, name=AWKWARD, notes="A note.")
    text = owner.get(url("exchange:export", army), {"format": "json", "download": ""}).text
    digest = owner.post("/import/", {"text": text}).context["digest"]

    owner.post("/import/", {"text": text, "confirm": digest})

    imported = Army.objects.last()
    assert imported != army
    assert load(imported).design == load(army).design


def test_the_api_gives_the_sites_total(client, army, sample_file):
    assert api_answer(client, sample_file)["total"] == roster_of(army).total


def test_the_command_gives_the_apis_answer(client, db, sample_file, capsys):
    call_command("price", sample_file, json=True)

    assert json.loads(capsys.readouterr().out) == api_answer(client, sample_file)


def test_a_frozen_roster_is_the_same_roster(owner, army, unit):
    type_in(owner, unit, name=AWKWARD, notes="A note.")

    owner.post(url("sharing:freeze", army))

    page = owner.get(reverse("sharing:frozen", args=[army.frozen.get().token]))
    assert in_words(page.context["roster"]) == roster_of(army)


def test_a_change_can_be_undone(owner, army, unit):
    type_in(owner, unit, notes="A note.")

    undo(owner, army)

    assert roster_of(army).cards[-1].notes == ""


def test_the_only_pages_that_it_lacks_are_those_for_legions_of_battle_only(owner, army):
    of_an_army = [(route, names) for route, names in routes() if {"slug", "token"} & set(names)]

    missing = {route for route, names in of_an_army if owner.get(address(route, names, army)).status_code == 404}

    # The token of the first admin's link is not an army's.
    missing -= {"accounts:first-admin", "books:editions", "books:stop-following"}  # and these two are a book's
    inventing = {route for route, _names in of_an_army if route.startswith("inventing:")}
    books = {"books:save-unit", "figures:army"} if army.game == "mathain" else set()
    assert missing - inventing == LEGIONS_ONLY_ROUTES | books


def test_its_page_links_to_none_of_those(owner, army):
    assert not re.search(r"Finish my army|>\s*Play\s*<|[?]a=", owner.get(url("builder:army", army)).text)


def test_a_new_unit_is_of_the_category_that_it_was_added_to(owner, army):
    categories = [meter.category for meter in roster_of(army).meters]

    pages = [add_unit(owner, army, category) for category in categories]

    assert [page.context["card"].category for page in pages] == categories


def test_it_has_a_page_in_the_reference(client, db, game):
    assert game.title in client.get(f"/reference/games/{game.key}/").text


@pytest.mark.parametrize(
    ("key", "unit", "fault"),
    [
        ("mathain", {"troop": "Priest", "options": ["Horse"]}, 'units[0].options[0]: no Priest option "Horse".'),
        ("mathain", {"troop": "Merlin"}, 'units[0].troop: no Kingdom of Mathain troop "Merlin".'),
        ("mathain", {"troop": "Captain", "faction": "Atlantis"}, 'units[0].faction: no faction "Atlantis".'),
        ("mathain", {"troop": "Captain", "options": ["Horse", "horse"]}, 'units[0].options: lists "horse" twice.'),
        ("mathain", {"troop": 3}, "units[0].troop: must be text"),
        (
            "world-of-legend",
            {"weapons": ["Halbard"]},
            'units[0].weapons[0]: no weapon "Halbard". Did you mean "Halberd"?',
        ),
        ("world-of-legend", {"special_rules": ["Armoured Hide"]}, "units[0].special_rules[0]: needs a number"),
        ("world-of-legend", {"frontage": 0}, "units[0].frontage: must be at least 1"),
        ("warband", {"models": []}, "units[0].models: needs at least 1 entry."),
        ("warband", {"models": [{"wss": 3}]}, 'units[0].models[0].wss: there is no such key. Did you mean "ws"?'),
        (
            "battlelust",
            {"soldiers": [{"steed": {"type": "mule"}}]},
            'units[0].soldiers[0].steed.type: no steed "mule".',
        ),
        ("chess", {}, 'game: must be "legions-of-battle", "mathain"'),
    ],
)
def test_a_bad_file_is_refused_with_the_place_of_its_fault(key, unit, fault):
    with pytest.raises(BadFile) as refusal:
        priced(unit, game=key)

    assert str(refusal.value.faults[0]).startswith(fault)


def test_nothing_outside_a_games_own_folder_names_it_but_the_registry():
    sources = [*ROOT.glob("armybuilder/**/*.py"), *ROOT.glob("templates/**/*.html")]
    in_own_folders = {*ROOT.glob("armybuilder/games/*/**/*.py"), *ROOT.glob("templates/games/*/**/*.html")}

    naming_a_game = [
        path.relative_to(ROOT).as_posix()
        for path in sources
        if path not in in_own_folders
        and re.search("mathain|world.of.legend|battlelust", path.read_text(encoding="utf-8"), re.IGNORECASE)
    ]

    assert naming_a_game == ["armybuilder/games/registry.py"]
