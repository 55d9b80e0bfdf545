"""Passing custom entries from site to site."""

import json

import pytest
from django.contrib.auth.models import User
from django.contrib.messages import get_messages
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from armybuilder.games.army_file import read_army_file, write_army_file
from armybuilder.games.registry import price_army
from rules import models
from rules.admin.exchange.importing import import_entries
from rules.catalogue import current_catalogue, current_revision, mark_changed
from rules.engine.files import BadFile
from rules.engine.legions.catalogue import book
from rules.engine.legions.custom import MAX_CUSTOM_ENTRIES, all_custom, count_custom
from tests.helpers import card, read

EXPORT = "/admin/custom/export/"
IMPORT = "/admin/custom/import/"


@pytest.fixture
def club(db):
    """Twelve custom entries, of every kind, with references among them."""
    blessed = models.Trait.objects.create(name="Blessed", points=9)
    small = models.Trait.objects.create(name="Small", points=3)
    blessed.includes = [small.key, "fearless"]  # so the file names Small before it gives it
    blessed.save()
    rage = models.Trait.objects.create(name="Rage", levels=[["1", 5], ["2", 12]])
    imp = models.Race.objects.create(name="Imp", traits=[blessed.key, f"{rage.key}:2"], **book().races["goblin"].line)
    models.Item.objects.create(name="Imp Bane", kind="weapon", points=7, against_race=imp.key)
    ice = models.Realm.objects.create(name="Ice", plane="Earth")
    models.Spell.objects.create(name="Chill", level=1, realm=ice)
    models.Mount.objects.create(name="Goat", move=7)
    models.Armour.objects.create(name="Buckler", slot="shield", protection=1)
    models.MeleeWeapon.objects.create(name="Halberd", points=8, two_handed=True)
    models.MissileWeapon.objects.create(name="Blowpipe", close=6, might=3)
    models.WarMachine.objects.create(name="Mortar", long=15, long_hits="D6-1", might=10)


@pytest.fixture
def export(admin_client, club):
    return admin_client.get(EXPORT).text


@pytest.fixture
def our_small(export):
    """The site is now another, which has its own trait of one of the club's names."""
    become_another_site()
    return models.Trait.objects.create(name="small", points=4)


@pytest.fixture
def imps(club):
    return read({"race": "Imp", "mage": {"level": 1, "realms": ["Ice"]}}, live=True)


def become_another_site():
    for model in reversed(models.LEGIONS_MODELS.values()):
        model.objects.filter(custom=True).delete()


def preview(client, text):
    return client.post(IMPORT, {"file": SimpleUploadedFile("entries.json", text.encode())})


def outcomes(client, text):
    return {outcome.name: outcome for outcome in preview(client, text).context["outcomes"]}


def confirm(client, text, replace=()):
    previewed = preview(client, text).context["text"]
    return client.post(IMPORT, {"text": previewed, "confirm": "Import", "replace": replace})


def by_name(custom):
    return {row["name"]: row for rows in custom.values() for row in rows}


def custom_entries():
    return by_name(all_custom(current_catalogue()))


def test_a_preview_shows_every_new_entry(admin_client, export):
    become_another_site()

    assert [outcome.state for outcome in outcomes(admin_client, export).values()] == ["new"] * 12


def test_a_preview_saves_nothing(admin_client, export):
    become_another_site()

    preview(admin_client, export)

    assert custom_entries() == {}


def test_entries_arrive_whole_on_another_site(admin_client, export):
    sent = custom_entries()
    become_another_site()

    confirm(admin_client, export)

    assert custom_entries() == sent


def test_entries_that_were_imported_before_are_the_same(admin_client, export):
    become_another_site()
    confirm(admin_client, export)

    assert {outcome.state for outcome in outcomes(admin_client, export).values()} == {"same"}


def test_a_clash_shows_what_differs(admin_client, export, our_small):
    assert "points: 4 here, 3 in the file" in preview(admin_client, export).text


def test_ours_is_kept_in_a_clash(admin_client, export, our_small):
    confirm(admin_client, export)

    assert current_catalogue().traits[our_small.key].points == 4


def test_ours_is_replaced_if_it_is_ticked(admin_client, export, our_small):
    confirm(admin_client, export, replace=[outcomes(admin_client, export)["Small"].id])

    assert current_catalogue().traits[our_small.key].points == 3


def test_new_entries_name_ours_in_place_of_theirs(admin_client, export, our_small):
    confirm(admin_client, export)

    assert our_small.key in models.Trait.objects.get(name="Blessed").includes


def test_an_import_says_what_it_did(admin_client, export, our_small):
    response = confirm(admin_client, export)

    assert [str(message) for message in get_messages(response.wsgi_request)] == ["Added 11, replaced 0, kept 1."]


def test_a_replacement_that_would_be_refused_is_not_offered(admin_client, export):
    document = json.loads(export)
    by_name(document["custom"])["Rage"]["levels"].pop()

    page = preview(admin_client, json.dumps(document)).text

    assert "Rage 2 has to stay" in page
    assert "Replace ours" not in page


def test_an_army_file_carries_the_entries_that_it_needs(imps):
    document = json.loads(write_army_file(imps, current_catalogue()))

    assert set(by_name(document["custom"])) == {"Imp", "Blessed", "Small", "Rage", "Ice", "Chill"}


def test_a_site_without_those_entries_refuses_the_army_file(imps):
    text = write_army_file(imps, current_catalogue())
    become_another_site()

    with pytest.raises(BadFile, match='"Imp" is a custom entry that this site lacks'):
        read_army_file(text.encode(), current_revision())


def test_the_army_file_opens_at_its_price_once_its_entries_are_imported(admin_client, imps):
    text = write_army_file(imps, current_catalogue())
    total = price_army(imps, current_revision()).total
    become_another_site()

    confirm(admin_client, text)

    army = read_army_file(text.encode(), current_revision())
    assert price_army(army, current_revision()).total == total


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"might": 13}, "Might 13 is past its cap of 12."),
        ({"traits": ["unknown"]}, "not one of the available choices"),
        ({"traits": "undead"}, "has the wrong type"),
        ({"move": 5.0}, "cannot be 5.0: a number must be whole"),
        ({"key": "dwarf"}, "the key that an export gives it"),
        ({"wings": 2}, 'there is no key "wings"'),
    ],
)
def test_a_bad_entry_stops_the_whole_file(admin_client, export, change, fault):
    document = json.loads(export)
    document["custom"]["races"][0] |= change
    become_another_site()

    response = admin_client.post(IMPORT, {"text": json.dumps(document), "confirm": "Import"})

    first_fault = str(response.context["faults"][0])
    assert first_fault.startswith("custom.races[0]")
    assert fault in first_fault
    assert custom_entries() == {}


def test_an_empty_file_is_refused(admin_client):
    assert "The file is empty." in preview(admin_client, "").text


def test_a_stranger_is_sent_to_sign_in(client, db):
    assert client.get(EXPORT).status_code == 302


@pytest.mark.parametrize(("method", "address"), [("GET", EXPORT), ("POST", IMPORT)])
def test_staff_need_permission(client, db, method, address):
    client.force_login(User.objects.create_user("clerk", is_staff=True))

    assert client.generic(method, address).status_code == 403


def many_traits(count):
    rows = [{"key": f"trait-{number:08}", "name": f"Trait {number} x", "points": 1} for number in range(count)]
    return json.dumps({"custom": {"traits": rows}}).encode()


def test_a_preview_opens_no_transaction_and_writes_nothing(db):
    with CaptureQueriesContext(connection) as queries:
        import_entries(many_traits(20), set(), commit=False)

    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_the_most_entries_that_a_site_can_have_are_imported_again_in_few_queries(
    admin_client, django_assert_max_num_queries
):
    import_entries(many_traits(MAX_CUSTOM_ENTRIES), set(), commit=True)
    export = admin_client.get(EXPORT).content
    models.Trait.objects.filter(custom=True)._raw_delete("default")  # with no signal for each
    mark_changed()

    with django_assert_max_num_queries(70):
        import_entries(export, set(), commit=True)

    assert count_custom(current_catalogue()) == MAX_CUSTOM_ENTRIES


def test_a_site_can_have_no_more_than_a_file_can_hold(admin_client, club, monkeypatch):
    monkeypatch.setattr("rules.admin.legions.forms.MAX_CUSTOM_ENTRIES", 12)

    assert "Delete one first" in admin_client.post("/admin/rules/realm/add/", {"name": "Ash", "plane": "Earth"}).text


def test_a_retired_trait_that_a_race_has_is_imported_again(admin_client, club):
    models.Trait.objects.filter(name="Blessed").update(retired=True)
    mark_changed()
    export = admin_client.get(EXPORT).content
    become_another_site()

    import_entries(export, set(), commit=True)

    assert count_custom(current_catalogue()) == 12


def test_a_custom_melee_weapons_card_shows_its_rules(db):
    models.MeleeWeapon.objects.create(name="Halberd", points=8, two_handed=True, to_wound=1)

    (detail,) = card(weapons=["Halberd"], live=True).details

    assert detail.text == "+1 to wound. Needs both hands."
