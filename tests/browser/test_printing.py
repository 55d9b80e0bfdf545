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


def printed(page, army_for, paper, layout, units=TWELVE):
    units = [{**unit, "name": f"Start{n:02}", "notes": f"End{n:02}"} for n, unit in enumerate(units)]
    page.goto(
        f"{url('sharing:print', army_for(page, *units, name='The Grand Alliance', points_limit=14000))}?layout={layout}"
    )
    pdf = page.pdf(format=paper)
    if folder := os.environ.get("MUSTER_SCREENSHOTS"):
        Path(folder, f"{layout}-{paper}-{len(units)}.pdf").write_bytes(pdf)
    pages = [sheet.extract_text() for sheet in PdfReader(io.BytesIO(pdf)).pages]
    for n in range(len(units)):
        (text,) = (text for text in pages if f"Start{n:02}" in text)
        assert f"End{n:02}" in text
    # Wound boxes end a unit, so each page must hold a set for every unit that starts on it.
    assert all(text.count("Wounds") >= text.count("Start") for text in pages)
    return pages


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_twelve_units_fit_on_two_pages_in_9_pt_black_with_no_unit_split(new_page, army_for, paper):
    page = new_page(color_scheme="dark")
    pages = printed(page, army_for, paper, "sheet")
    assert len(pages) == 2
    text = " ".join(" ".join(pages).split())
    assert all(words in text for words in ("Life Leech", 'Mt 5, close 18"', "Mana", "Phalanx.", "at least 3,500"))
    assert "Ethereal" not in text
    page.emulate_media(media="print")
    styles = page.evaluate(
        "[...document.querySelectorAll('.paper *')].map(getComputedStyle).map(s => [parseFloat(s.fontSize), s.color])"
    )
    assert min(size for size, _ in styles) >= 12  # pixels, which is 9 pt
    assert {colour for _, colour in styles} == {"rgb(0, 0, 0)"}


@pytest.mark.parametrize("layout", ["sheet", "cards"])
def test_no_unit_is_split_in_a_long_army(page, army_for, layout):
    assert len(printed(page, army_for, "A4", layout, TWELVE * 3)) > 2


def test_the_unsteady_box_is_marked(page, army_for):
    page.goto(url("sharing:print", army_for(page, WARRIORS, {**WARRIORS, "traits": ["Fanatic"]})))
    boxes = [track.locator("i").all_text_contents() for track in page.locator(".track").all()]
    assert boxes == [[""] * 5 + ["U"] + [""] * 6, [""] * 12]
