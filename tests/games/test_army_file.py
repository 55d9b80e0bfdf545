"""Reading and writing the JSON army file. tests/rules/test_files.py has the faults of JSON itself."""

import json
import math

import pytest
from hypothesis import given

from armybuilder.games.army_file import read_army_file, write_army_file
from armybuilder.games.registry import GAMES
from rules.engine.files import MAX_FAULTS, BadFile
from rules.engine.legions.catalogue import book
from tests.helpers import TUSKERS, read
from tests.strategies import armies


def refusal(document):
    with pytest.raises(BadFile) as refused:
        read_army_file(json.dumps(document).encode(), revision=None)
    return str(refused.value)


def elf(**choices):
    return read({"race": "Elf", **choices}).units[0]


@given(armies())
def test_an_army_comes_back_the_same(army):
    assert read_army_file(write_army_file(army, book()).encode(), revision=None) == army


@pytest.mark.parametrize("key", GAMES)
@pytest.mark.parametrize("name", ["Zwergen\u00adheer", "ééééééééé", "€£™", "兵", "🧙\u200d♂️"], ids=ascii)
def test_no_name_makes_musters_own_file_pass_for_another_encoding(key, name):
    game = GAMES[key]
    army = game.army_model(name=name, notes=name * 30)

    written = write_army_file(army, game.catalogue(None))

    assert read_army_file(written.encode(), revision=None) == army


def test_the_points_limit_is_6000_unless_it_is_given():
    assert read().points_limit == 6_000


def test_the_caps_hold_unless_they_are_lifted():
    assert read().lift_caps is False


@pytest.mark.parametrize(
    ("choices", "defaults"),
    [
        ({}, {"stands": 4, "copies": 1, "category": "common", "base": 40}),
        ({"kind": "single"}, {"stands": 1, "copies": 1, "category": "common", "base": 40}),
        ({"kind": "character"}, {"stands": 1, "copies": 1, "category": "heroes", "base": 25}),
    ],
    ids=["multi", "single", "character"],
)
def test_each_kind_of_unit_has_its_defaults(choices, defaults):
    unit = elf(**choices)

    assert {field: getattr(unit, field) for field in defaults} == defaults


@pytest.mark.parametrize("choices", [{}, {"weapons": []}], ids=str)
def test_a_unit_with_no_weapons_has_a_hand_weapon(choices):
    assert elf(**choices).weapons == ("hand-weapon",)


@pytest.mark.parametrize(
    "typed",
    [
        {"race": " dWARF "},
        {"category": "Uncommon"},
        {"armour": ["medium armor", "SHIELD"]},
        {"traits": ["Trample +1", "shock (2)"]},
    ],
    ids=str,
)
def test_names_match_however_they_are_typed(typed):
    assert read({**TUSKERS, **typed}) == read(TUSKERS)


@pytest.mark.parametrize(
    ("field", "typed", "stored"),
    [
        ("category", "H&L", "heroes"),
        ("items", ["Headsman’s Axe"], ("headsmans-axe",)),
        ("traits", ["Regeneration (4+)"], ("regeneration:4+",)),
    ],
)
def test_a_name_is_stored_as_its_key(field, typed, stored):
    assert getattr(elf(**{field: typed}), field) == stored


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_by_windows_are_read(encoding):
    assert read_army_file('{"name": "Björn"}\r\n'.encode(encoding), revision=None).name == "Björn"


@pytest.mark.parametrize(
    ("unit", "message"),
    [
        ({"race": "Dwraf"}, 'race: no race "Dwraf". Did you mean "Dwarf"?'),
        ({"race": None}, "race: must be text, not null."),
        ({"armor": []}, 'armor: there is no such key. Did you mean "armour"?'),
        ({"stats": {"mite": 1}}, 'stats.mite: there is no such key. Did you mean "might"?'),
        ({"stats": []}, "stats: must be an object, not a list."),
        ({"stats": {"might": -1}}, "stats.might: must be at least 0, not -1."),
        ({"stats": {"might": 100}}, "stats.might: must be at most 99, not 100."),
        ({"stats": {"might": "5"}}, 'stats.might: must be a whole number, not "5".'),
        ({"stats": {"wounds": 0}}, "stats.wounds: must be at least 1, not 0."),
        ({"stats": {"missile_skill": 7}}, "stats.missile_skill: must be at most 6, not 7."),
        ({"stats": {"missile_attacks": 0}}, "stats.missile_attacks: must be at least 1, not 0."),
        ({"stands": 5}, "stands: must be 4 or 6."),
        ({"kind": "single", "stands": 4}, "stands: must be 1 for a single."),
        ({"kind": "horde"}, "kind: must be 'multi', 'single' or 'character', not \"horde\"."),
        ({"kind": []}, "kind: must be"),
        ({"copies": 0}, "copies: must be at least 1, not 0."),
        ({"copies": 100}, "copies: must be at most 99, not 100."),
        ({"copies": True}, "copies: must be a whole number, not true."),
        ({"copies": 1.5}, "copies: must be a whole number, not 1.5."),
        ({"copies": 10**400}, "copies: must be at most 99, not a number that large."),
        ({"mount": ""}, 'mount: no mount "".'),
        ({"weapons": "Bow"}, 'weapons: must be a list, not "Bow".'),
        ({"weapons": [["Bow"]]}, "weapons[0]: must be text, not a list."),
        ({"weapons": ["Bow", "bow"]}, 'weapons[1]: "Bow" is listed twice.'),
        ({"weapons": ["Shield"]}, 'weapons[0]: no weapon "Shield". There is one, but it is armour.'),
        ({"traits": ["Shock"]}, 'traits[0]: no trait "Shock". Write it with its level: "Shock 1" or "Shock 2".'),
        ({"items": ["Caliburn", "Caliburn"]}, 'items[1]: "Caliburn" is listed twice.'),
        ({"mage": {"level": 6}}, "mage.level: must be at most 5, not 6."),
        ({"mage": {"level": 1, "mana": 1000}}, "mage.mana: must be at most 999, not 1,000."),
        ({"mage": {"level": 1, "realms": ["Fyre"]}}, 'mage.realms[0]: no realm "Fyre". Did you mean "Fire"?'),
        ({"scrolls": [{"realm": "Air"}]}, "scrolls[0].level: is missing."),
        ({"extras": [{"name": "X", "points": 10000}]}, "extras[0].points: must be at most 9,999, not 10,000."),
        ({"name": "x" * 121}, "name: can have at most 120 characters."),
        ({"notes": "x" * 5001}, "notes: can have at most 5,000 characters."),
        ({"name": "a\0b"}, "name: holds a control character"),
        ({"name": "\ud800"}, "name: holds a broken character."),
        ({"race": "\ud800"}, 'race: no race "\\ud800".'),
    ],
)
def test_a_bad_unit_is_refused_by_place(unit, message):
    assert refusal({"units": [{"race": "Elf"}, {"race": "Elf", **unit}]}).startswith(f"units[1].{message}")


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ({"points_limit": math.nan}, "points_limit: must be a whole number, not nan."),
        ({"format": 2, "new": 1}, "format: this file is in a later format"),
        ({"format": True}, "format: must be the number 1."),
        ({"game": "chess"}, "game: must be"),
        ({"type": "book"}, 'type: must be "army" or "list".'),
        ({"game": "mathain", "type": "list"}, 'type: must be "army".'),
        ({"points_limit": 1_000_001}, "points_limit: must be at most 1,000,000"),
        ({"lift_caps": "yes"}, "lift_caps: must be true or false"),
        ({"units": [{}]}, "units[0].race: is missing."),
        ({"units": [7]}, "units[0]: must be an object, not 7."),
        ({"units": [{"race": "Elf"}] * 501}, "units: can have at most 500 entries."),
        ({"units": [{"race": "Imp"}], "custom": {"races": [{"name": "Imp"}]}}, "An admin can import it"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_file_is_refused(document, message):
    assert message in refusal(document)


def test_an_unknown_name_hides_no_other_fault():
    assert len(refusal({"units": [{"race": "Dwraf", "copies": 0}]}).splitlines()) == 2


def test_faults_are_listed_up_to_a_bound():
    faults = refusal({"units": [{"race": "Dwraf"}] * 500}).splitlines()

    assert faults[MAX_FAULTS:] == ["There are more faults after these."]
