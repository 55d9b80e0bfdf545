"""The import page: a preview first, and then what was previewed is stored."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from armybuilder.armies.loading import load
from rules.engine.files import MAX_BYTES
from tests.helpers import ROOT, players_armies, roster_of, url
from tests.made_up_language import unmarked_words

SHEET = (ROOT / "tests/cases/army.csv").read_text(encoding="utf-8")


def upload(client, file_name="Deep Hold.csv", content=None, **fields):
    file = SimpleUploadedFile(file_name, SHEET.encode("utf-16") if content is None else content)
    return client.post("/import/", {"file": file, **fields})


def paste(client, text, **fields):
    return client.post("/import/", {"text": text, **fields})


def confirm(client, preview, **fields):
    return paste(client, preview.context["form"].text_to_mend, confirm=preview.context["digest"], **fields)


def faults(response):
    return list(response.context["form"].non_field_errors())


def test_an_upload_is_previewed(owner):
    assert upload(owner).context["roster"].total == 4_105


def test_a_preview_stores_nothing(owner):
    upload(owner)

    assert not players_armies().exists()


def test_confirming_stores_what_was_previewed(owner):
    confirm(owner, upload(owner))

    assert roster_of(players_armies().get()).total == 4_105


def test_the_name_can_change_between_the_preview_and_the_import(owner):
    confirm(owner, upload(owner), name="Karak")

    assert roster_of(players_armies().get()).name == "Karak"


@pytest.mark.parametrize("change", [{"points_limit": "5000"}, {"lift_caps": "on"}], ids=str)
def test_any_other_change_is_previewed_again(owner, change):
    response = confirm(owner, upload(owner), **change)

    assert response.status_code == 200
    assert not players_armies().exists()


@pytest.mark.parametrize(
    ("fields", "name"),
    [
        ({}, "Deep Hold"),
        ({"name": "Old file", "file_stem": "Old file"}, "Deep Hold"),
        ({"name": "Karak", "file_stem": "Old file"}, "Karak"),
    ],
    ids=["a first file", "another file", "a name of the player's"],
)
def test_a_spreadsheet_is_named_after_its_file_unless_the_player_has_named_it(owner, fields, name):
    assert upload(owner, **fields).context["roster"].name == name


@pytest.mark.parametrize(
    ("fields", "limit"), [({}, 6_000), ({"points_limit": "2,000"}, 2_000), ({"points_limit": ""}, None)]
)
def test_a_spreadsheets_points_limit_is_read_as_typed(owner, fields, limit):
    assert upload(owner, **fields).context["roster"].limit == limit


def test_an_army_file_keeps_its_own_settings(owner):
    assert paste(owner, '{"points_limit": 500}', points_limit="nonsense").context["roster"].limit == 500


def test_a_pasted_export_imports_as_the_same_army(owner, stranger, army):
    text = owner.get(url("exchange:export", army), {"format": "json", "download": ""}).text

    confirm(stranger, paste(stranger, text))

    assert load(players_armies().exclude(pk=army.pk).get()).design == load(army).design


def test_pasted_text_is_taken_as_it_is_and_never_decoded_again(owner):
    assert paste(owner, "Name,Race\n€£™,Elf").context["roster"].cards[0].name == "€£™"


def test_a_faulty_file_imports_nothing(owner):
    response = paste(owner, "Name,Race\nA,Elf\nB,Dwraf", confirm="x")

    assert response.status_code == 422
    assert not players_armies().exists()


def test_a_faulty_file_stays_on_the_page_to_be_mended(owner):
    assert "B,Dwraf</textarea>" in upload(owner, content=b"Name,Race\nB,Dwraf").text


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"text": " "}, "Choose a file, or paste its text."),
        ({"text": "a\0b"}, "This is not a text file that Muster can read. Save it as CSV or JSON, in UTF-8."),
        ({"text": "é" * (MAX_BYTES // 2 + 1)}, "The file is larger than 8 MB, the most that Muster reads."),
        (
            {"text": SHEET, "name": "x" * 121},
            "The army's name was refused. That is too long. It can have at most 120 characters.",
        ),
        ({"text": SHEET, "points_limit": "lots"}, 'The points limit was refused. "lots" is not a whole number.'),
    ],
    ids=["no text", "not text", "too large", "a long name", "a bad limit"],
)
def test_the_page_says_why_it_refuses(owner, fields, fault):
    assert faults(owner.post("/import/", fields)) == [fault]


def test_an_empty_file_is_refused(owner):
    assert faults(upload(owner, content=b"")) == ["The file is empty."]


def test_a_file_named_json_is_never_taken_for_a_spreadsheet(owner):
    (fault,) = faults(upload(owner, file_name="army.JSON", content=b"Name,Race"))

    assert "this is not valid JSON" in fault


@pytest.mark.parametrize(
    "text",
    [
        "",
        "1,2",
        'Name,Race,Mt,Wd,Pr,Stands,Mana,Extras,Armour\n1,Elf,-,0,0,5,1,1,Shield;Shield\n"2\n3,,4.5\n4,5',
        "Name,Race,Ms,Points,1\n2,Elf,4,1,1\n,,,3",
        '{"units": [{"race": "1", "copies": 0, "2": 2}]}',
    ],
    ids=["no text", "no header", "a spreadsheet's faults", "a spreadsheet's notes", "an army file's faults"],
)
def test_faults_and_notes_are_in_the_readers_language(owner, made_up_language, text):
    # What a file calls its parts is the same in every language.
    in_the_file = [*text.splitlines(), "Race", "Stands", "Mage Level", "Extras", "Armour", "units", "race", "copies"]

    notice = re.search(r'<section class="notice.*?</section>', paste(owner, text).text, re.DOTALL)[0]

    assert unmarked_words(notice, allowed=in_the_file) == []
