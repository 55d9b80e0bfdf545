"""The export page, its downloads, and the three formats for people."""

import html
import re

import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from armybuilder.exchange.downloads import file_name
from armybuilder.exchange.exports import EXPORTS
from armybuilder.exchange.formats.chat import MESSAGE_LIMIT, chat_messages
from armybuilder.exchange.formats.escaping import escaped
from armybuilder.exchange.formats.markdown import roster_markdown
from armybuilder.exchange.formats.text import roster_text
from armybuilder.games.registry import price_army
from tests.helpers import AWKWARD, RUNECALLER, TUSKERS, WARRIORS, give_army, read, url
from tests.made_up_language import as_an_english_reader, unmarked_words
from tests.strategies import awkward_text

FORMATS = [export.key for export in EXPORTS]
MARKUP = ["1. a", "a\n---", "www.example.org", "http://a.b", "a\n\n    b", "&amp;", "2) x"]


def download(client, army, export):
    return client.get(url("exchange:export", army), {"format": export, "download": ""})


def roster(*units, **fields):
    return price_army(read(*units, **fields), revision=None)


# The page and its downloads


@pytest.mark.parametrize("export", FORMATS)
def test_every_choice_appears_free_ones_too(owner, export):
    army = give_army(owner, RUNECALLER, {**TUSKERS, "stands": 6, "traits": ["Hatred", "Shock 2"], "base_width": 55})
    of_the_mage = ["Runecaller", "Dwarf", "Boar", "Hand Weapon", "Earth", "Fire", "12", "30", "The general"]
    carried = ["Staff of Life", "Potion of Healing", "Order", "Oathbound", "Never evades"]
    of_the_tuskers = ["55", "Medium Armour", "Shield", "Hatred"]

    text = download(owner, army, export).text

    assert [choice for choice in of_the_mage + carried + of_the_tuskers if choice not in text] == []


@pytest.mark.parametrize("export", FORMATS)
def test_the_page_offers_the_downloads_text_to_copy(owner, army, export):
    page = owner.get(url("exchange:export", army), {"format": export}).text

    shown = re.search(r"<textarea[^>]*>\n(.*?)</textarea>", page, re.DOTALL)[1]

    assert html.unescape(shown) == download(owner, army, export).content.decode("utf-8-sig")


def test_the_page_starts_with_plain_text(owner, army):
    assert owner.get(url("exchange:export", army)).context["chosen"].key == "text"


def test_each_chat_message_has_its_own_copy_button(owner):
    army = give_army(owner, {**TUSKERS, "notes": "word " * 500})

    page = owner.get(url("exchange:export", army), {"format": "chat"})

    assert "Copy message 2 of 2" in page.text


def test_an_unknown_format_is_not_found(owner, army):
    assert download(owner, army, "pdf").status_code == 404


@pytest.mark.parametrize("fields", [{"type": "list"}, {"game": "warband"}], ids=["a list", "another game"])
def test_only_a_legions_army_has_a_spreadsheet(owner, fields):
    assert download(owner, give_army(owner, **fields), "csv").status_code == 404


def test_a_read_only_link_gives_the_same_download(owner, stranger, army):
    address = reverse("exchange:export-shared", args=[army.share_token])

    shared = stranger.get(address, {"format": "json", "download": ""})

    assert shared.content == download(owner, army, "json").content


def test_a_download_is_named_after_its_army(owner):
    response = download(owner, give_army(owner, name="Björn/1"), "csv")

    assert response["Content-Disposition"] == "attachment; filename*=utf-8''Bj%C3%B6rn%201.csv"


def test_a_spreadsheet_starts_with_the_mark_that_excel_needs(owner, army):
    content = download(owner, army, "csv").content

    assert content.startswith(b"\xef\xbb\xbfName,Race,Stands,Copies,Category,Mv,Cs,A,Ms,Ms A,")


@pytest.mark.parametrize(
    ("name", "stem"),
    [(AWKWARD, "Orcs A B & C 1 50 b åäö"), ("../..", "army"), ("CON", "army"), ("兵" * 120, "兵" * 66)],
    ids=["punctuation", "a path", "a device", "a long name"],
)
def test_a_file_name_can_be_saved_anywhere(name, stem):
    assert file_name(name, "csv") == f"{stem}.csv"


# Languages


@pytest.mark.parametrize("export", ["text", "markdown", "chat"])
def test_a_download_for_people_is_in_their_language(owner, made_up_language, export):
    army = give_army(owner, {"race": "Elf", "traits": ["Phalanx"], "notes": "1"}, lift_caps=True, notes="2")

    assert unmarked_words(download(owner, army, export).text) == []


@pytest.mark.parametrize("export", ["json", "csv"])
def test_a_file_for_importing_is_the_same_in_every_language(owner, made_up_language, export):
    army = give_army(owner, {"race": "Elf"}, {"race": "Orc", "kind": "character"}, RUNECALLER)
    with as_an_english_reader():
        in_english = download(owner, army, export).content

    assert download(owner, army, export).content == in_english


# Plain text


def test_text_sets_a_category_in_capitals():
    assert "\nCOMMON: 800 points (" in roster_text(roster(WARRIORS))


def test_text_puts_each_figure_under_its_label():
    table = "  Mv  Cs (A)  Ms (A)  Mt  Pr  Wd  TL\n  4   5 (3)   - (-)   5   8   3   8\n"

    assert table in roster_text(roster(WARRIORS))


# Markdown


@given(awkward_text | st.sampled_from(MARKUP))
def test_escaped_text_makes_no_markup(text):
    rendered = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(escaped(text))

    assert set(re.findall(r"</?(\w+)", rendered)) <= {"p", "br"}


@given(awkward_text | st.sampled_from(MARKUP))
def test_escaped_text_keeps_its_words(text):
    rendered = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(escaped(text))

    assert html.unescape(re.sub("<.*?>|\u200b", "", rendered)).split() == text.split()


@pytest.mark.parametrize("export", ["markdown", "chat"])
def test_no_markup_or_mention_gets_through(owner, export):
    text = "@everyone **x** <i> [a](b)"
    unit = {"race": "Orc", "name": text, "notes": text, "extras": [{"name": text, "text": text}], "traits": ["Phalanx"]}
    army = give_army(owner, unit, name=text, notes=text)

    rendered = MarkdownIt().render(download(owner, army, export).text)

    assert not re.search(r"@everyone|<strong>x|<i>|<a ", rendered)


@pytest.mark.parametrize("kind", ["extras", "suggested item prices", "lifted caps"])
def test_markdown_declares_each_kind_of_house_rule(kind):
    assert f"- **House rule, {kind}:** " in roster_markdown(roster(RUNECALLER, lift_caps=True))


# Chat


@pytest.fixture(scope="module")
def long_chat():
    units = [{**TUSKERS, "name": f"Unit {number}"} for number in range(40)]
    return chat_messages(roster(*units, {**TUSKERS, "notes": "🐗*" * 2_500}))


def test_a_small_army_is_one_chat_message():
    assert len(chat_messages(roster(TUSKERS))) == 1


def test_chat_gives_a_stat_line_in_short():
    assert "Mv 4 Cs 5 (3) Ms - (-) Mt 5 Pr 8 Wd 3 TL 8" in chat_messages(roster(WARRIORS))[0]


def test_no_chat_message_is_too_long_even_with_emoji(long_chat):
    assert max(len(message.encode("utf-16-le")) // 2 for message in long_chat) <= MESSAGE_LIMIT


@pytest.mark.parametrize("piece", ["🐗", "\\*"])
def test_cutting_a_long_line_loses_nothing(long_chat, piece):
    assert sum(message.count(piece) for message in long_chat) == 2_500


def test_a_unit_that_fits_one_message_is_never_cut(long_chat):
    whole_units = [line for message in long_chat for line in re.findall(r"Unit \d+ .*Trample 1", message)]

    assert len(whole_units) == 40
