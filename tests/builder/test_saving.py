"""What a save from an open page changes, refuses and sends back."""

import json
import re

import pytest

from tests.helpers import AWKWARD, faults, roster_of, save, url
from tests.made_up_language import unmarked_words

# The field, what its controls held, and why that is refused.
BAD_FIELDS = [
    ("copies", {"copies": "two"}, 'The copies must be a whole number, not "two".'),
    ("copies", {"copies": ""}, "The copies must be a whole number."),
    ("copies", {"copies": "1,5"}, 'The copies must be a whole number, not "1,5".'),
    ("might", {"might": "-1"}, "The Might must be at least 0, not -1."),
    ("name", {"name": "x" * 121}, "The name can have at most 120 characters."),
    ("size", {"size": "5"}, 'The size cannot be "5".'),
    ("mage", {"mage_level": "1", "mana": "1000"}, "Mana must be at most 999, not 1,000."),
    ("extras", {"extra_name": "", "extra_points": "5", "extra_text": ""}, "The extras, row 1: its name is missing."),
    ("race", {"race": "gone"}, 'The race cannot be "gone", which is not in the catalogue. Reload the page.'),
]


def test_a_save_sets_only_the_fields_that_it_names(owner, unit):
    before = unit.document

    save(owner, unit, ["name"], name=AWKWARD, race="elf", notes="ignored")

    assert unit.document == {**before, "name": AWKWARD}


@pytest.mark.parametrize(("field", "values", "message"), BAD_FIELDS)
def test_a_bad_field_is_refused_by_name(owner, unit, field, values, message):
    reply = save(owner, unit, [field], **values)

    assert reply.status_code == 422
    assert faults(reply) == {field: message}


@pytest.mark.parametrize(("field", "values"), [(field, values) for field, values, _message in BAD_FIELDS])
def test_a_bad_field_does_not_hold_up_the_others(owner, unit, field, values):
    before = unit.document

    save(owner, unit, [field, "notes"], notes="kept", **values)

    assert unit.document == {**before, "notes": "kept"}


@pytest.mark.parametrize("values", [{"copies": ""}, {"might": "-1"}, {"size": "5"}, {"mount": "1"}], ids=str)
def test_a_refusal_is_in_the_players_language(owner, unit, made_up_language, values):
    (refusal,) = faults(save(owner, unit, **values)).values()

    assert unmarked_words(refusal) == []


def test_a_field_that_the_form_does_not_have_is_a_bad_request(owner, unit):
    reply = save(owner, unit, colour="red")

    assert reply.status_code == 400
    assert "There is no field &quot;colour&quot;" in reply.text


def test_a_save_with_an_unknown_field_changes_nothing(owner, unit):
    before = unit.document

    save(owner, unit, copies=2, colour="red")

    assert unit.document == before


@pytest.mark.parametrize(
    "fault", [{"tab": ""}, {"tab": "Not a tab"}, {"turn": "soon"}, {"turn": -1}, {"version": 10**9}], ids=str
)
def test_a_save_needs_a_sound_stamp(owner, unit, fault):
    stamp = {"tab": "one", "turn": 1, "version": 1, **fault}

    reply = owner.post(url("builder:save-unit", unit), {**stamp, "fields": "copies", "copies": 2})

    assert reply.status_code == 400
    assert "A save needs its tab, turn and version." in reply.text


def test_a_save_is_safe_to_repeat(owner, unit):
    save(owner, unit, turn=2, version=1, copies=5)

    repeat = save(owner, unit, turn=2, version=1, copies=5)

    assert repeat.status_code == 200
    assert unit.version == 2


def test_a_save_that_a_later_one_has_overtaken_is_dropped(owner, unit):
    save(owner, unit, turn=2, version=1, copies=5)

    late = save(owner, unit, turn=1, version=1, copies=3)

    assert late.status_code == 200
    assert unit.document["copies"] == 5


def test_a_save_that_changes_nothing_still_overtakes_an_earlier_one(owner, unit):
    save(owner, unit, turn=2, copies=1)

    save(owner, unit, turn=1, copies=3)

    assert unit.document["copies"] == 1


def test_a_reply_holds_only_the_regions_that_changed(owner, unit):
    page = owner.get(url("builder:unit", unit)).text
    on_the_page = re.findall(r'id="(r-\w+)" data-digest="(\w+)"', page)
    held = " ".join(f"{region}:{digest}" for region, digest in on_the_page)

    reply = save(owner, unit, held=held, copies=2)

    assert re.findall(r'id="r-(\w+)"', reply.text) == ["headline", "seen", "history", "uncommon", "dock", "bill"]


# Two tabs


def test_edits_to_different_units_both_stand(owner, army, unit):
    save(owner, army.units.first(), tab="two", version=1, copies=4)
    save(owner, unit, tab="one", version=1, copies=2)

    assert [card.copies for card in roster_of(army).cards] == [4, 2]


def test_a_stale_save_is_told_the_new_version(owner, unit):
    save(owner, unit, tab="one", version=1, copies=2)

    stale = save(owner, unit, tab="two", version=1, copies=9)

    assert stale.status_code == 409
    assert json.loads(stale["Muster-Save"]) == {"version": 2}


def test_a_stale_save_changes_nothing(owner, unit):
    save(owner, unit, tab="one", version=1, copies=2)

    save(owner, unit, tab="two", version=1, copies=9)

    assert unit.document["copies"] == 2


@pytest.mark.parametrize(
    ("theirs", "mine", "expected"),
    [
        pytest.param(
            {"traits": ["shock:2", "drilled"]},
            {"traits": ["trample:1", "shock:2", "fearless"]},
            {"traits": ["shock:2", "drilled", "fearless"]},
            id="different changes to one list",
        ),
        pytest.param({"traits": ["terror"]}, {"traits": ["terror"]}, {"traits": ["terror"]}, id="the same change"),
        pytest.param({"might": 6}, {"attacks": ""}, {"stats": {"might": 6}}, id="one stat set and one reset"),
        pytest.param({"name": "Theirs", "copies": 2}, {"name": "Mine"}, {"name": "Mine", "copies": 2}, id="a clash"),
        pytest.param({"size": "character"}, {"size": "6"}, {"kind": "multi", "stands": 6}, id="no sense together"),
    ],
)
def test_adding_my_changes_keeps_the_other_tabs_too(owner, unit, theirs, mine, expected):
    base = json.dumps(unit.document)
    save(owner, unit, tab="two", **theirs)

    reply = save(owner, unit, list(mine), base=base, **mine)

    assert reply.status_code == 200
    assert {field: unit.document[field] for field in expected} == expected
