"""Files as people bring them, and every file that Muster exports."""

import csv
import io
import json
import unicodedata

import pytest
from django.core.management import CommandError, call_command

from armybuilder.armies.loading import load
from armybuilder.exchange import workbooks
from armybuilder.exchange.downloads import file_name
from armybuilder.exchange.spreadsheet.writer import write_spreadsheet
from rules.engine.legions.catalogue import book
from tests.exchange.test_import_page import confirm, faults, paste, upload
from tests.helpers import ROOT, WARRIORS, give_army, players_armies, read, url

FILES = ROOT / "tests/cases/imports"
TOTALS = {
    "ws-column.csv": 688,
    "table.md": 628,
    "plurals.csv": 932,
    "workbook.xlsx": 644,
    "workbook.ods": 942,
    "two-sheets.xls": 942,
}


def upload_case(client, name):
    return upload(client, name, (FILES / name).read_bytes())


def notes(preview):
    return [str(note) for note in preview.context["notes"]]


def as_shown(preview):
    """The boxes under a spreadsheet's preview, as a browser would post them."""
    fields = preview.context["form"].cleaned_data
    return {name: fields[name] or "" for name in ("name", "points_limit", "lift_caps", "stated", "race")}


def imported(client, preview):
    return load(players_armies().get(slug=confirm(client, preview, **as_shown(preview)).url.split("/")[2])).design


def exported(client, army, kind):
    return client.get(url("exchange:export", army), {"format": kind, "download": ""}).content


def priced_by_command(*arguments):
    output = io.StringIO()
    call_command("price", *map(str, arguments), "--json", stdout=output, stderr=io.StringIO())
    return json.loads(output.getvalue())


@pytest.mark.parametrize("name", TOTALS)
def test_the_page_reads_it(owner, name):
    assert upload_case(owner, name).context["roster"].total == TOTALS[name]


@pytest.mark.parametrize("name", TOTALS)
def test_the_command_reads_it(db, name):
    assert priced_by_command(FILES / name)["total"] == TOTALS[name]


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("plurals.csv", '"Elves" was read as Elf.'),
        ("plurals.csv", '"Longbows" was read as Longbow.'),
        ("ws-column.csv", 'Column "WS" was read as Cs (Combat skill).'),
        ("two-sheets.xls", 'The sheet "Army" was read, and not "Ideas".'),
    ],
)
def test_what_was_guessed_is_said(owner, name, note):
    assert note in notes(upload_case(owner, name))


@pytest.mark.parametrize("column", ["Stands", "Category"])
def test_a_hero_of_men_is_a_human_character(owner, column):
    (unit,) = imported(owner, paste(owner, f"Name,Race,{column}\nAldric,Men,Hero")).units

    assert (unit.race, unit.kind, unit.category) == ("human", "character", "heroes")


@pytest.mark.parametrize(("theirs", "ours"), [("BS", '"Ms"'), ("Me", '"Cs"'), ("Sv", '"Pr"')])
def test_a_stat_on_another_scale_is_refused_with_ours_named(owner, theirs, ours):
    (fault,) = faults(paste(owner, f"Name,Race,{theirs}\nA,Elf,4"))

    assert f"Muster's is {ours}" in fault


@pytest.mark.parametrize(
    "text",
    [
        'Here is "my army":\r\n```csv\r\nName,Race\r\nA,Elf\r\n```\r\nEnjoy!',
        '```json\n{"units": [{"race": "Elf"}]}\n```',
        "# Mine\n\n| **Name** | Race |\n|:--|:-:|\n| A \\| B | *Elf* |\n\nThat is all, for now.",
        "Name | Race\n--- | ---\nA | Elf",
    ],
    ids=["fenced CSV", "fenced JSON", "a table among talk", "a table with no edges"],
)
def test_what_a_chat_puts_around_it_is_ignored(owner, text):
    assert paste(owner, text).context["roster"].total == 628


def test_a_workbook_with_a_cell_in_its_far_corner_is_refused(owner):
    assert "too large" in faults(upload_case(owner, "far-corner.xlsx"))[0]


def test_a_workbook_that_unpacks_past_the_limit_is_refused(owner, monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_MEGABYTES", 0.001)

    assert "too large" in faults(upload_case(owner, "workbook.xlsx"))[0]


def test_with_no_race_column_the_page_asks(owner):
    assert "Race of every unit" in paste(owner, "Name,Stands\nA,4").text


def test_the_race_that_is_chosen_is_every_units(owner):
    assert paste(owner, "Name,Stands\nA,4\nTotal,4", race="Elf").context["roster"].total == 628


def test_with_no_race_column_the_command_takes_one(db, tmp_path):
    (tmp_path / "a.csv").write_text("Name,Stands\nA,4")

    assert priced_by_command(tmp_path / "a.csv", "--race=Elf")["total"] == 628
    with pytest.raises(CommandError, match="--race"):
        priced_by_command(tmp_path / "a.csv")


@pytest.mark.parametrize("kind", ["r", "f"])
def test_a_pasted_link_offers_a_copy(owner, stranger, army, kind):
    owner.post(url("sharing:freeze", army))
    token = army.share_token if kind == "r" else army.frozen.get().token

    assert imported(stranger, paste(stranger, f" http://testserver/{kind}/{token}/\n")) == load(army).design


def test_a_link_to_another_site_is_explained(owner):
    assert "another site" in faults(paste(owner, "https://example.org/r/abc/"))[0]


@pytest.mark.parametrize(("kind", "name"), [("text", "text"), ("markdown", "Markdown"), ("chat", "chat")])
def test_an_export_for_people_is_named(owner, army, kind, name):
    (fault,) = faults(upload(owner, "army.txt", exported(owner, army, kind)))

    assert fault.startswith(f"This is Muster's {name} export")


def test_the_text_export_of_format_1_is_named(owner):
    assert "Muster's text export" in faults(upload_case(owner, "own-text-export.txt"))[0]


def test_the_zip_of_everything_is_named(owner, army):
    (fault,) = faults(upload(owner, "muster.zip", owner.get("/account/download/").content))

    assert "Download everything. Unzip it" in fault


def test_a_second_tap_on_import_makes_no_second_army(owner):
    preview = paste(owner, "Name,Race\nA,Elf")

    for _tap in range(2):
        confirm(owner, preview, command_id="drawn")

    assert players_armies().count() == 1


# Muster's own files


@pytest.mark.parametrize("kind", ["json", "csv", "csv-semicolons"])
@pytest.mark.parametrize("units", [0, 1])
@pytest.mark.parametrize("limit", [None, 1_234])
def test_an_export_keeps_the_armys_own_settings(owner, kind, units, limit):
    settings = {
        "name": "Borri's / Oath",
        "notes": "=Two;\n-lines\n```\nof it",
        "points_limit": limit,
        "lift_caps": True,
    }
    army = give_army(owner, *[WARRIORS] * units, **settings)

    again = imported(owner, upload(owner, "another name", exported(owner, army, kind)))

    assert again == load(army).design


def test_the_player_can_overrule_what_the_sheet_says(owner, army):
    preview = upload(owner, "a.csv", exported(owner, army, "csv"))

    again = paste(owner, preview.context["form"].text_to_mend, **{**as_shown(preview), "points_limit": "500"})

    assert again.context["roster"].limit == 500


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_an_army_as_large_as_can_be_stored_is_imported_again(owner, kind):
    extras = [{"name": "Long", "text": "x" * 4_900}] * 7
    army = give_army(owner, *[{"race": "Elf", "name": "A", "extras": extras}] * 110)

    assert len(imported(owner, upload(owner, "a", exported(owner, army, kind))).units) == 110


def test_a_note_of_many_lines_survives_the_browsers_line_breaks(owner):
    note = "\n".join(["x" * 49] * 99)
    preview = upload(owner, "a.csv", f'Name,Race,Notes\nA,Elf,"{note}"'.encode())
    text = preview.context["form"].text_to_mend.replace("\n", "\r\n")

    paste(owner, text, confirm=preview.context["digest"])

    assert load(players_armies().get()).design.units[0].notes == note


@pytest.mark.parametrize("written_with", ",;")
@pytest.mark.parametrize("opened_with", ",;\t")
def test_no_cell_is_a_formula_whichever_delimiter_a_program_expects(written_with, opened_with):
    army = read({"race": "Elf", "name": "a;=1+1", "notes": 'b,@x\n+2\t=3;"=4'})

    rows = csv.reader(io.StringIO(write_spreadsheet(army, book(), written_with)), delimiter=opened_with)

    assert [cell for row in rows for cell in row if cell.startswith(("=", "+", "@"))] == []


@pytest.mark.parametrize("name", ["बौनों की सेना", "กองทัพคนแคระที่ยิ่งใหญ่", "Éowyn's Guard"])
def test_a_file_name_keeps_the_whole_name(name):
    assert file_name(unicodedata.normalize("NFD", name), "csv") == f"{name}.csv"


def test_a_heading_gives_its_category_to_the_units_below(owner):
    preview = paste(owner, "Name,Race,Stands\nHeroes,,\nThane,Dwarf,C\nRare:,,\nGuard,Dwarf,4")

    assert [card.category for card in preview.context["roster"].cards] == ["heroes", "rare"]


@pytest.mark.parametrize("cell", ["Heavy Armour and Shield", "Heavy armor & shields", "Heavy Armour + Shield"])
def test_gear_can_be_joined_by_a_word(owner, cell):
    (card,) = paste(owner, f"Name,Race,Armour\nGuard,Dwarf,{cell}").context["roster"].cards

    assert card.gear == ("Hand Weapon", "Heavy Armour", "Shield")


def test_a_pasted_edit_link_is_named(owner, army):
    assert "its edit link" in faults(paste(owner, f"http://testserver/e/{army.edit_token}/"))[0]
