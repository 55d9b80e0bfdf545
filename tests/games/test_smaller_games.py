import json
import re

import pytest
from django.core.management import call_command

from armybuilder.armies.loading import load
from armybuilder.armies.samples import DATA
from armybuilder.games.army_file import read_army_file, write_army_file
from armybuilder.games.registry import SMALLER_GAMES
from armybuilder.models import Army
from rules.models import Troop
from tests.helpers import AWKWARD, ROOT, codes, faults, give_army, roster_of, save, url
from tests.routes import address, routes

each_game = pytest.mark.parametrize("game", SMALLER_GAMES, ids=lambda game: game.key)
LEGIONS_ALONE = {"books:pick", "books:finish", "books:save-unit", "odds:worth", "battles:new"}


def sample(client, game):
    client.post(f"/samples/{game.key}/")
    return Army.objects.last()


@each_game
def test_the_sample_is_legal_and_comes_back_the_same_from_every_way_out(owner, game, capsys):
    army = sample(owner, game)
    save(owner, army.units.last(), name=AWKWARD, notes="A note.")
    loaded, text = load(army), owner.get(url("exchange:export", army), {"format": "json", "download": ""}).text
    assert str(loaded.roster.verdict) == "Legal"
    owner.post("/import/", {"text": text, "confirm": owner.post("/import/", {"text": text}).context["digest"]})
    assert (Army.objects.last() != army, load(Army.objects.last()).design) == (True, loaded.design)

    path = DATA / f"samples/{game.key}.json"
    call_command("price", path, json=True)
    answer = owner.post("/api/price", path.read_bytes(), content_type="application/json").json()
    assert (json.loads(capsys.readouterr().out), answer["total"]) == (answer, loaded.roster.total)

    owner.post(url("sharing:freeze", army))
    assert owner.get(f"/f/{army.frozen.get().token}/").context["roster"] == loaded.roster
    owner.post(url("builder:undo", army), {"step": army.steps.last().number})
    assert roster_of(army).cards[-1].notes == ""


@each_game
def test_every_shared_page_serves_it_and_those_of_legions_alone_are_absent(owner, game):
    army = sample(owner, game)
    for route, names in routes():
        if {"slug", "token"} & set(names) and route != "accounts:first-admin":
            status = owner.get(address(route, names, army)).status_code
            assert (route, status == 404) == (route, route in LEGIONS_ALONE)
    assert not re.search("Finish my army|>Play<|[?]a=", owner.get(url("builder:army", army)).text)
    for meter in roster_of(army).meters:
        assert (
            owner.post(url("builder:add-unit", army), {"category": meter.category}, follow=True)
            .context["card"]
            .category
            == meter.category
        )
    assert game.title in owner.get(f"/reference/games/{game.key}/").text


def test_battlelust_shows_no_points(owner):
    army = sample(owner, SMALLER_GAMES[-1])
    pages = [
        url("builder:army", army),
        url("builder:unit", army.units.first()),
        url("sharing:print", army),
        f"/r/{army.share_token}/",
    ]
    for page in pages + [f"{url('exchange:export', army)}?format={kind}" for kind in ("text", "markdown", "chat")]:
        assert not re.search(r"\bpoints\b|\(0\)|>0<", owner.get(page).text)


def test_a_change_of_faction_drops_no_unit(owner):
    army = give_army(owner, {"troop": "Archers"}, game="mathain")
    save(owner, army, faction="morga")
    loaded = load(army)
    assert (loaded.roster.total, codes(loaded.roster.cards[0].problems)) == (50, ["faction"])
    assert read_army_file(write_army_file(loaded.design, loaded.catalogue).encode(), None) == loaded.design
    assert "not one that is on offer" in faults(save(owner, army, faction="atlantis"))["faction"]


def test_an_admin_edits_a_mathain_troop(owner, admin_client):
    army, troop = give_army(owner, {"troop": "Captain", "options": ["Horse"]}, game="mathain"), Troop.objects.first()
    assert admin_client.get("/admin/rules/troop/").context["cl"].result_count == 29

    def edit(**changes):
        return admin_client.post(
            f"/admin/rules/troop/{troop.pk}/change/", {**{k: v for k, v in troop.row().items() if v}, **changes}
        ).text

    assert ("has to stay" in edit(options=[]), "has or had that name" in edit(name="priest")) == (True, True)
    edit(name="Marshal", points=30)
    assert "25 is now 35; Marshal +10 a unit" in owner.get(url("builder:army", army)).text
    assert roster_of(give_army(owner, {"troop": "Captain"}, game="mathain")).house_rules[0].text == "Marshal"


def test_only_the_registry_knows_the_games():
    shared = [
        *ROOT.glob("armybuilder/**/*.py"),
        *(path for name in ("builder", "core", "sharing") for path in ROOT.glob(f"templates/{name}/**/*.html")),
    ]
    naming = {
        path.name
        for path in shared
        if "games" not in path.parts[-3:-2]
        and re.search("mathain|world.of.legend|battlelust", path.read_text(encoding="utf-8"), re.I)
    }
    assert naming == {"registry.py"}
