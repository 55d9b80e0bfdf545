import pytest
from playwright.sync_api import expect

from tests.browser.actions import PHONE, follow, press, slow_replies
from tests.helpers import RUNECALLER, TUSKERS, WARRIORS, url

pytestmark = pytest.mark.browser


def test_a_short_battle_on_a_phone(new_page, army_for):
    page, friend = new_page(**PHONE), new_page(**PHONE)
    theirs = army_for(friend, {**WARRIORS, "copies": 2}, name="Rivals")
    page.goto(url("builder:army", army_for(page, RUNECALLER, TUSKERS, name="Holds")))
    follow(page, "Play")
    page.get_by_label("Their share link").fill(f"{page.url.split('/armies')[0]}/r/{theirs.share_token}/")
    press(page, "Start the battle")
    expect(page.locator("#score-1")).to_have_text("83")
    press(page, "Draw the cards")
    expect(page.locator("#initiative")).to_contain_text("go first")

    mage = page.locator(".piece", has_text="Runecaller")
    mage.locator("summary", has_text="Staff of Life").tap()
    for name in ("Spend mana", "Spend mana", "Scroll of Order 2"):
        press(mage, name)
    expect(mage.locator(".mana")).to_have_text("10")
    expect(mage.get_by_role("button", name="Scroll of Order 2")).to_have_attribute("aria-pressed", "true")
    expect(mage.get_by_text("regains one lost wound each magic phase")).to_be_visible()

    page.get_by_label("Theirs").tap()
    slow_replies(page, 100)
    for _ in range(6):
        press(page, "Wound Dwarf Warriors 1")
    expect(page.locator("#piece-1-0 .badge")).to_have_text("Unsteady")
    expect(page.locator("#score-0")).to_have_text("400")

    page.route("**/tap/", lambda route: route.abort())
    press(page.locator("#piece-1-1"), "Broken")
    expect(page.get_by_role("alert")).to_contain_text("1 tap is not saved yet")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("1 tap is not saved yet")
    expect(page.locator("#piece-1-1 [aria-pressed]")).to_have_attribute("aria-pressed", "true")
    press(page, "Heal Dwarf Warriors 1")
    expect(page.locator("#piece-1-0 .left")).to_have_text("7")
    press(page, "Undo")
    expect(page.locator("#piece-1-0 .left")).to_have_text("6")
    page.unroute("**/tap/")
    press(page, "Try now")
    expect(page.locator("#score-0")).to_have_text("1,200")
    press(page, "Undo")
    expect(page.locator("#score-0")).to_have_text("400")

    page.get_by_role("radio", name="Score").tap()
    page.get_by_text("Table quarters").tap()
    page.get_by_text("Your figures:").tap()
    for field, figure in zip(page.locator("#sharing-0 input").all(), ("420", "421", "421", "421"), strict=True):
        field.fill(figure)
    press(page, "Seal your figures")
    press(page.get_by_role("group", name="Near left is held by"), "You")
    expect(page.get_by_text("421")).to_be_hidden()
    press(page, "End the battle now")
    expect(page.locator("#outcome")).to_contain_text("The result")
    friend.goto(page.get_by_label("Link to the result").input_value())
    expect(friend.get_by_role("heading", level=1)).to_have_text("Smashing Victory for Holds")
    expect(friend.locator("tfoot td")).to_have_text(["820", "83"])
