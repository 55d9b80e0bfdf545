"""A player's own entries in files: pricing, refusals, exports and imports."""

import json

import pytest
from django.core.management import call_command

from armybuilder.armies.loading import load
from armybuilder.games.army_file import read_army_file, write_army_file
from rules.engine.files import BadFile
from rules.engine.legions.catalogue import book
from rules.models import Mount, Race
from tests.exchange.test_import_page import confirm, paste, upload
from tests.exchange.test_real_files import exported, imported
from tests.helpers import HOMEBREW, NEWT, NEWT_RIDERS, codes, give_army, players_armies, priced, read, url

pytestmark = pytest.mark.django_db

# Mv 9: 41, Cs 3: 9, A 3: 18, Ms 4+: 18, Ms A 2: 18, Mt 3: 9, Pr 4: 16, Wd 3: 18, TL 6: 18. Then 5, 8 and 5.
RIDERS_A_STAND = 183
FILE = {"homebrew": HOMEBREW, "units": [NEWT_RIDERS]}
REALM = {"realms": [{"name": "Mire", "plane": "Earth"}], "spells": [{"name": "Sink", "realm": "Mire", "level": 1}]}


def price(client, document):
    return client.post("/api/price", document, content_type="application/json")


def test_it_is_priced_as_the_rulebooks_entries_are(client):
    assert price(client, FILE).json()["units"][0]["points_per_stand"] == RIDERS_A_STAND


def test_each_one_in_use_is_a_house_rule(client):
    answer = price(client, {"homebrew": HOMEBREW, "units": [{"race": "newt", "traits": ["TUSK FURY"]}]}).json()

    assert answer["house_rules"] == ["Player's own inventions: Newt, Tusk Fury"]


def test_the_command_prices_it(tmp_path, capsys):
    (tmp_path / "army.json").write_text(json.dumps(FILE))

    call_command("price", str(tmp_path / "army.json"), "--json")

    assert json.loads(capsys.readouterr().out)["total"] == 4 * RIDERS_A_STAND


def test_a_files_own_entry_wins_and_gets_none_of_the_sites_behaviour():
    (card,) = priced({"race": "Elf", "traits": ["Phalanx"]}, homebrew={"traits": [{"name": "Phalanx"}]}).cards

    assert card.problems == ()
    assert card.points == priced({"race": "Elf"}).cards[0].points


def test_a_race_past_a_cap_is_a_problem_and_no_refusal():
    (card,) = priced({"race": "Newt"}, homebrew={"races": [{**NEWT, "move": 14}]}).cards

    assert codes(card.problems) == ["stat-cap"]


LOOP = [{"name": "A", "includes": ["B"]}, {"name": "B", "includes": ["A"]}]
GUN = {"name": "Gun", "might": 5, "long": 8, "long_hits": "D6"}


def with_effect(**effect):
    return {"traits": [{"name": "A", "effects": [{"on": "to_hit", "amount": 1, **effect}]}]}


@pytest.mark.parametrize(
    ("homebrew", "fault"),
    [
        ([], "homebrew: must be an object"),
        ({"race": []}, 'homebrew.race: no kind of entry "race". Did you mean "races"?'),
        ({"races": [3]}, "homebrew.races[0]: must be an object."),
        ({"races": [NEWT, {**NEWT, "name": "NEWT"}]}, 'homebrew.races[1].name: Another invention is called "NEWT"'),
        ({"races": [NEWT, NEWT]}, "homebrew.races[1].name: Another invention"),
        ({"races": [{**NEWT, "traits": ["Aquatc"]}]}, 'homebrew.races[0].traits[0]: no trait "Aquatc". Did you mean'),
        ({"races": [{**NEWT, "mvoe": 1}]}, 'homebrew.races[0].mvoe: there is no such key. Did you mean "move"?'),
        ({"traits": LOOP}, "homebrew.traits[0].includes: That makes a loop"),
        ({"traits": [{"name": "A", "includes": ["Shock 1"]}]}, "homebrew.traits[0].includes: Shock has levels"),
        ({"traits": [{"name": "A", "points": -5}]}, "homebrew.traits[0].points: must be at least 0"),
        ({"war_machines": [{**GUN, "long_hits": "D0"}]}, 'homebrew.war_machines[0].long_hits: "D0" is not a roll'),
        ({"war_machines": [{**GUN, "long": None}]}, "homebrew.war_machines[0].close: Give a close range"),
        ({"spells": [{"name": "A", "realm": "Mud", "level": 1}]}, 'homebrew.spells[0].realm: no realm "Mud"'),
        (with_effect(amount=4), "homebrew.traits[0].effects[0].amount: must be at most 3"),
        (with_effect(when="against"), "homebrew.traits[0].effects[0].race: is missing"),
        ({"traits": [{"name": str(number)} for number in range(501)]}, "homebrew: can have at most 500 entries."),
    ],
)
def test_a_fault_is_refused_with_its_place(homebrew, fault):
    with pytest.raises(BadFile) as refusal:
        read(homebrew=homebrew)

    assert str(refusal.value).startswith(fault)


def test_a_long_chain_of_included_traits_is_priced():
    chain = [{"name": f"T{number}", "points": 1, "includes": [f"T{number + 1}"]} for number in range(499)]

    (card,) = priced({"race": "Elf", "traits": ["T0"]}, homebrew={"traits": [*chain, {"name": "T499"}]}).cards

    assert card.points == priced({"race": "Elf"}).cards[0].points + 4


def test_a_file_survives_being_written_and_read():
    mage = {"race": "Newt", "kind": "character", "mage": {"realms": ["Mire"]}}
    army = read(NEWT_RIDERS, mage, homebrew=HOMEBREW | REALM)

    assert read_army_file(write_army_file(army, book()).encode(), None) == army


def test_an_export_gives_two_entries_of_one_name_different_names():
    army = read({"race": "Orc"}, homebrew={"races": [{**NEWT, "name": "Orc"}]})
    both = army.changed(units=[*army.units, *read({"race": "Orc"}).units])

    units = json.loads(write_army_file(both, book()))["units"]

    assert [unit["race"] for unit in units] == ["Orc [2]", "Orc"]


@pytest.mark.parametrize("kind", ["text", "markdown", "chat"])
def test_an_export_for_people_has_each_invention_in_full(owner, kind):
    army = give_army(owner, NEWT_RIDERS, homebrew=HOMEBREW)

    text = owner.get(url("exchange:export", army), {"format": kind, "download": ""}).text

    assert "Mv 7, Cs 3, A 2" in text
    assert "against any Goblin" in text


@pytest.mark.parametrize("kind", ["json", "csv", "csv-semicolons"])
def test_an_exported_army_stands_alone(owner, stranger, kind):
    awkward = {"name": "=Tusk, Fury; Again", "points": 5}
    homebrew = {**HOMEBREW, "traits": [awkward]}
    army = give_army(owner, {**NEWT_RIDERS, "traits": [awkward["name"]]}, homebrew=homebrew)

    preview = upload(stranger, f"army.{kind[:4].strip('-')}", exported(owner, army, kind))

    assert preview.context["roster"].total == 4 * RIDERS_A_STAND


def test_imported_inventions_get_a_book(owner):
    design = imported(owner, paste(owner, json.dumps({**FILE, "name": "Fen"})))

    new_book = players_armies().get(game__endswith="/list")
    assert new_book.document["name"] == "Inventions of Fen"
    assert new_book.inventions.keys() == design.inventions.keys()


@pytest.fixture
def file_from_another_site(owner):
    """Its race names a custom trait by key, as a released export does."""
    custom = {
        "races": [{**NEWT, "key": "newt-0a1b2c3d", "traits": ["aquatic", "slimy-0a1b2c3d:2"], "retired": False}],
        "traits": [{"key": "slimy-0a1b2c3d", "name": "Slimy", "points": 0, "levels": [["2", 7]], "includes": []}],
    }
    return json.dumps({"custom": custom, "units": [{"race": "Newt"}]})


def test_lacking_custom_entries_are_offered_to_be_kept(owner, file_from_another_site):
    assert "Keep them as my own" in paste(owner, file_from_another_site).text


def test_kept_custom_entries_are_the_players_and_not_the_sites(owner, file_from_another_site):
    preview = owner.post("/import/", {"text": file_from_another_site, "keeps_custom": "on"})

    confirm(owner, preview, keeps_custom="on")

    (card,) = load(players_armies().get(game="legions-of-battle")).roster.cards
    assert "Slimy 2" in card.gear
    assert not Race.objects.filter(name="Newt").exists()


def test_pricing_still_ignores_custom(client, file_from_another_site):
    assert price(client, file_from_another_site).status_code == 400


def test_an_export_carries_the_sites_entries_beside_the_players(owner):
    Mount.objects.create(name="Goat", move=7)
    army = give_army(owner, {"race": "Newt", "mount": "Goat"}, homebrew=HOMEBREW)

    document = json.loads(exported(owner, army, "json"))

    assert list(document["custom"]) == ["mounts"]
    assert list(document["homebrew"]) == ["races"]
