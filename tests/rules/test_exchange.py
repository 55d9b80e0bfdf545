"""Passing custom entries from site to site."""

import json

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile

from armybuilder.games.army_file import read_army_file, write_army_file
from armybuilder.games.registry import LEGIONS
from rules import models
from rules.catalogue import current_catalogue, current_revision
from rules.engine.files import BadFile
from rules.engine.legions.catalogue import book
from rules.engine.legions.custom import all_custom
from tests.helpers import read

EXPORT, IMPORT = "/admin/custom/export/", "/admin/custom/import/"


@pytest.fixture
def club(db):
    """One custom entry of each kind, with references among them."""
    blessed = models.Trait.objects.create(name="Blessed", points=9)
    small = models.Trait.objects.create(name="Small", points=3)
    blessed.includes = [small.key, "fearless"]
    blessed.save()
    rage = models.Trait.objects.create(name="Rage", levels=[["1", 5], ["2", 12]])
    imp = models.Race.objects.create(name="Imp", traits=[blessed.key, f"{rage.key}:2"], **book().races["goblin"].line)
    models.Item.objects.create(name="Imp Bane", kind="weapon", points=7, against_race=imp.key)
    models.Spell.objects.create(name="Chill", level=1, realm=models.Realm.objects.create(name="Ice", plane="Earth"))
    models.Mount.objects.create(name="Goat", move=7)
    models.Armour.objects.create(name="Buckler", slot="shield", protection=1)
    models.MeleeWeapon.objects.create(name="Halberd", points=8, two_handed=True)
    models.MissileWeapon.objects.create(name="Blowpipe", close=6, might=3)
    models.WarMachine.objects.create(name="Mortar", long=15, long_hits="D6-1", might=10)


def become_another_site():
    for model in reversed(models.LEGIONS_MODELS.values()):
        model.objects.filter(custom=True).delete()


def preview(client, data):
    return client.post(IMPORT, {"file": SimpleUploadedFile("entries.json", data)})


def confirm(client, data, replace=()):
    return client.post(IMPORT, {"text": preview(client, data).context["text"], "confirm": "1", "replace": replace})


def by_name(custom):
    return {row["name"]: row for rows in custom.values() for row in rows}


def test_entries_arrive_whole_on_another_site_and_a_preview_saves_nothing(admin_client, club):
    before, data = all_custom(current_catalogue()), admin_client.get(EXPORT).content
    become_another_site()
    assert [outcome.state for outcome in preview(admin_client, data).context["outcomes"]] == ["new"] * 12
    assert all_custom(current_catalogue()) == {}
    confirm(admin_client, data)
    assert by_name(all_custom(current_catalogue())) == by_name(before)
    assert {outcome.state for outcome in preview(admin_client, data).context["outcomes"]} == {"same"}


def test_a_clash_is_shown_and_ours_is_kept_unless_ticked(admin_client, club):
    data = admin_client.get(EXPORT).content
    become_another_site()
    ours = models.Trait.objects.create(name="small", points=4)
    (clash,) = (outcome for outcome in preview(admin_client, data).context["outcomes"] if outcome.state == "clash")
    assert "points: 4 here, 3 in the file" in clash.differences
    confirm(admin_client, data)
    assert current_catalogue().traits[ours.key].points == 4
    assert ours.key in models.Trait.objects.get(name="Blessed").includes
    confirm(admin_client, data, [clash.id])
    assert current_catalogue().traits[ours.key].points == 3


def test_a_replacement_that_would_be_refused_is_not_offered(admin_client, club):
    document = json.loads(admin_client.get(EXPORT).content)
    by_name(document["custom"])["Rage"]["levels"].pop()
    page = preview(admin_client, json.dumps(document).encode()).text
    assert ("Rage 2 has to stay" in page, "Replace ours" in page) == (True, False)


def test_an_army_file_carries_the_entries_that_it_needs(admin_client, club):
    army = read({"race": "Imp", "mage": {"level": 1, "realms": ["Ice"]}}, live=True)
    total, data = LEGIONS.price(army, current_catalogue()).total, write_army_file(army, current_catalogue()).encode()
    assert set(by_name(json.loads(data)["custom"])) == {"Imp", "Blessed", "Small", "Rage", "Ice", "Chill"}
    become_another_site()
    with pytest.raises(BadFile, match='"Imp" is a custom entry that this site lacks'):
        read_army_file(data, current_revision())
    confirm(admin_client, data)
    assert LEGIONS.price(read_army_file(data, current_revision()), current_catalogue()).total == total


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"might": 13}, "Might 13 is past its cap of 12."),
        ({"traits": ["unknown"]}, "not one of the available choices"),
        ({"traits": "undead"}, "has the wrong type"),
        ({"key": "dwarf"}, "the key that an export gives it"),
        ({"wings": 2}, 'there is no key "wings"'),
    ],
)
def test_a_bad_entry_stops_the_whole_file(admin_client, club, change, fault):
    document = json.loads(admin_client.get(EXPORT).content)
    document["custom"]["races"][0] |= change
    become_another_site()
    response = admin_client.post(IMPORT, {"text": json.dumps(document), "confirm": "1"})
    assert response.context["faults"][0].startswith("custom.races[0]")
    assert fault in response.context["faults"][0]
    assert all_custom(current_catalogue()) == {}


def test_it_needs_permission(client, db):
    assert client.get(EXPORT).status_code == 302
    client.force_login(User.objects.create_user("clerk", is_staff=True))
    assert (client.get(EXPORT).status_code, client.post(IMPORT).status_code) == (403, 403)
