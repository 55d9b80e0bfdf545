"""Download everything."""

import io
import json
from zipfile import ZipFile

from armybuilder.armies.loading import load
from armybuilder.games.army_file import read_army_file
from armybuilder.models import Battle, FrozenRoster
from tests.helpers import AWKWARD, RUNECALLER, give_army, url
from tests.made_up_language import as_an_english_reader

NOON = "2031-03-04 12:00Z"


def download(client):
    """The text of each file, by its path."""
    archive = ZipFile(io.BytesIO(client.get("/account/download/").content))
    return {path: archive.read(path).decode() for path in archive.namelist()}


def downloaded_battle(client, army, **opponent):
    client.post(url("battles:new", army), opponent)
    (text,) = (text for path, text in download(client).items() if path.startswith("battles/"))
    return json.loads(text)


def test_a_newcomer_gets_an_empty_zip_and_nothing_of_others(stranger, army):
    assert download(stranger) == {}


def test_each_kind_of_thing_has_its_folder(member, army):
    member.post(url("sharing:freeze", army))
    member.post(url("battles:new", army), {"name": "Orcs"})
    member.post("/armies/new/", {"game": "legions-of-battle/list"})
    member.post("/armies/new/")
    member.post(url("armies:delete", army))
    FrozenRoster.objects.update(created=NOON)
    Battle.objects.update(created=NOON)

    assert sorted(download(member)) == [
        "account.json",
        "armies/Unnamed army.json",
        "battles/2031-03-04 The Deep Hold against Orcs.json",
        "bin/The Deep Hold.json",
        "frozen/2031-03-04 The Deep Hold.txt",
        "lists/Unnamed book.json",
    ]


def test_an_army_opened_by_its_edit_link_is_there(stranger, army):
    stranger.post(f"/e/{army.edit_token}/")

    assert list(download(stranger)) == ["armies/The Deep Hold.json"]


def test_a_name_is_made_fit_for_a_file(owner):
    give_army(owner, name=AWKWARD)

    assert list(download(owner)) == ["armies/Orcs A B & C 1 50 b åäö.json"]


def test_names_that_clash_in_any_letter_case_are_numbered(owner):
    for name in ("Orcs", "Orcs", "ORCS"):
        give_army(owner, name=name)

    assert list(download(owner)) == ["armies/Orcs.json", "armies/Orcs (2).json", "armies/ORCS (3).json"]


def test_an_armys_file_can_be_read_again(owner, army):
    text = download(owner)["armies/The Deep Hold.json"]

    assert read_army_file(text.encode(), None) == load(army).design


def test_a_frozen_roster_is_text_under_its_date_and_address(owner, army):
    owner.post(url("sharing:freeze", army))
    FrozenRoster.objects.update(created=NOON)

    text = download(owner)["frozen/2031-03-04 The Deep Hold.txt"]

    assert text.startswith(f"Frozen on 2031-03-04 at 12:00 UTC, at /f/{army.frozen.get().token}/\n\n")
    assert "2,924 of 6,000" in text


def test_a_battles_armies_are_only_their_rosters_in_english(owner, army):
    own_side = downloaded_battle(owner, army)["armies"][0]

    assert own_side.keys() == {"format", "roster"}
    assert own_side["format"] == 1
    assert own_side["roster"]["cards"][0]["subtitle"] == "Dwarf, 4 stands"


def test_an_opponent_with_no_link_is_a_name_and_points(owner, army):
    battle = downloaded_battle(owner, army, name="Orcs", points=3_000)

    assert battle["armies"][1] == {"format": 1, "name": "Orcs", "points": 3_000}


def test_the_account_file_has_the_name_the_address_and_the_day_of_joining(member):
    account = json.loads(download(member)["account.json"])

    assert account.keys() == {"username", "email", "joined"}


def test_the_files_are_in_english_for_every_reader(owner, made_up_language):
    army = give_army(owner, {**RUNECALLER, "name": ""})
    owner.post(url("sharing:freeze", army))
    owner.post(url("battles:new", army), {"link": army.share_token})

    files = download(owner)

    with as_an_english_reader():
        assert download(owner) == files
