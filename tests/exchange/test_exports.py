import csv
import html
import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from armybuilder.exchange.exports import EXPORTS, file_name
from armybuilder.exchange.formats.chat import chat_messages
from armybuilder.exchange.formats.markdown import escaped
from armybuilder.exchange.spreadsheet.reader import read_spreadsheet
from armybuilder.exchange.spreadsheet.writer import write_spreadsheet
from armybuilder.games.army_file import read_army_file, write_army_file
from armybuilder.games.registry import LEGIONS
from rules.engine.legions.catalogue import book
from rules.engine.legions.design import ArmyDesign
from tests.helpers import AWKWARD, RUNECALLER, TUSKERS, give_army, in_words, priced, read, url
from tests.strategies import designs, names

armies = st.builds(
    ArmyDesign,
    name=names,
    notes=names,
    points_limit=st.none() | st.integers(0, 9000),
    lift_caps=st.booleans(),
    units=st.lists(designs(), max_size=3),
)
awkward = st.text("=+-@'\"\\n(1):,;\n\t *_`[]<>#|~&!.wé", max_size=14)


@given(armies)
def test_the_army_file_comes_back_the_same(army):
    assert read_army_file(write_army_file(army, book()).encode(), None) == army


def assert_survives_the_spreadsheet(army):
    units, notes = read_spreadsheet(write_spreadsheet(army, book()), book(), army.lift_caps)
    before, after = (LEGIONS.price(version, book()).cards for version in (army, army.changed(units=units)))
    kept = ("name", "subtitle", "category", "copies", "stats", "gear", "details", "points", "notes")
    assert [[in_words(getattr(card, f)) for f in kept] for card in after] == [
        [in_words(getattr(card, f)) for f in kept] for card in before
    ]
    assert all("under Notes" in note for note in notes) or not army.units


@given(armies)
def test_the_spreadsheet_comes_back_with_the_same_lines_gear_and_points(army):
    assert_survives_the_spreadsheet(army)


@given(awkward.filter(str.strip), awkward)
def test_any_text_survives_the_spreadsheet_and_is_never_a_formula(name, text):
    army = read({"race": "Elf", "name": name, "notes": text, "extras": [{"name": name, "text": text}] * 2})
    assert_survives_the_spreadsheet(army)
    cells = list(csv.reader(io.StringIO(write_spreadsheet(army, book()))))[1]
    assert not [cell for cell in cells if cell != "-" and cell.startswith(tuple("=+-@\t\r"))]


@given(awkward | st.sampled_from(["1. a", "a\n---", "www.example.org", "http://a.b", "a\n\n    b", "&amp;", "2) x"]))
def test_text_stays_text_in_markdown(text):
    rendered = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(escaped(text))
    assert set(re.findall(r"</?(\w+)", rendered)) <= {"p", "br"}
    assert html.unescape(re.sub("<.*?>|\u200b", "", rendered)).split() == text.split()


@pytest.mark.parametrize("chosen", EXPORTS)
def test_every_choice_appears_free_ones_too(owner, chosen):
    army = give_army(owner, RUNECALLER, {**TUSKERS, "stands": 6, "traits": ["Hatred", "Shock 2"], "base_width": 55})
    text = owner.get(url("exchange:export", army), {"format": chosen, "download": ""}).text
    choices = [
        "Runecaller",
        "Dwarf",
        "Boar",
        "Hand Weapon",
        "Earth",
        "Fire",
        "12",
        "Staff of Life",
        "Potion of Healing",
    ]
    choices += ["Order", "Oathbound", "Never evades", "The general", "30", "55", "Medium Armour", "Shield", "Hatred"]
    assert [choice for choice in choices if choice not in text] == []
    assert "Copy" in owner.get(url("exchange:export", army), {"format": chosen}).text


@pytest.mark.parametrize("chosen", ["markdown", "chat"])
def test_no_markup_or_mention_gets_through(owner, chosen):
    text = "@everyone **x** <i> [a](b)"
    unit = {"race": "Orc", "name": text, "notes": text, "extras": [{"name": text, "text": text}], "traits": ["Phalanx"]}
    export = owner.get(
        url("exchange:export", give_army(owner, unit, name=text, notes=text)), {"format": chosen, "download": ""}
    )
    assert not re.search(r"@everyone|<strong>x|<i>|<a ", MarkdownIt().render(export.text))


def test_chat_is_split_at_2000_characters_and_loses_nothing():
    assert len(chat_messages(priced(TUSKERS))) == 1
    units = [{**TUSKERS, "name": f"Unit {n}"} for n in range(40)] + [{**TUSKERS, "notes": "🐗*" * 2500}]
    messages = chat_messages(priced(*units))
    assert max(len(message.encode("utf-16-le")) // 2 for message in messages) <= 2000
    assert "".join(messages).count("🐗") == "".join(messages).count("\\*") == 2500
    assert all(any(re.search(f"Unit {n} .*Trample 1", message) for message in messages) for n in range(40))


@pytest.mark.parametrize(
    ("name", "expected"),
    [(AWKWARD, "Orcs A B & C 1 50 b åäö"), ("../..", "army"), ("CON", "army"), ("兵" * 120, "兵" * 50)],
)
def test_file_names(name, expected):
    assert file_name(name, "csv") == f"{expected}.csv"


def test_a_download_is_named_and_excel_can_read_it(owner):
    response = owner.get(url("exchange:export", give_army(owner, name="Björn/1")), {"format": "csv", "download": ""})
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''Bj%C3%B6rn%201.csv"
    assert response.content.startswith(b"\xef\xbb\xbfName,Race,Stands,Copies,Category,Mv,Cs,A,Ms,Ms A,")
