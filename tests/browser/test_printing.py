import io
import os
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.helpers import RUNECALLER, TUSKERS, WARRIORS, url

pytestmark = pytest.mark.browser

TWELVE = [
    {**RUNECALLER, "mage": {"level": 3, "mana": 32, "realms": ["Chaos", "Death"]}},
    {"race": "Elf", "kind": "character", "armour": ["Heavy Armour"], "items": ["Caliburn", "Patriot Shield"]},
    {**WARRIORS, "copies": 2},
    {
        "race": "Human",
        "stands": 6,
        "weapons": ["Pike"],
        "traits": ["Phalanx", "Drilled"],
        "items": ["Banner of Valour"],
    },
    {"race": "Elf", "stands": 6, "weapons": ["Hand Weapon", "Elf Bow"], "traits": ["Stakes"]},
    {"race": "Skeleton", "stands": 6, "weapons": ["Spear"], "traits": ["Undead", "Horde"]},
    TUSKERS,
    {"race": "Goblin", "mount": "Wolf", "weapons": ["Short Bow", "Javelins"], "traits": ["Light Troops", "Cowardly"]},
    {"race": "Troll", "category": "uncommon", "weapons": ["Great Weapon"], "traits": ["Regeneration 4+", "Warband"]},
    {"race": "Vermin", "category": "uncommon", "weapons": ["Dual Weapons"], "traits": ["Poisoned Attacks 5+"]},
    {"race": "Dwarf", "kind": "single", "category": "rare", "weapons": ["Heavy Catapult"], "traits": ["Crew"]},
    {
        "race": "Giant",
        "kind": "single",
        "category": "rare",
        "weapons": ["Fiery Breath"],
        "traits": ["Terror", "Flying"],
    },
]


PAPERS = ["A4", "Letter"]


def open_paper(page, army_for, units, layout="sheet"):
    """Each unit is named Start and its number, and has End and its number as its notes, so that it can be found."""
    marked = [{**unit, "name": f"Start{number:02}", "notes": f"End{number:02}"} for number, unit in enumerate(units)]
    army = army_for(page, *marked, name="The Grand Alliance", points_limit=14000)
    page.goto(f"{url('sharing:print', army)}?layout={layout}")


def printed(page, army_for, units, layout="sheet", paper="A4"):
    """The text of each printed page."""
    open_paper(page, army_for, units, layout)
    pdf = page.pdf(format=paper)
    if folder := os.environ.get("MUSTER_SCREENSHOTS"):
        Path(folder, f"{layout}-{paper}-{len(units)}.pdf").write_bytes(pdf)
    return [sheet.extract_text() for sheet in PdfReader(io.BytesIO(pdf)).pages]


def printed_styles(page, name):
    page.emulate_media(media="print")
    return set(page.locator(".paper *").evaluate_all(f"all => all.map(element => getComputedStyle(element).{name})"))


@pytest.mark.parametrize("paper", PAPERS)
def test_twelve_units_fit_on_two_pages(page, army_for, paper):
    assert len(printed(page, army_for, TWELVE, paper=paper)) == 2


def test_the_sheet_has_the_rules_that_the_army_uses_and_no_others(page, army_for):
    text = " ".join(" ".join(printed(page, army_for, TWELVE)).split())

    for words in ("Life Leech", 'Mt 5, close 18"', "Mana", "Phalanx.", "at least 3,500"):
        assert words in text
    assert "Ethereal" not in text


def test_nothing_on_the_sheet_is_under_9_pt(page, army_for):
    open_paper(page, army_for, TWELVE)

    pixels = [float(size.removesuffix("px")) for size in printed_styles(page, "fontSize")]

    assert min(pixels) >= 12


def test_the_sheet_is_black_under_a_title_in_the_armys_colour_even_in_dark_mode(new_page, army_for):
    page = new_page(color_scheme="dark")

    open_paper(page, army_for, TWELVE)

    assert printed_styles(page, "color") == {"rgb(0, 0, 0)", "rgb(39, 73, 107)"}


@pytest.mark.parametrize(
    ("units", "layout", "paper"),
    [(TWELVE, "sheet", "A4"), (TWELVE, "sheet", "Letter"), (TWELVE * 3, "sheet", "A4"), (TWELVE * 3, "cards", "A4")],
)
def test_no_unit_is_split_between_pages(page, army_for, units, layout, paper):
    pages = printed(page, army_for, units, layout, paper)

    assert len(pages) > 1
    for number in range(len(units)):
        (text,) = (text for text in pages if f"Start{number:02}" in text)
        assert f"End{number:02}" in text
    # Wound boxes end a unit, so each page must hold a set for every unit that starts on it.
    assert all(text.count("Wounds") >= text.count("Start") for text in pages)


def test_two_cards_share_a_row(page, army_for):
    open_paper(page, army_for, [WARRIORS, TUSKERS], "cards")

    first, second = (card.bounding_box() for card in page.locator(".cut-out").all())

    assert first["y"] == second["y"]


def test_the_unsteady_box_is_marked(page, army_for):
    open_paper(page, army_for, [WARRIORS])

    assert page.locator(".track i").all_text_contents() == [""] * 5 + ["U"] + [""] * 6


def test_a_unit_that_is_never_unsteady_has_no_marked_box(page, army_for):
    open_paper(page, army_for, [{**WARRIORS, "traits": ["Fanatic"]}])

    assert page.locator(".track i").all_text_contents() == [""] * 12
