"""What users stored with format 1 opens whole. The fixtures are never made again: later releases add their own."""

import io
import json
from dataclasses import asdict
from zipfile import ZipFile

import pytest

from armybuilder.armies.loading import load
from armybuilder.armies.services import restore
from armybuilder.builder.services.undo import next_steps
from armybuilder.core.access import shared_army
from armybuilder.games.army_file import read_army_file, write_army_file
from armybuilder.games.registry import GAMES
from armybuilder.models import Army, Battle, FrozenRoster, Step, Unit
from armybuilder.sharing.snapshots import in_english_format, roster_in, to_snapshot
from rules.admin.exchange.importing import import_entries
from rules.catalogue import current_catalogue, current_revision
from rules.engine import DATA
from rules.engine.legions.catalogue import book
from rules.models import Revision, Spell
from rules.seed import seed
from tests.battles.phones import Phone, log_in
from tests.commands import choose, notice, refusal, undo
from tests.helpers import FIXTURES, confirm, url
from tests.stored import holds, restore_site, tables_in

FILES = {path.stem: path for path in FIXTURES.glob("*.json")}
TOTALS = {
    "list": 1077,
    "legions-of-battle": 5014,
    "mathain": 500,
    "world-of-legend": 1072,
    "warband": 0,
    "battlelust": 0,
}
SCORES = [[1200.0, 0.0], [2035.5, 0.0]]  # of each battle's two sides


def file_name_of(game_key):
    return game_key.rpartition("/")[2]


def test_there_is_a_file_for_every_game():
    assert {file_name_of(key) for key in GAMES} <= {path.stem for path in FIXTURES.parent.glob("*/*.json")}


# Army files


def opened(name):
    """The file's army and its catalogue, once an admin has imported its custom entries."""
    data = FILES[name].read_bytes()
    if "custom" in json.loads(data):
        import_entries(data, set(), commit=True)
    design = read_army_file(data, current_revision())
    return design, GAMES[design.game].catalogue(current_revision())


@pytest.mark.parametrize("name", TOTALS)
def test_an_army_file_is_written_again_whole(db, name):
    design, catalogue = opened(name)

    written = write_army_file(design, catalogue)

    assert holds(json.loads(written), json.loads(FILES[name].read_bytes()))


@pytest.mark.parametrize("name", TOTALS)
def test_an_army_file_keeps_its_total(db, name):
    design, catalogue = opened(name)

    assert GAMES[design.game].price(design, catalogue).total == TOTALS[name]


# The database


@pytest.fixture
def site(transactional_db):
    restore_site(FIXTURES / "site.muster")


@pytest.fixture
def player(site, client):
    client.post("/account/sign-in/", {"username": "player", "password": "format one password"})
    return client


@pytest.fixture
def armies(site):
    """The player's, by the names of their files."""
    found = Army.objects.filter(owner__user__username="player", binned=None)
    assert len(found) == len(TOTALS)
    return {file_name_of(army.game): army for army in found}


def test_a_guests_cookie_still_opens_their_bin(site, client):
    client.cookies["muster_guest"] = "f" * 48

    assert "Bin (1)" in client.get("/").text


def test_stored_armies_keep_their_totals(armies):
    assert {name: load(army).roster.total for name, army in armies.items()} == TOTALS


def test_stored_armies_export_whole(player, armies):
    for name, army in armies.items():
        exported = player.get(url("exchange:export", army), {"format": "json", "download": ""}).text

        assert holds(json.loads(exported), json.loads(FILES[name].read_bytes())), name


def test_every_page_of_a_stored_army_opens(player, armies):
    pages = []
    for army in armies.values():
        pages += [url("builder:army", army), url("sharing:share", army), f"/r/{army.share_token}/print/"]
        pages += [url("builder:unit", unit) for unit in army.units.all()]

    assert [page for page in pages if player.get(page).status_code != 200] == []


def test_every_stored_step_can_be_undone(player, armies):
    assert Step.objects.filter(army__in=armies.values(), undone=None).exists()
    for army in armies.values():
        while step := next_steps(army, army.owner).undo:
            assert notice(undo(player, army)) == f"Undid {step.label}."


def test_a_stored_step_can_be_undone_past_a_new_field(player, armies):
    army = armies["legions-of-battle"]
    for unit in army.units.all():
        choose(player, unit, "icon", "crown")
    army.steps.exclude(author=None).delete()

    assert notice(undo(player, army)).startswith("Undid")


def test_a_stored_step_is_the_owners_alone(stranger, armies):
    army = armies["legions-of-battle"]
    stranger.post(f"/e/{army.edit_token}/")

    assert refusal(undo(stranger, army)) == "You have nothing to undo."


def test_frozen_rosters_keep_their_totals(site, client):
    pages = [client.get(f"/f/{frozen.token}/") for frozen in FrozenRoster.objects.all()]

    assert sorted(page.context["roster"].total for page in pages) == sorted(TOTALS.values())


def test_frozen_rosters_keep_every_word(site):
    for frozen in FrozenRoster.objects.all():
        roster = json.loads(json.dumps(asdict(roster_in(frozen.snapshot))))

        assert holds(roster, frozen.snapshot["roster"])


def test_a_new_snapshot_in_english_is_what_format_1_stored(armies):
    for name, army in armies.items():
        in_english = in_english_format(to_snapshot(load(army)))

        assert holds(in_english, without_reworded(army.frozen.get().snapshot)), name


def without_reworded(snapshot):
    """Rules in words, and advice, are corrected from release to release."""
    for card in snapshot["roster"]["cards"]:
        for field in ("spells", "glossary", "details", "advice", "subtitle", "summary", "source"):
            del card[field]
    for meter in snapshot["roster"]["meters"]:
        del meter["status"]
    if snapshot["roster"]["game"] == "Legions of Battle":
        del snapshot["roster"]["facts"]  # on its lists, which are now called books
    return snapshot


# Corrections to what Muster ships


@pytest.fixture
def uncorrected(db):
    """A site as format 1 seeded it."""
    Spell.objects.update(lasts="")
    for unit in Unit.objects.filter(army__starter="orc-warhost", document__name="Wolf Runners"):
        Unit.objects.filter(pk=unit.pk).update(document={**unit.document, "stats": {}})
    Revision.objects.update(corrections_had=0)


def wolf_runners():
    return Unit.objects.get(army__starter="orc-warhost", document__name="Wolf Runners").document


def test_an_upgraded_site_has_todays_entries_and_no_house_rule(site):
    assert [asdict(spell) for spell in current_catalogue().spells.values()] == list(map(asdict, book().spells.values()))


def test_an_upgraded_site_has_todays_starter_lists(site):
    for path in DATA.glob("lists/*.json"):
        design = load(shared_army(path.stem)).design
        without_keys = design.changed(units=[troop_type.changed(key="") for troop_type in design.units])

        assert without_keys == read_army_file(path.read_bytes(), None)


def test_a_correction_leaves_an_edited_entry_alone(uncorrected):
    Spell.objects.filter(key="air-2").update(summary="Ours.")

    seed()

    assert dict(Spell.objects.filter(key__in=["air-2", "air-3"]).values_list("key", "lasts")) == {
        "air-2": "",
        "air-3": "lasting",
    }


@pytest.mark.parametrize(("is_edited", "wounds"), [(False, 2), (True, None)])
def test_a_correction_reaches_only_a_list_that_is_not_edited(uncorrected, is_edited, wounds):
    if is_edited:
        first = Unit.objects.filter(army__starter="orc-warhost").first()
        Unit.objects.filter(pk=first.pk).update(document={**first.document, "notes": "Ours."})

    seed()

    assert wolf_runners()["stats"].get("wounds") == wounds


def test_a_correction_is_made_once(uncorrected):
    seed()
    Spell.objects.filter(key="air-3").update(lasts="")

    seed()

    assert Spell.objects.get(key="air-3").lasts == ""


# Links of format 1


def test_a_stored_edit_link_can_still_recover_a_guests_army(site, stranger):
    army = Army.objects.get(owner__user=None, owner__isnull=False)
    restore(army)
    stranger.post(f"/e/{army.edit_token}/")

    confirm(stranger, url("sharing:take-over", army))

    assert stranger.post(url("armies:delete", army)).status_code == 302


def test_a_stored_frozen_roster_has_the_odds_of_its_army(player, armies):
    army = armies["legions-of-battle"]

    def wins_of(key):
        grid = player.get("/odds/armies/", {"a": key, "b": "sample-orc-warhost", "charging": "a"}).context["grid"]
        return [[cell.wins for cell in row.cells] for row in grid.rows]

    assert wins_of(army.frozen.get().token) == wins_of(army.slug)


# Battles


def stored_battles():
    return tables_in(FIXTURES / "site.muster")["armybuilder.battle"]


def test_battles_keep_their_scores(site):
    logs = [log_in(battle) for battle in Battle.objects.order_by("pk")]

    assert [[log.score(side).total for side in (0, 1)] for log in logs] == SCORES


def test_battles_keep_their_results(site):
    assert {str(log_in(battle).result(0).label) for battle in Battle.objects.all()} == {"Smashing Victory"}


def test_battles_are_listed_with_their_scores(player):
    listed = player.get("/battles/").context["battles"]

    assert [[one.own_score, one.enemy_score] for one in reversed(listed)] == SCORES


def test_a_battles_page_is_handed_every_stored_tap(player):
    handed = [Phone(player, battle).page_data()["news"]["taps"] for battle in Battle.objects.order_by("pk")]

    assert holds(handed, [battle["taps"] for battle in stored_battles()])


def test_a_stored_battle_can_be_played_on(player):
    phone = Phone(player, Battle.objects.earliest("pk"))

    phone.tap("objective", name="The ford", figures=[50])
    phone.tap("claim", side=1, amount=1)

    assert phone.log.score(1).total == SCORES[0][1] + 50


def test_a_tap_that_format_1_applied_is_not_applied_again(player):
    battle = Battle.objects.earliest("pk")

    Phone(player, battle).old_tap("wound", amount=1, id=stored_battles()[0]["receipts"][-1])

    assert battle.taps.count() == len(stored_battles()[0]["taps"])


def test_the_links_to_battles_results_open(site, client):
    assert {client.get(f"/b/{battle.share_token}/").status_code for battle in Battle.objects.all()} == {200}


def test_battles_are_downloaded_as_they_were_stored(player):
    archive = ZipFile(io.BytesIO(player.get("/account/download/").content))

    files = [json.loads(archive.read(path)) for path in archive.namelist() if path.startswith("battles/")]

    assert holds(files[::-1], [{"armies": battle["armies"], "taps": battle["taps"]} for battle in stored_battles()])
