"""Reading spreadsheets as people save them, and reading back those that Muster writes."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from armybuilder.exchange.services import preview_import
from armybuilder.exchange.sources import file_source
from armybuilder.exchange.spreadsheet.settings import SheetSettings
from armybuilder.exchange.spreadsheet.writer import write_spreadsheet
from armybuilder.games.registry import price_army
from rules.engine.files import BadFile
from rules.engine.legions.catalogue import book
from tests.helpers import ROOT, TUSKERS, WARRIORS, in_words, read
from tests.strategies import armies, awkward_text

CLEAN = (ROOT / "tests/cases/army.csv").read_text(encoding="utf-8")
ROWS = list(csv.reader(io.StringIO(CLEAN)))
HEADER, *BODY = ROWS
SPELT_OUT_HEADER = (
    "UNIT,race,Stands,Qty,Category,Move,Combat Skill,Attacks,Missile skill,missile_attacks,Might,Protection,"
    "Wounds,T&L,Mount,Armor,Weapons,Traits,Pts"
)


def imported(content, **settings):
    data = content if isinstance(content, bytes) else content.encode()
    return preview_import(file_source(data), SheetSettings(**settings), revision=None)


def notes(content):
    return in_words(imported(content).notes)


def faults(content):
    with pytest.raises(BadFile) as refused:
        imported(content)
    return in_words(refused.value.faults)


def places_of_faults(content):
    return [fault.split(":")[0] for fault in faults(content)]


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def paired(row, skill):
    """With the skill and the attacks after it in one cell, as the book prints them."""
    at = HEADER.index(skill)
    return [*row[:at], f"{row[at]} ({row[at + 1]})", *row[at + 2 :]]


def with_inches(row):
    at = HEADER.index("Mv")
    return [*row[:at], f'{row[at]}"', *row[at + 1 :]]


# Files that read


@pytest.mark.parametrize(("index", "unit"), [(0, {**WARRIORS, "copies": 2}), (2, TUSKERS)], ids=["on foot", "mounted"])
def test_a_row_gives_the_same_unit_as_an_army_file(index, unit):
    assert imported(CLEAN).army.units[index] == read(unit).units[0]


def test_only_what_differs_from_the_race_becomes_an_own_value():
    assert imported(CLEAN).army.units[3].stats == {"combat_skill": 7, "attacks": 4, "leadership": 10}


def test_a_clean_file_has_no_notes():
    assert notes(CLEAN) == []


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
    "one pair": written(paired(row, "Cs") for row in ROWS).replace("Ms A", "A"),
    "columns reversed": written(row[::-1] for row in ROWS),
    "spelt out": f"{SPELT_OUT_HEADER}\n{written(BODY)}",
    "two A columns": CLEAN.replace("Ms A", "A"),
    "the book's layout": written(paired(paired(row, "Ms"), "Cs") for row in ROWS).replace("(Ms A)", "(A)"),
    "inches": written([HEADER, *map(with_inches, BODY)]),
    "thousands": CLEAN.replace("1324", '"1,324"').replace("4+", "4"),
    "decimals": CLEAN.replace(",4,", ",4.0,"),
    "us spelling": CLEAN.replace("Armour", "Armor"),
}
WITH_NOTES = ("windows-1252", "totals row", "totals in other words")


@pytest.mark.parametrize("variant", SAME_ARMY)
def test_files_as_people_save_them_give_the_same_army(variant):
    assert imported(SAME_ARMY[variant]).army == imported(CLEAN).army


@pytest.mark.parametrize("variant", SAME_ARMY)
def test_only_a_guess_or_a_skipped_row_gets_a_note(variant):
    assert bool(notes(SAME_ARMY[variant])) == (variant in WITH_NOTES)


def test_copied_cells_keep_their_quotes():
    assert imported('Name\tRace\n"Mad" Jack\tOrc\nB\tElf').army.units[0].name == '"Mad" Jack'


@pytest.mark.parametrize(("lift_caps", "own_value"), [(False, 14), (True, 13)])
def test_a_figure_past_its_cap_is_kept(lift_caps, own_value):
    army = imported("Name,Race,Pr,Armour\nA,Elf,14,Shield", lift_caps=lift_caps).army

    assert army.units[0].stats["protection"] == own_value


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Name,Race", "There are no units under the header."),
        ("Name,Race,Painted\nA,Elf,yes", 'Column "Painted" is not one that Muster knows, and was ignored.'),
        ("Name,Race,Ms\nA,Human,3+", "Row 2 (A) has no missile weapon, so its Ms is blank and free."),
        ("Name,Race,Ms,Weapons\nA,Elf,-,Bow", "Row 2 (A) has a missile weapon but no Ms, so it has its race's."),
        ("Name,Race,Points\nA,Human,9", "Row 2 (A) says 9 points. Muster makes it 564."),
        ("Name,Race,Points\nA,Human,141", "Row 2 (A) says 141 points. Muster makes it 564 for the whole unit."),
        ("Name,Race,Qty,Points\nA,Human,2,1128", "Row 2 (A) says 1128 points. Muster makes it 564 for one copy."),
        (
            "Name,Race,Traits,Notes\nA,Elf,Drilled,Stubborn",
            'Row 2 (A) has "Stubborn" under Notes. Does the cell before it need quotes?',
        ),
    ],
)
def test_what_is_ignored_or_differs_is_said(text, note):
    assert notes(text) == [note]


# Files that are refused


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
        ("Title\nRace,Mv,Cs\nElf,4,4", "Row 2 looks like the header, but has no Name column."),
        ("Name,Race\n" + "A,Elf\n" * 501, "Row 502: an army holds at most 500 units."),
        ("Name,Race,Realms,Mage\nA,Elf,Fire;fire,1", 'Row 2 (A), Realms: "Fire" is listed twice.'),
        ("Name,Race,Scrolls\nA,Elf,Order", 'Row 2 (A), Scrolls: write "Order" as a realm and a level'),
        ("Name,Race" + "\n" * 1_000 + "A,Dwraf", "Row 1001 (A), Race: no race"),
        (b"PK\x03\x04workbook", "This workbook cannot be read"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "This is not a text file"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_names_the_row_and_the_cause(text, fault):
    (found,) = faults(text)

    assert found.startswith(fault)


def test_all_of_a_files_faults_come_at_once():
    places = places_of_faults('Name,Race,Mt,Traits\nA,Dwraf,x,"Shock, Teror"\nB,Elf,,\nC,Elf,-1,')

    assert places == ["Row 2 (A), Race", "Row 2 (A), Traits", "Row 2 (A), Traits", "Row 2 (A), Mt", "Row 4 (C), Mt"]


def test_one_fault_hides_no_other():
    places = places_of_faults('Name,Race,Pr,Armour,Traits\n"A" x,Elf\nB,Elf,2,Heavy Armour,Teror')

    assert places == ["Row 2", "Row 3 (B), Traits", "Row 3 (B), Pr"]


# Muster's own spreadsheets

KEPT = ("name", "subtitle", "category", "copies", "stats", "gear", "details", "points", "notes")


@st.composite
def armies_with_awkward_text(draw):
    name = draw(awkward_text.filter(str.strip))
    text = draw(awkward_text)
    extra = {"name": name, "text": text}
    return read({"race": "Elf", "name": name, "notes": text, "extras": [extra, extra]})


def read_back(army):
    return imported(write_spreadsheet(army, book()).encode("utf-8-sig"), lift_caps=army.lift_caps)


def what_is_kept(roster):
    return [{field: in_words(getattr(card, field)) for field in KEPT} for card in roster.cards]


@given(armies() | armies_with_awkward_text())
def test_an_army_comes_back_with_the_same_lines_gear_and_points(army):
    assert what_is_kept(read_back(army).roster) == what_is_kept(price_army(army, revision=None))


@given(armies().filter(lambda army: army.units) | armies_with_awkward_text())
def test_an_army_comes_back_with_nothing_to_query_but_its_players_notes(army):
    assert [note for note in in_words(read_back(army).notes) if "under Notes" not in note] == []


@given(armies_with_awkward_text())
def test_no_cell_is_a_formula(army):
    _header, cells = csv.reader(io.StringIO(write_spreadsheet(army, book())))

    assert [cell for cell in cells if cell != "-" and cell.startswith(tuple("=+-@\t\r"))] == []
