"""What Muster 1.1 stores opens whole. The fixtures are never made again: later releases add their own.

Their site has a player with an account, and a guest who follows their book, holds their army and plays against them.
"""

import io
import json
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client

from armybuilder.armies.loading import load
from armybuilder.builder.services.undo import next_steps
from armybuilder.games.army_file import read_army_file, write_army_file
from armybuilder.games.registry import GAMES
from armybuilder.models import Army, Battle, Entrant, Event, FrozenRoster, Match, Pack, PublishedBook
from armybuilder.sharing.snapshots import choices_in
from config.hosting.backups import backed_up_models
from rules.admin.exchange.importing import import_entries
from rules.catalogue import current_revision
from rules.models import Trait
from tests.battles.phones import log_in, words_of
from tests.commands import notice, redo, undo
from tests.helpers import ROOT, url
from tests.stored import holds, restore_site, tables_in

FIXTURES = ROOT / "tests/fixtures/release-1.1"
BACKUP = FIXTURES / "site.muster"
ARMIES = {"legions-of-battle": 3274, "mathain": 65, "world-of-legend": 672, "warband": 0, "battlelust": 0}
BOOKS = {"list": 1120, "world-of-legend-list": 210}
TOTALS = ARMIES | BOOKS


def file(name):
    return (FIXTURES / name).read_bytes()


def document(name):
    return json.loads(file(f"{name}.json"))


def test_every_model_has_a_row_in_the_backup_of_some_release():
    """A release that adds a model adds fixtures too."""
    backups = FIXTURES.parent.glob("*/site.muster")
    filled = {table for backup in backups for table, rows in tables_in(backup).items() if rows}

    assert {model._meta.label_lower for model in backed_up_models(apps)} - filled == set()


# Files


@pytest.fixture
def custom_entries(db):
    import_entries(file("custom-entries.json"), set(), commit=True)


def opened(name):
    design = read_army_file(file(f"{name}.json"), current_revision())
    return design, GAMES[design.game].catalogue(current_revision())


def test_a_custom_entry_keeps_its_effect(custom_entries):
    trait = Trait.objects.get(name="Surefooted")

    assert holds([trait.points, trait.effects], [4, [{"on": "to_hit", "amount": 1, "when": "charged"}]])


@pytest.mark.parametrize("name", [*TOTALS, "pack"])
def test_an_army_file_is_written_again_whole(custom_entries, name):
    written = write_army_file(*opened(name))

    assert holds(json.loads(written), document(name))


@pytest.mark.parametrize("name", TOTALS)
def test_an_army_file_keeps_its_total(custom_entries, client, name):
    answer = client.post("/api/price", file(f"{name}.json"), content_type="application/json").json()

    assert answer["total"] == TOTALS[name]


def test_a_packs_file_keeps_its_rules(db, client):
    army = {**document("pack"), "units": [{"race": "Elf", "traits": ["Flying"], "copies": 4}]}

    answer = client.post("/api/price", army, content_type="application/json").json()

    assert answer["points_limit"] == 4000
    assert "max-copies" in [problem["code"] for problem in answer["problems"]]
    assert "banned" in [problem["code"] for problem in answer["units"][0]["problems"]]


def test_a_spreadsheet_keeps_its_prices(custom_entries, capsys):
    call_command("price", FIXTURES / "spreadsheet.csv", "--json")

    units = json.loads(capsys.readouterr().out)["units"]

    assert [unit["points"] for unit in units] == [856, 442, 732, 187, 201]


def test_an_event_file_keeps_its_standings(client):
    names = {player["id"]: player["name"] for player in document("event")["players"]}

    standings = client.post("/api/event", file("event.json"), content_type="application/json").json()["standings"]

    assert [(names[line["id"]], line["points"], line["difference"]) for line in standings] == [
        ("Ed", 3, 1300.5),
        ("Ann", 3, 402),
        ("Bo", 3, 0),
        ("Di", 0, -402),
        ("Cy", 0, -1300.5),
    ]


def test_an_event_file_is_written_again_whole(custom_entries, client):
    desk = client.post("/events/import/", {"file": SimpleUploadedFile("event.json", file("event.json"))}).url

    assert holds(client.get(f"{desk}event.json").json(), document("event"))


# The backup


@pytest.mark.slow
class TestTheRestoredSite:
    @pytest.fixture(autouse=True)
    def site(self, transactional_db):
        restore_site(BACKUP)

    @pytest.fixture
    def player(self, site, client):
        client.post("/account/sign-in/", {"username": "player", "password": "release one point one"})
        return client

    @pytest.fixture
    def guest(self, site):
        client = Client()
        client.cookies["muster_guest"] = "e" * 48
        return client

    @pytest.fixture
    def armies(self, site):
        """The player's armies and books, by the names of their files."""
        owned = Army.objects.filter(owner__user__username="player")
        return {name: owned.get(document__name=document(name)["name"]) for name in TOTALS}

    def test_every_row_is_there(self):
        stored = {name: rows for name, rows in tables_in(BACKUP).items() if name.startswith("armybuilder.")}

        for name, rows in stored.items():
            present = apps.get_model(name)._base_manager.values_list("pk", flat=True)
            assert {row["id"] for row in rows} <= set(present), name

    def test_armies_and_books_keep_their_totals_and_their_files(self, player, armies):
        for name, army in armies.items():
            exported = player.get(url("exchange:export", army), {"format": "json", "download": ""}).json()

            assert load(army).roster.total == TOTALS[name], name
            assert holds(exported, document(name)), name

    def test_every_link_opens(self):
        in_use = Army.objects.filter(binned=None)
        event = Event.objects.get()
        links = [
            *(f"/r/{army.share_token}/" for army in in_use.exclude(share_token=None)),
            *(f"/e/{army.edit_token}/" for army in in_use.exclude(owner=None)),
            f"/k/{in_use.exclude(recovery_token=None).get().recovery_token}/",
            *(f"/f/{frozen.token}/" for frozen in FrozenRoster.objects.all()),
            *(f"/b/{battle.share_token}/" for battle in Battle.objects.all()),
            f"/j/{Battle.objects.get(opponent=None).join_token}/",
            *(f"/p/{pack.token}/" for pack in Pack.objects.all()),
            f"/t/{event.share_token}/",
            f"/join/{event.join_token}/",
            f"/organiser/{event.organiser_token}/",
            *(f"/player/{entrant.token}/" for entrant in Entrant.objects.all()),
            *(f"/t/{event.share_token}/armies/{entrant.slug}/" for entrant in Entrant.objects.exclude(handed_in=None)),
        ]

        assert [link for link in links if Client().get(link).status_code != 200] == []

    def test_every_page_of_an_army_opens(self, player, armies):
        pages = []
        for army in armies.values():
            pages += [url("builder:army", army), url("sharing:share", army), url("sharing:print", army)]
            pages += [url("builder:unit", unit) for unit in army.units.all()]

        assert [page for page in pages if player.get(page).status_code != 200] == []

    def test_a_guests_cookie_opens_all_that_they_had(self, guest):
        archive = ZipFile(io.BytesIO(guest.get("/account/download/").content))

        assert {
            "armies/Raiders.json",
            "armies/Orcs A B & C 1 50 b åäö.json",
            "bin/Binned.json",
            "followed/Fen Folk.json",
            "events/2030-01-05 Winter Open/Raiders.json",
        } <= set(archive.namelist())

    def test_a_book_keeps_its_editions_and_its_place_in_the_library(self, armies):
        book = PublishedBook.objects.get(draft=armies["list"])

        editions = [(each.note, load(each.rows).design.units[0].notes) for each in book.editions.order_by("number")]

        assert editions == [("The first.", ""), ("A note on the riders.", "Quick in water.")]
        assert "Fen Folk" in Client().get("/lists/").text

    def test_an_army_keeps_its_pack_and_the_notice_of_its_change(self, player, armies):
        army = armies["legions-of-battle"]

        refused = [card.name for card in load(army).roster.cards if "book" in [each.code for each in card.problems]]

        assert refused == ["Dwarf Warriors", "Runecaller"]
        assert "An army has at most 5,000 points." in words_of(player.get(url("builder:army", army)))

    def test_every_step_can_be_undone(self, player, armies):
        army = armies["legions-of-battle"]
        assert notice(redo(player, army)) == "Redid setting Notes for Runecaller."

        while step := next_steps(army, army.owner).undo:
            assert notice(undo(player, army)) == f"Undid {step.label}."

        assert [card.name for card in load(army).roster.cards] == ["Dwarf Warriors", "Runecaller"]

    def test_frozen_rosters_keep_their_totals_and_their_choices(self, client):
        frozen = FrozenRoster.objects.order_by("pk")

        shown = [client.get(f"/f/{each.token}/").context["roster"].total for each in frozen]
        choices = [choices_in(each.snapshot) for each in frozen]

        assert shown == list(ARMIES.values())
        assert [each.game.price(each.design, each.catalogue).total for each in choices] == shown

    def test_figures_keep_their_counts(self, player):
        archive = ZipFile(io.BytesIO(player.get("/account/download/").content))

        figures = json.loads(archive.read("figures.json"))

        assert holds(figures, [{"book": "Fen Folk", "troop_type": "Newt Riders", "owned": 24, "painted": 8}])

    def test_battles_take_every_tap_and_keep_their_scores(self):
        logs = [log_in(battle) for battle in Battle.objects.order_by("pk")]

        assert [entry.tap for log in logs for entry in log.entries if entry.status == "skipped"] == []
        assert [[log.score(side).total for side in (0, 1)] for log in logs] == [[1452, 767], [600, 137], [500, 339]]

    def test_both_players_have_their_seats_in_a_battle(self, player, guest):
        address = Battle.objects.earliest("pk").get_absolute_url()

        assert [client.get(address).status_code for client in (player, guest, Client())] == [200, 200, 404]

    def test_an_event_exports_whole(self, player):
        exported = player.get(f"/events/{Event.objects.get().slug}/event.json").json()

        assert holds(exported, document("event"))

    def test_a_score_that_waited_can_still_be_confirmed(self, guest):
        match = Match.objects.exclude(battle_scores=None).get()

        guest.post(f"/entrants/{match.second.slug}/games/{match.slug}/", {"first": 500, "second": 339})

        assert Match.objects.get(pk=match.pk).scores == [500, 339]
