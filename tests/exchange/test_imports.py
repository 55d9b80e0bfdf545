import csv
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from armybuilder.armies.loading import load
from armybuilder.exchange.reading import open_source, read_source
from rules.engine.files import BadFile
from rules.engine.legions.design import ArmySettings
from tests.helpers import ROOT, TUSKERS, WARRIORS, players_armies, read, roster_of, url

CLEAN_FILE = ROOT / "tests/cases/army.csv"
CLEAN = CLEAN_FILE.read_text(encoding="utf-8")
ROWS = list(csv.reader(io.StringIO(CLEAN)))


def imported(data, **settings):
    source = open_source(data if isinstance(data, bytes) else data.encode())
    return read_source(source, None, ArmySettings(**settings))


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def faults(data):
    with pytest.raises(BadFile) as refused:
        imported(data)
    return refused.value.faults


def test_the_clean_file():
    army, notes = imported(CLEAN)
    assert (army.units[0], army.units[2]) == read({**WARRIORS, "copies": 2}, TUSKERS).units
    assert army.units[3].stats == {"combat_skill": 7, "attacks": 4, "leadership": 10}
    assert notes == []


BOOK_LAYOUT = [[*row[:6], f"{row[6]} ({row[7]})", f"{row[8]} ({row[9]})", *row[10:]] for row in ROWS]
BOOK_LAYOUT[0][7] = "Ms (A)"
SPELT_OUT = "UNIT,race,Stands,Qty,Category,Move,Combat Skill,Attacks,Missile skill,missile_attacks,Might,Protection,"
SAME_ARMY = {
    "semicolons": written(ROWS, delimiter=";"),
    "tabs": written(ROWS, delimiter="\t"),
    "all quoted": written(ROWS, quoting=csv.QUOTE_ALL),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": written(ROWS, delimiter="\t").encode("utf-16"),
    "utf-16 with no bom": CLEAN.encode("utf-16-le"),
    "windows-1252": CLEAN.encode("cp1252"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "title": f"sep=;\nThe Deep Hold, 6000 points;;\n\n{written(ROWS, delimiter=';')}",
    "blank rows": CLEAN.replace("\n", "\n\n,,,\n"),
    "totals row": f'{CLEAN}Total{"," * 18}"4,105"\n{"," * 18}4105\n{"," * 17}Grand total:,4105\n',
    "totals in other words": f"{CLEAN}Total points spent,,4105\nTotal (pts),4 units,4105\n",
    "a title in braces": f"{{WIP}} The Deep Hold\n{CLEAN}",
    "short headers": CLEAN.replace("Mv,", "M,").replace("Mt,Pr,Wd,TL", "Str,Pr,W,Ld"),
    "one pair": written([*row[:6], f"{row[6]} ({row[7]})", *row[8:]] for row in ROWS).replace("Ms A", "A"),
    "columns reversed": written(row[::-1] for row in ROWS),
    "spelt out": f"{SPELT_OUT}Wounds,T&L,Mount,Armor,Weapons,Traits,Pts\n{written(ROWS[1:])}",
    "two A columns": CLEAN.replace("Ms A", "A"),
    "the book's layout": written(BOOK_LAYOUT),
    "inches": written([ROWS[0], *([*row[:5], f'{row[5]}"', *row[6:]] for row in ROWS[1:])]),
    "thousands": CLEAN.replace("1324", '"1,324"').replace("4+", "4"),
    "decimals": CLEAN.replace(",4,", ",4.0,"),
    "us spelling": CLEAN.replace("Armour", "Armor"),
}


@pytest.mark.parametrize("variant", SAME_ARMY)
def test_files_as_people_save_them_give_the_same_army(variant):
    army, notes = imported(SAME_ARMY[variant])
    assert army == imported(CLEAN)[0]
    assert bool(notes) == (variant in ("windows-1252", "totals row", "totals in other words"))


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Name,Race,Pr,Armour\nA,Elf,2,Heavy Armour", "Row 2 (A), Pr: 2 is impossible with Heavy Armour, worth +3."),
        ("Name,Race,Mt\n\nA,Elf,4.5", 'Row 3 (A), Mt: "4.5" is not a whole number.'),
        ("Name,Race,Mt\nA,Elf,-", 'Row 2 (A), Mt: "-" could mean 0'),
        ("Name,Race,Wd\nA,Elf,0", "Row 2 (A), Wd: must be at least 1, not 0."),
        ("Name,Race,Mv\nA,Elf,6 (12 F)", 'Row 2 (A), Mv: "6 (12 F)" needs Flying under Traits.'),
        ("Name,Race,Cs,A\nA,Elf,5 (3),4", 'Row 2 (A), A: is "4" here, but "3" beside its skill.'),
        ("Name,Race,Stands\nA,Elf,5", "Row 2 (A), Stands: must be 4, 6, 1, or C"),
        ("Name,Race,Mana\nA,Elf,5", "Row 2 (A), Mage Level: a unit with mana or realms needs a level"),
        ("Name,Race,Mage Level\nA,Elf,9", "Row 2 (A), Mage Level: must be at most 5"),
        ('Name,Race,Extras\nA,Elf,"Oath (5), Vow (6)"', "Row 2 (A), Extras: write"),
        ("Name,Race,Points\nTotal War Band,,800", "Row 2 (Total War Band), Race: is empty."),
        ("Name,Race,Mv,Cs\nTotal War,,4,5", "Row 2 (Total War), Race: is empty."),
        ("Name,Race,Copies\nA,Elf,n/a", 'Row 2 (A), Copies: "n/a" is not a whole number.'),
        ("Name,Race,Cs,Ms,A\nA,Elf,4,4,2", 'Row 1: "A" after Ms could be either attacks.'),
        ("Name,Race,Armour\nA,Elf,Light Armour,Shield", "Row 2 has more cells than the header."),
        ('Name,Race\nA,Elf\n"B,Elf\nC,Elf', 'Row 3: a quote (") is not closed'),
        ("Name,Race,Wepons\nA,Elf,Bow", 'Row 1: there is no column "Wepons". Did you mean "Weapons"?'),
        ("Name,Race,Mt,Might\nA,Elf,4,5", "Row 1: two columns are both Mt."),
        ("Title\nName,Mv,Cs\nA,4,4", "Row 2 looks like the header, but has no Race column."),
        ("Name,Race\n" + "A,Elf\n" * 501, "Row 502: an army holds at most 500 units."),
        (b"PK\x03\x04workbook", "This is a workbook or a zip file. In your spreadsheet program, save it as CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "This is not a text file"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_names_the_row_and_the_cause(text, fault):
    (found,) = faults(text)
    assert found.startswith(fault)


def test_all_of_a_files_faults_come_at_once():
    found = faults('Name,Race,Mt,Traits\nA,Dwraf,x,"Shock, Teror"\nB,Elf,,\nC,Elf,-1,')
    assert [fault.split(":")[0] for fault in found] == [
        *("Row 2 (A), Race", "Row 2 (A), Traits", "Row 2 (A), Traits", "Row 2 (A), Mt", "Row 4 (C), Mt")
    ]


def test_one_fault_hides_no_other():
    found = faults('Name,Race,Pr,Armour,Traits\n"A" x,Elf\nB,Elf,2,Heavy Armour,Teror')
    assert [fault.split(":")[0] for fault in found] == ["Row 2", "Row 3 (B), Traits", "Row 3 (B), Pr"]


def test_copied_cells_keep_their_quotes():
    assert imported('Name\tRace\n"Mad" Jack\tOrc\nB\tElf')[0].units[0].name == '"Mad" Jack'


def test_gear_that_a_comma_pushed_into_the_notes_is_queried():
    (note,) = imported("Name,Race,Traits,Notes\nA,Elf,Drilled,Stubborn")[1]
    assert note == 'Row 2 (A) has "Stubborn" under Notes. Does the cell before it need quotes?'


def test_a_figure_past_its_cap_is_kept():
    text = "Name,Race,Pr,Armour\nA,Elf,14,Shield"
    assert [imported(text, lift_caps=lifted)[0].units[0].stats["protection"] for lifted in (False, True)] == [14, 13]


def test_what_is_ignored_or_differs_is_said():
    assert imported("Name,Race,Painted,Points,Ms\nA,Human,yes,141,3+")[1] == [
        'Column "Painted" is not one that Muster knows, and was ignored.',
        "Row 2 (A) has no missile weapon, so its Ms is blank and free.",
        "Row 2 (A) says 141 points. Muster makes it 564 for the whole unit.",
    ]


def test_an_upload_is_previewed_before_anything_is_saved(owner):
    preview = owner.post("/import/", {"file": SimpleUploadedFile("Deep Hold.csv", CLEAN.encode("utf-16"))}).context
    assert (preview["roster"].total, preview["name"], players_armies().count()) == (4105, "Deep Hold", 0)
    form = {"text": preview["text"], "name": "Karak", "points_limit": "6000", "confirm": preview["digest"]}
    assert owner.post("/import/", {**form, "points_limit": "5000"}).status_code == 200  # changed, so previewed again
    owner.post("/import/", form)
    assert (roster_of(players_armies().get()).name, roster_of(players_armies().get()).total) == ("Karak", 4105)


def test_a_pasted_export_imports_as_the_same_army(owner, stranger, army):
    text = owner.get(url("exchange:export", army), {"format": "json", "download": ""}).text
    stranger.post("/import/", {"text": text, "confirm": stranger.post("/import/", {"text": text}).context["digest"]})
    assert [load(found).design for found in players_armies().all()] == [load(army).design] * 2


def test_a_faulty_file_imports_nothing_and_stays_to_be_mended(owner):
    response = owner.post("/import/", {"text": "Name,Race\nA,Elf\nB,Dwraf", "confirm": "x"})
    assert (response.status_code, players_armies().count()) == (422, 0)
    assert "B,Dwraf</textarea>" in response.text


def test_the_command_reads_a_spreadsheet(db, capsys):
    call_command("price", CLEAN_FILE)
    assert capsys.readouterr().out.startswith("army\nLegions of Battle. 4,105 of 6,000 points. Legal.")
