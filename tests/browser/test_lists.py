import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    PHONE,
    choose,
    follow,
    from_menu,
    open_section,
    press,
    saved,
    slow_replies,
)
from tests.helpers import TUSKERS, WARRIOR_TYPE, roster_of, url

pytestmark = pytest.mark.browser


def test_from_the_home_page_to_a_legal_shared_army_in_six_clicks(new_page):
    page, friend = new_page(**PHONE, permissions=["clipboard-read", "clipboard-write"]), new_page()
    page.goto("/")
    press(page, "New army")
    follow(page, "Finish my army")
    follow(page, "Undead of the Barrows")
    press(page, "Apply proposal 2")
    follow(page, "Share")
    press(page, "Copy link")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    friend.goto(page.evaluate("navigator.clipboard.readText()"))
    expect(friend.locator(".roster-head")).to_contain_text("of 6,000 points ✓ Legal")


@pytest.fixture
def army_from_list(page, army_for):
    """An army whose one unit has just been found by a search of the lists, and added. The page is at that unit."""
    army_for(page, WARRIOR_TYPE, type="list", name="Mine")
    army = army_for(page)
    page.goto(url("builder:army", army))
    follow(page, "Add to Common")
    page.get_by_role("searchbox").fill("mine warriors")
    expect(page.locator("#troop-types h3")).to_have_text(["Mine"])
    press(page, "Add Dwarf Warriors")
    expect(upgrades_of(page)).to_contain_text("Great Weapon (for Shield)")
    return army


def upgrades_of(page):
    return page.locator("#section-upgrades")


def test_upgrades_ticked_faster_than_the_replies_all_count(page, army_from_list):
    slow_replies(page)

    for name in ("Great Weapon", "Heavy Armour", "+1 Wd", "6 stands", "Heavy Armour"):
        upgrades_of(page).get_by_label(name).click()
    choose(page, "Lance")
    saved(page)

    (card,) = roster_of(army_from_list).cards
    assert card.gear == ("Hand Weapon", "Great Weapon", "Lance", "Medium Armour", "Steadfast")
    assert card.points == 6 * (200 - 5 + 14 + 5)


def test_a_choice_that_the_list_does_not_offer_is_named(page, army_from_list):
    choose(page, "Lance")

    expect(upgrades_of(page)).to_contain_text("Not on offer: Lance.")


def test_unticking_an_upgrade_brings_back_what_it_replaced(page, army_from_list):
    upgrades_of(page).get_by_label("Great Weapon").click()
    expect(page.locator("#armour-shield-shield")).not_to_be_checked()

    upgrades_of(page).get_by_label("Great Weapon").click()

    expect(page.locator("#armour-shield-shield")).to_be_checked()


def test_save_a_unit_to_a_list_and_offer_an_upgrade(page, army_for):
    page.goto(url("builder:unit", army_for(page, TUSKERS).units.get()))
    from_menu(page, "unit-menu", "Save to a book")
    page.get_by_label("Name of the new book").fill("My Holds")
    press(page, "Save and open it there")
    open_section(page, "offers")
    page.get_by_role("group", name="Armour on offer").get_by_label("Light Barding").click()
    follow(page, "Share")
    follow(page, "Open the book")
    expect(page.locator(".unit-card")).to_contain_text("Upgrades: Light Barding +19")
