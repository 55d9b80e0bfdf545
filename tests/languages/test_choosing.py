"""Whose language a page, a mail or a file is in."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.contrib.auth.models import User
from django.core import mail
from django.test import Client
from django.urls import reverse
from django.utils import translation

from armybuilder.armies.editor import editing
from rules.engine.messages import in_context
from rules.models import MissileWeapon
from tests.helpers import WARRIORS, give_army, url

pytestmark = pytest.mark.django_db

GERMAN = {"Accept-Language": "de"}
FRENCH = {"Accept-Language": "fr"}


@pytest.mark.parametrize(
    ("asked", "given"),
    [("de-AT", "de"), ("fr-CA,en;q=0.5", "fr"), ("es-419", "es"), ("it,es;q=0.5", "es"), ("en-US,de", "en-gb")],
)
def test_a_page_follows_the_browser(client, asked, given):
    assert f'<html lang="{given}">' in client.get("/bin/", headers={"Accept-Language": asked}).text


def test_a_language_that_muster_lacks_gets_english_in_djangos_own_words_too(client):
    page = client.post(reverse("accounts:sign-up"), headers={"Accept-Language": "it"}).text

    assert "This field is required." in page


def test_a_choice_outweighs_the_browser(client):
    client.post("/language/", {"language": "es"})

    assert '<html lang="es">' in client.get("/bin/", headers=GERMAN).text


def test_a_choice_outlasts_the_browsers_closing(client):
    reply = client.post("/language/", {"language": "es"})

    assert reply.cookies["django_language"]["max-age"] > 365 * 24 * 60 * 60


def test_a_choice_leads_back_to_its_page(client):
    assert client.post("/language/", {"language": "fr", "next": "/odds/?facing=flank"}).url == "/odds/?facing=flank"


def test_a_roster_frozen_in_german_reads_in_french_as_a_live_one_does(owner, stranger, army):
    owner.post(url("sharing:freeze", army), headers=GERMAN)

    frozen = stranger.get(reverse("sharing:frozen", args=[army.frozen.get().token]), headers=FRENCH)

    assert "6\xa0000" in frozen.text
    assert "Punkte" not in frozen.text


def test_a_players_words_are_not_translated_even_when_muster_has_the_same(owner, army):
    army.units.update(document={"race": "elf", "name": "Armies"})

    page = owner.get(reverse("sharing:roster", args=[army.share_token]), headers=GERMAN)

    assert ">Armies<" in page.text.replace("\n", "")


def test_a_mail_is_in_the_language_of_whoever_asked_for_it(client, settings):
    settings.MAIL_IS_SET_UP = True
    User.objects.create_user("1", "1@example.org", "a long enough password")

    client.post(reverse("accounts:reset-password"), {"email": "1@example.org"}, headers=GERMAN)

    assert "Passwort" in mail.outbox[0].subject
    assert "Passwort" in mail.outbox[0].body


@pytest.mark.parametrize("export", ["json", "csv"])
def test_a_file_is_the_same_in_every_language(owner, army, export):
    address = url("exchange:export", army)

    german = owner.get(address, {"format": export, "download": "1"}, headers=GERMAN)

    assert german.content == owner.get(address, {"format": export, "download": "1"}).content


def test_download_everything_is_the_same_in_every_language(owner, army):
    def files_for(headers):
        archive = ZipFile(BytesIO(owner.get(reverse("accounts:download-everything"), headers=headers).content))
        return {name: archive.read(name) for name in archive.namelist()}

    assert files_for(GERMAN) == files_for({})


@pytest.mark.parametrize(
    "document",
    [
        {"points_limit": 2000, "units": [{"race": "Giant", "stands": 6, "copies": 9}]},
        {"units": [{"race": "Elf", "copies": 12345}]},
    ],
    ids=["an illegal army", "a refusal"],
)
def test_the_api_answers_alike_in_every_language(document):
    def answer(headers):
        return Client().post("/api/price", json.dumps(document), content_type="application/json", headers=headers)

    assert answer(GERMAN).content == answer({}).content


def test_a_samples_description_is_translated_and_its_file_is_not(owner):
    english = "A wall of shields"
    address = owner.post("/samples/dwarf-holds/", headers=GERMAN).url

    assert english not in owner.get(f"{address}print/", headers=GERMAN).text
    assert english in owner.get(f"{address}export/", {"format": "json", "download": "1"}, headers=GERMAN).text


@pytest.mark.parametrize(("language", "word"), [("en-gb", "Save"), ("de", "Schutzwurf")])
def test_a_wording_with_two_meanings_gets_the_one_that_is_meant(language, word):
    with translation.override(language):
        assert str(in_context("saving throw", "Save")) == word


def test_a_battle_begun_in_german_with_no_names_reads_in_english(owner):
    army = give_army(owner, WARRIORS, name="")
    owner.post(url("battles:new", army), headers=GERMAN)

    assert "Unnamed army against The enemy" in owner.get("/battles/").text


def test_a_battle_with_no_names_reads_in_german(owner):
    owner.post(url("battles:new", give_army(owner, WARRIORS, name="")))

    assert "The enemy" not in owner.get("/battles/", headers=GERMAN).text


def test_a_changed_rule_that_was_noticed_in_german_reads_in_english(owner):
    army = give_army(owner, {"race": "Human", "weapons": ["Bow"]})
    bow = MissileWeapon.objects.get(key="bow")
    bow.long += 2
    bow.save()
    with translation.override("de"), editing(army):
        pass

    assert "long range went from" in owner.get(url("builder:army", army)).text


def test_a_files_name_is_the_same_in_every_language(owner):
    address = url("exchange:export", give_army(owner, WARRIORS, name=""))

    reply = owner.get(address, {"format": "json", "download": "1"}, headers=GERMAN)

    assert "Unnamed army.json" in reply["Content-Disposition"]
