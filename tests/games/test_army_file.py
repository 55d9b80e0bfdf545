import json

import pytest

from armybuilder.games.army_file import read_army_file
from rules.engine.files import BadFile
from tests.helpers import TUSKERS, read


def refusal(data):
    with pytest.raises(BadFile) as refused:
        read_army_file(data if isinstance(data, bytes) else json.dumps(data).encode(), None)
    return str(refused.value)


def test_defaults():
    army = read({"race": "Elf"}, {"race": "Elf", "kind": "character", "weapons": []}, {"race": "Elf", "kind": "single"})
    assert (army.points_limit, army.lift_caps) == (6000, False)
    assert [(u.stands, u.copies, u.category, u.base, u.weapons) for u in army.units] == [
        (4, 1, "common", 40, ("hand-weapon",)),
        (1, 1, "heroes", 25, ("hand-weapon",)),
        (1, 1, "common", 40, ("hand-weapon",)),
    ]


def test_names_match_however_they_are_typed():
    loose = {"race": " dWARF ", "category": "Uncommon", "armour": ["medium armor", "SHIELD"]}
    assert read({**TUSKERS, **loose, "traits": ["Trample +1", "shock (2)"]}) == read(TUSKERS)
    hero = read({"race": "Elf", "category": "H&L", "items": ["Headsman’s Axe"], "traits": ["Regeneration (4+)"]})
    assert hero.units[0].model_dump(include={"category", "items", "traits"}) == {
        "category": "heroes",
        "items": ("headsmans-axe",),
        "traits": ("regeneration:4+",),
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_by_windows(encoding):
    assert read_army_file('{"name": "Björn"}\r\n'.encode(encoding), None).name == "Björn"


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
    ("data", "message"),
    [
        (b"", "The file is empty."),
        (b'{\n"units": [,]}', "line 2, column 11: this is not valid JSON"),
        (b"[]", "The file must hold one JSON object"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"points_limit": ' + b"9" * 5000 + b"}", "thousands of digits"),
        (b'{"points_limit": NaN}', "points_limit: must be a whole number, not nan."),
        (b'{"name": "a", "name": "b"}', 'The key "name" stands twice'),
        (b" " * 1_048_577, "larger than 1 MB"),
        ({"format": 2, "new": 1}, "format: this file is in a later format"),
        ({"format": True}, "format: must be the number 1."),
        ({"game": "chess"}, "game: must be"),
        ({"points_limit": 1_000_001}, "points_limit: must be at most 1,000,000"),
        ({"lift_caps": "yes"}, "lift_caps: must be true or false"),
        ({"units": [{}]}, "units[0].race: is missing."),
        ({"units": [7]}, "units[0]: must be an object, not 7."),
        ({"units": [{"race": "Elf"}] * 501}, "units: can have at most 500 entries."),
        ({"units": [{"race": "Imp"}], "custom": {"races": [{"name": "Imp"}]}}, "An admin can import it"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_file_is_refused(data, message):
    assert message in refusal(data)


def test_every_fault_is_listed_up_to_a_bound():
    assert len(refusal({"units": [{"race": "Dwraf", "copies": 0}]}).splitlines()) == 2
    assert len(refusal({"units": [{"race": "Dwraf"}] * 500}).splitlines()) == 101
