"""What one command changes and refuses, what a repeat of it does, and how two people's interleave."""

import json
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from armybuilder.builder.services import commands
from armybuilder.models import AppliedCommand
from tests.commands import choose, page_of, refusal, send, set_field, type_in
from tests.helpers import AWKWARD, RUNECALLER, give_army, players_armies, roster_of, url
from tests.made_up_language import unmarked_words

REFUSED = [
    ({"field": "copies", "text": "two"}, '"two" is not a whole number.'),
    ({"field": "copies", "text": ""}, "Type a whole number."),
    ({"field": "stats.might", "text": "-1"}, "That is too low. The least is 0."),
    ({"field": "name", "text": "x" * 121}, "That is too long. It can have at most 120 characters."),
    ({"field": "kind", "key": "5"}, "That is no longer on offer."),
    ({"field": "mage.mana", "text": "3"}, "It is no mage. Choose a level first."),
    ({"field": "race", "key": "gone"}, "That is no longer on offer."),
    ({"field": "armour.body", "key": "gone"}, "That is no longer on offer."),
    ({"field": "colour", "key": "red"}, "That is no longer on offer."),
    ({"field": "name", "rows": "extras", "row": "gone", "text": "Oath"}, "The row that this was in has been removed."),
]


def test_a_command_sets_only_its_own_field(owner, unit):
    before = unit.document

    type_in(owner, unit, name=AWKWARD)

    assert unit.document == {**before, "name": AWKWARD}


@pytest.mark.parametrize(("values", "reason"), REFUSED)
def test_a_bad_value_is_refused_in_a_sentence_and_changes_nothing(owner, unit, values, reason):
    before = unit.document

    reply = set_field(owner, unit, **values)

    assert refusal(reply) == reason
    assert unit.document == before


@pytest.mark.parametrize("values", [values for values, _reason in REFUSED[1:]], ids=str)
def test_a_refusal_is_in_the_players_language(owner, unit, made_up_language, values):
    assert unmarked_words(refusal(set_field(owner, unit, **values))) == []


def test_a_reply_is_the_senders_own_page(owner, army, unit):
    other_unit = army.units.first()

    assert set_field(owner, unit, "copies", text=2, page=page_of(other_unit))["Muster-Page"] == page_of(other_unit)


def test_a_sender_on_another_armys_page_gets_no_page(owner, unit):
    assert set_field(owner, unit, "copies", text=2, page=page_of(give_army(owner))).status_code == 204


def test_a_command_for_an_army_in_the_bin_says_so(owner, army, unit):
    owner.post(url("armies:delete", army))

    assert "in the bin" in refusal(type_in(owner, unit, copies=2))


# Repeats


def test_a_late_repeat_does_not_overwrite_a_newer_edit(owner, unit):
    set_field(owner, unit, "copies", text=3, id="first")
    set_field(owner, unit, "copies", text=5)

    repeat = set_field(owner, unit, "copies", text=3, id="first")

    assert repeat.status_code == 200
    assert unit.document["copies"] == 5


def test_a_second_tap_on_duplicate_makes_no_second_copy_and_opens_the_first(owner, army, unit):
    first, second = (send(owner, "builder:duplicate-unit", unit, id="1", opens_from=page_of(unit)) for _ in range(2))

    assert army.units.count() == 3
    assert second["Muster-Page"] == first["Muster-Page"] != page_of(unit)


@pytest.mark.parametrize(
    "address", ["/armies/new/", "/samples/mathain/", "/armies/{0.slug}/duplicate/", "/r/{0.share_token}/copy/"]
)
def test_a_second_tap_makes_no_second_army(owner, army, address):
    first, second = (owner.post(address.format(army), {"command_id": "1"}) for _ in range(2))

    assert players_armies().count() == 2
    assert first.url == second.url


@pytest.mark.parametrize(("days", "is_remembered"), [(59, True), (61, False)])
def test_an_id_is_remembered_for_60_days(owner, unit, monkeypatch, days, is_remembered):
    monkeypatch.setattr(commands, "FORGETTING_EVERY", 1)
    set_field(owner, unit, "copies", text=3, id="old")
    AppliedCommand.objects.update(applied=timezone.now() - timedelta(days=days))

    set_field(owner, unit, "copies", text=4)

    assert AppliedCommand.objects.filter(command_id="old").exists() == is_remembered


# Two people


def test_the_later_body_armour_replaces_the_earlier(owner, friend, unit):
    choose(owner, unit, "armour.body", "heavy-armour")

    choose(friend, unit, "armour.body", "light-armour")

    assert unit.document["armour"] == ["shield", "light-armour"]


def test_the_later_level_of_a_trait_replaces_the_earlier(owner, friend, unit):
    choose(owner, unit, "traits", "regeneration:6+")

    choose(friend, unit, "traits", "regeneration:4+")

    assert unit.document["traits"] == ["trample:1", "shock:2", "regeneration:4+"]


@pytest.mark.parametrize("target", ["army", "unit"])
def test_text_that_has_changed_since_is_not_overwritten(owner, friend, request, target):
    target = request.getfixturevalue(target)
    set_field(friend, target, "notes", text="Theirs", was="")

    reply = set_field(owner, target, "notes", text="Mine", was="")

    assert reply.json()["stored"] == "Theirs"
    assert target.document["notes"] == "Theirs"


def test_text_follows_on_from_what_was_tidied_when_it_was_stored(owner, unit):
    set_field(owner, unit, "name", text="Iron ", was="Dwarf Tuskers")

    set_field(owner, unit, "name", text="Iron Boars", was="Iron ")

    assert unit.document["name"] == "Iron Boars"


# Rows


@pytest.fixture
def mage(owner):
    """It has one extra."""
    return give_army(owner, RUNECALLER).units.get()


def test_two_edits_to_one_extra_leave_one_extra(owner, mage):
    set_field(owner, mage, "points", rows="extras", row="0of1", text=20)

    set_field(owner, mage, "name", rows="extras", row="0of1", text="Sworn", was="Oathbound")

    assert mage.document["extras"] == [{"name": "Sworn", "points": 20, "text": "Never evades."}]


def test_a_row_is_still_found_when_one_before_it_has_gone(owner, mage):
    send(owner, "builder:add-row", mage, rows="extras", row="new")
    send(owner, "builder:remove-row", mage, rows="extras", row="0of1")

    set_field(owner, mage, "points", rows="extras", row="new", text="1,000")

    assert mage.document["extras"] == [{"name": "Extra", "points": 1000, "text": ""}]


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_row_ids_stay_out_of_files(owner, mage, kind):
    send(owner, "builder:add-row", mage, rows="extras", row="rowid123")

    text = owner.get(url("exchange:export", mage.army), {"format": kind, "download": ""}).text

    assert "Oathbound" in text
    assert "rowid123" not in text


# A page from before an upgrade, or from before its player was signed out

OLD_SAVE = {"tab": "one", "turn": 1, "version": 1, "fields": "copies", "copies": 9}


def test_an_old_tabs_save_is_told_to_reload(owner, unit):
    reply = owner.post(url("builder:old-save-unit", unit), OLD_SAVE)

    assert "reload the page" in json.loads(reply["Muster-Save"])["faults"]["copies"]


@pytest.mark.parametrize("route", ["builder:old-save-unit", "builder:duplicate-unit", "builder:remove-unit"])
def test_an_old_tab_changes_nothing(owner, army, unit, route):
    before = roster_of(army)

    reply = owner.post(url(route, unit), OLD_SAVE)

    assert "Reload the page" in reply.text
    assert roster_of(army) == before


def test_a_command_queued_for_an_account_waits_for_that_account(owner, unit):
    account = User.objects.create_user("borri")
    headers = {"Muster-Owner": f"account-{account.pk}"}

    reply = owner.post(url("builder:set-field", unit), {"id": "1", "field": "copies", "text": 2}, headers=headers)

    assert reply.status_code == 401
