"""A battle, kept on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import PHONE, follow, press, slow_replies
from tests.helpers import RUNECALLER, TUSKERS, WARRIORS, url

pytestmark = pytest.mark.browser


@pytest.fixture
def friend(new_page):
    return new_page(**PHONE)


@pytest.fixture
def phone(new_page, friend, army_for, live_server):
    """A battle just begun, against the friend's two units of Dwarf Warriors. Their army is 166 points smaller."""
    page = new_page(**PHONE)
    theirs = army_for(friend, {**WARRIORS, "copies": 2}, name="Rivals")
    page.goto(url("builder:army", army_for(page, RUNECALLER, TUSKERS, name="Holds")))
    follow(page, "Play")
    page.get_by_label("Their share link").fill(f"{live_server.url}/r/{theirs.share_token}/")
    press(page, "Start the battle")
    expect(page.locator("#score-1")).to_have_text("83")
    return page


def wound_their_first_unit(page, times):
    page.get_by_label("Theirs").tap()
    for _ in range(times):
        press(page, "Wound Dwarf Warriors 1")


def break_their_second_unit_with_no_signal(page):
    page.get_by_label("Theirs").tap()
    page.route("**/tap/", lambda route: route.abort())
    press(page.locator("#piece-1-1"), "Broken")
    expect(page.get_by_role("alert")).to_contain_text("1 tap is not saved yet")


def seal_figures_and_hold_a_quarter(page):
    page.get_by_role("radio", name="Score").tap()
    page.get_by_text("Table quarters").tap()
    page.get_by_text("Your figures:").tap()
    for field, figure in zip(page.locator("#sharing-0 input").all(), ("420", "421", "421", "421"), strict=True):
        field.fill(figure)
    press(page, "Seal your figures")
    press(page.get_by_role("group", name="Near left is held by"), "You")


def test_drawing_the_cards_says_who_goes_first(phone):
    press(phone, "Draw the cards")

    expect(phone.locator("#initiative")).to_contain_text("go first")


def test_a_mage_spends_mana_and_a_scroll_while_an_open_rule_stays_open(phone):
    mage = phone.locator(".piece", has_text="Runecaller")
    mage.locator("summary", has_text="Staff of Life").tap()

    for name in ("Spend mana", "Spend mana", "Scroll of Order 2"):
        press(mage, name)

    expect(phone.locator("#tap-state")).to_have_text("Saved")
    expect(mage.locator(".mana")).to_have_text("10")
    expect(mage.get_by_role("button", name="Scroll of Order 2")).to_have_attribute("aria-pressed", "true")
    expect(mage.get_by_text("regains one lost wound each magic phase")).to_be_visible()


def test_taps_that_are_faster_than_the_replies_all_count(phone):
    slow_replies(phone, 100)

    wound_their_first_unit(phone, times=6)

    expect(phone.locator("#piece-1-0 .badge")).to_have_text("Unsteady")
    expect(phone.locator("#score-0")).to_have_text("400")


def test_an_unsaved_tap_survives_a_reload(phone):
    break_their_second_unit_with_no_signal(phone)

    phone.reload()

    expect(phone.get_by_role("alert")).to_contain_text("1 tap is not saved yet")
    expect(phone.locator("#piece-1-1 [aria-pressed]")).to_have_attribute("aria-pressed", "true")


def test_wounds_and_undo_show_at_once_with_no_signal(phone):
    press(phone, "Draw the cards")
    expect(phone.locator("#undo")).to_be_enabled()
    break_their_second_unit_with_no_signal(phone)

    press(phone, "Wound Dwarf Warriors 1")
    expect(phone.locator("#piece-1-0 .left")).to_have_text("11")
    press(phone, "Heal Dwarf Warriors 1")
    expect(phone.locator("#piece-1-0 .left")).to_have_text("12")
    press(phone, "Undo")
    expect(phone.locator("#piece-1-0 .left")).to_have_text("11")


def test_unsaved_taps_are_sent_when_the_signal_returns_and_can_be_undone(phone):
    break_their_second_unit_with_no_signal(phone)

    phone.unroute("**/tap/")
    press(phone, "Try now")
    expect(phone.locator("#score-0")).to_have_text("800")
    press(phone, "Undo")
    expect(phone.locator("#score-0")).to_have_text("0")


def test_sealed_figures_score_and_stay_hidden(phone):
    seal_figures_and_hold_a_quarter(phone)

    expect(phone.locator("#score-0")).to_have_text("420")
    expect(phone.get_by_text("421").first).to_be_hidden()


def test_a_friend_reads_the_result_by_its_link(phone, friend):
    wound_their_first_unit(phone, times=6)
    seal_figures_and_hold_a_quarter(phone)
    press(phone, "End the battle now")
    expect(phone.locator("#outcome")).to_contain_text("The result")

    friend.goto(phone.get_by_label("Link to the result").input_value())

    expect(friend.get_by_role("heading", level=1)).to_have_text("Smashing Victory for Holds")
    expect(friend.locator("tfoot td")).to_have_text(["820", "83"])
