"""Each importer, with its file as Notepad, TextEdit and a German or French Excel save it."""

import csv
import io
import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from armybuilder.models import Event
from tests.exchange.test_import_page import faults, paste, upload
from tests.helpers import ROOT, WARRIORS

pytestmark = pytest.mark.django_db

NAME = "Björn’s Höst"
ARMY = {"name": NAME, "rule_pack": {"name": NAME}, "units": [WARRIORS]}
EVENT = {"type": "event", "name": NAME, "players": []}
CUSTOM = {"custom": {"traits": [{"key": "host-0123abcd", "name": NAME, "points": 5}]}}
UNICODE = ["utf-8-sig", "utf-16", "utf-16-be"]


def on_windows(document):
    return json.dumps(document, indent=2, ensure_ascii=False).replace("\n", "\r\n")


def with_curly_quotes(document):
    return re.sub(r'"([^"]*)"', r"“\1”", on_windows(document))


def as_rich_text(document):
    escaped = re.sub(r"[{}\\]", r"\\\g<0>", json.dumps(document))
    return "{\\rtf1\\ansi\\ansicpg1252\n\\f0\\fs24 " + escaped + "}"


def post_file(client, address, content):
    return client.post(address, {"file": SimpleUploadedFile("file.txt", content)})


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_an_army_file(owner, encoding):
    roster = upload(owner, "army.json", on_windows(ARMY).encode(encoding)).context["roster"]

    assert roster.name == NAME
    assert roster.total == 800


@pytest.mark.parametrize("encoding", UNICODE)
def test_an_event_file(owner, encoding):
    post_file(owner, "/events/import/", on_windows(EVENT).encode(encoding))

    assert Event.objects.get().name == NAME


@pytest.mark.parametrize("encoding", UNICODE)
def test_the_admins_file(admin_client, encoding):
    preview = post_file(admin_client, "/admin/custom/import/", on_windows(CUSTOM).encode(encoding))

    assert [outcome.name for outcome in preview.context["outcomes"]] == [NAME]


@pytest.mark.parametrize("address", ["/import/", "/events/import/", "/admin/custom/import/"])
@pytest.mark.parametrize(
    ("saved", "cause"),
    [(with_curly_quotes, "line 2, column 3: JSON needs straight quotes"), (as_rich_text, "saved as rich text")],
)
def test_what_a_word_processor_did_is_named(admin_client, address, saved, cause):
    assert cause in post_file(admin_client, address, saved(ARMY).encode()).text


def test_pasted_curly_quotes_are_named(owner):
    assert "this one is curly" in faults(paste(owner, with_curly_quotes(ARMY)))[0]


@pytest.mark.parametrize(
    ("first_line", "delimiter", "thousands", "decimals", "encoding"),
    [
        pytest.param("", ";", ".", ",00", "cp1252", id="German"),
        pytest.param("sep=;\r\n", ";", ".", "", "cp1252", id="German, naming its delimiter"),
        pytest.param("", "\t", ".", ",0", "utf-16", id="German Unicode text"),
        pytest.param("", ";", "\u00a0", ",00", "cp1252", id="French"),
        pytest.param("", ";", "\u202f", ",00", "utf-8-sig", id="French UTF-8"),
        pytest.param("", ";", "’", ".00", "cp1252", id="Swiss"),
    ],
)
def test_a_spreadsheet_reads_as_the_clean_one_does(owner, first_line, delimiter, thousands, decimals, encoding):
    def as_shown(cell):
        return f"{int(cell):,}".replace(",", thousands) + decimals if cell.isdigit() else cell

    clean = (ROOT / "tests/cases/army.csv").read_text(encoding="utf-8")
    saved = io.StringIO()
    csv.writer(saved, delimiter=delimiter).writerows(map(as_shown, row) for row in csv.reader(io.StringIO(clean)))

    preview = upload(owner, "army.csv", (first_line + saved.getvalue()).encode(encoding))

    assert preview.context["digest"] == upload(owner, "army.csv", clean.encode()).context["digest"]
