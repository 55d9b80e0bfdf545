import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    PHONE,
    follow,
    from_menu,
    slow_replies,
)
from tests.helpers import TUSKERS, url

pytestmark = pytest.mark.browser

SLOW = 2_000  # milliseconds
BOWS = {"name": "Bows", "race": "Elf", "weapons": ["Bow"]}
LONGBOWS = {"name": "Longbows", "race": "Elf", "weapons": ["Longbow"]}


def menu(page, role, label):
    return page.get_by_role("group", name=role).get_by_label(label, exact=True)


def results(page):
    return page.locator("#results")


@pytest.fixture
def charging_pikes(page, army_for):
    """The melee page, with the player's Tuskers charging a column of pikes."""
    page.goto(url("builder:army", army_for(page, TUSKERS)))
    from_menu(page, "more", "Odds")
    page.wait_for_url("**/odds/?*")  # and for its scripts, without which a choice would send nothing
    menu(page, "Defender", "Army or book").select_option("human-kingdom")
    menu(page, "Defender", "Unit").select_option(label="Pike Companies")
    expect(results(page)).to_contain_text("Pike cancels the +1")
    menu(page, "Defender", "Formation").select_option("column")
    expect(results(page)).to_contain_text("Phalanx cancels every bonus")
    return page


def test_after_a_reply_the_menus_stand_as_on_a_fresh_page(charging_pikes):
    def values():
        return charging_pikes.locator("select").evaluate_all("menus => menus.map((menu) => menu.value)")

    after_the_reply = values()

    charging_pikes.reload()

    assert after_the_reply == values()


def test_after_a_reply_a_menu_holds_nothing_but_options(charging_pikes):
    expect(charging_pikes.locator("select :not(option, optgroup)")).to_have_count(0)


def test_the_odds_survive_a_reload(charging_pikes):
    charging_pikes.reload()

    expect(results(charging_pikes)).to_contain_text("Phalanx cancels every bonus")


def test_back_shows_the_choices_and_their_odds(charging_pikes):
    page = charging_pikes
    follow(page, "Magic")
    expect(results(page)).to_contain_text("is not a mage")

    page.go_back()

    expect(page.get_by_role("heading", level=1)).to_contain_text("Odds")
    expect(menu(page, "Defender", "Formation")).to_have_value("column")
    expect(results(page)).to_contain_text("Phalanx cancels every bonus")


def test_the_grid_keeps_the_armies_and_opens_a_fight(charging_pikes):
    follow(charging_pikes, "Army against army")

    charging_pikes.locator(".grid a").first.click()

    expect(charging_pikes.locator("#ending")).to_contain_text("Margrave")


def test_swapping_sides_follows_the_latest_choices(charging_pikes):
    follow(charging_pikes, "Swap sides")

    expect(menu(charging_pikes, "Attacker", "Formation")).to_have_value("column")


def test_a_menu_that_no_longer_applies_is_hidden(charging_pikes):
    menu(charging_pikes, "Defender", "Unit").select_option(label="Margrave")

    expect(menu(charging_pikes, "Defender", "Formation")).to_be_hidden()


def test_an_open_table_of_wounds_stays_open_and_follows_the_form(page):
    page.goto("/odds/")
    page.get_by_text("Wounds dealt, as a table").first.click()
    no_wounds = page.locator("#wounds-table-a td").first
    before = no_wounds.text_content()

    page.get_by_label("Defender is").select_option("building")

    expect(no_wounds).not_to_have_text(before)
    expect(no_wounds).to_be_visible()
    expect(page.locator("#wounds-table-b")).to_be_hidden()


def test_a_slow_reply_takes_no_keys_or_focus_from_the_range(page, army_for):
    page.goto(f"/odds/shooting/?a={army_for(page, BOWS, LONGBOWS).slug}")
    slow_replies(page, SLOW)
    menu(page, "Shooter", "Unit").select_option(label="Longbows")
    page.get_by_label("Range in inches").press_sequentially("2")
    expect(results(page)).to_contain_text("Longbow:")

    page.keyboard.type("0\n")

    expect(results(page)).to_contain_text("Long range")
    expect(page.get_by_label("Range in inches")).to_have_value("20")
    expect(page.get_by_label("Range in inches")).to_be_focused()


def test_a_slow_reply_takes_no_keys_from_a_link(page):
    page.goto("/odds/")
    slow_replies(page, SLOW)
    page.get_by_label("Defender is").select_option("uphill")
    page.get_by_label("Or paste a share link").press_sequentially("half")
    expect(results(page)).to_contain_text("Enemy uphill")

    page.keyboard.type("-typed")

    expect(page.get_by_label("Or paste a share link")).to_have_value("half-typed")


def test_quick_choices_outrun_slow_replies_and_keep_the_focus(page):
    page.goto("/odds/")
    slow_replies(page, SLOW)

    page.get_by_label("Hits the defender's").press("ArrowDown")
    page.get_by_label("Defender is").press("ArrowDown")

    expect(results(page)).to_contain_text(re.compile(r"Enemy's flank.*Enemy uphill", re.DOTALL))
    expect(page.get_by_label("Defender is")).to_be_focused()


def test_a_slow_reply_does_not_close_an_open_menu(page):
    page.goto("/odds/")
    slow_replies(page, SLOW)
    page.get_by_label("Defender is").select_option("uphill")

    page.get_by_label("Hits the defender's").click()

    expect(results(page)).to_contain_text("Enemy uphill")
    expect(page.locator("select:open")).to_have_id("facing")


def test_a_blank_range_shows_the_chosen_weapons_own(page, army_for):
    page.goto(f"/odds/shooting/?a={army_for(page, BOWS, LONGBOWS).slug}")
    expect(page.locator("#usual-range")).to_have_text("12")

    menu(page, "Shooter", "Unit").select_option(label="Longbows")

    expect(page.locator("#usual-range")).to_have_text("15")


def test_a_pasted_link_moves_into_the_menu(page, new_page, army_for):
    theirs = army_for(new_page(), TUSKERS)
    page.goto("/odds/")

    page.get_by_label("Or paste a share link").fill(f"https://elsewhere/r/{theirs.share_token}/")
    page.keyboard.press("Enter")

    expect(menu(page, "Defender", "Army or book")).to_have_value(theirs.share_token)
    expect(page.get_by_label("Or paste a share link")).to_have_value("")


# Leaving a box sends the form, so its reply lands while the next click's button is still down.
HELD = 500  # milliseconds


@pytest.fixture
def range_typed(page):
    page.goto("/odds/shooting/?a=elven-courts&b=orc-warhost")
    page.get_by_label("Range in inches").fill("3")
    return page


def test_a_reply_does_not_swallow_a_click_on_a_tab(range_typed):
    range_typed.get_by_role("link", name="Melee").click(delay=HELD)

    expect(range_typed.get_by_role("link", name="Melee")).to_have_attribute("aria-current", "page")


def test_a_reply_does_not_swallow_a_click_on_the_table_of_wounds(range_typed):
    range_typed.get_by_text("Wounds dealt, as a table").click(delay=HELD)

    expect(range_typed.locator("#wounds-table-a")).to_be_visible()


def test_a_reply_does_not_swallow_a_click_on_swap_sides(page, new_page, army_for):
    theirs = army_for(new_page(), TUSKERS)
    page.goto("/odds/")
    page.get_by_label("Or paste a share link").fill(theirs.share_token)

    page.get_by_role("link", name="Swap sides").click(delay=HELD)

    expect(menu(page, "Attacker", "Army or book")).to_have_value(theirs.share_token)


@pytest.mark.slow
@pytest.mark.parametrize(("link", "side"), [("Swap sides", "Attacker"), ("Shooting", "Target")])
def test_a_link_followed_before_a_slow_reply_keeps_the_last_choice(page, link, side):
    page.goto("/odds/")
    slow_replies(page, SLOW)
    menu(page, "Defender", "Army or book").select_option("human-kingdom")

    page.get_by_role("link", name=link).dblclick()

    expect(menu(page, side, "Army or book")).to_have_value("human-kingdom")


def test_the_grid_stays_where_it_was_scrolled_to(new_page):
    page = new_page(**PHONE)
    page.goto("/odds/armies/")
    scroller = results(page).locator(".scroller")
    scroller.evaluate("scroller => scroller.scrollLeft = 100")
    before = scroller.text_content()

    page.get_by_label("Who charges").select_option(index=2)

    expect(scroller).not_to_have_text(before)
    assert scroller.evaluate("scroller => scroller.scrollLeft") == 100


def test_with_no_connection_the_odds_say_that_they_are_out_of_date(page):
    page.goto("/odds/")
    page.context.set_offline(True)

    page.get_by_label("Defender is").select_option("uphill")

    expect(page.get_by_role("alert")).to_contain_text("out of date")


def test_a_choice_made_with_no_connection_counts_once_it_is_back(page):
    page.goto("/odds/")
    page.context.set_offline(True)
    page.get_by_label("Defender is").select_option("uphill")
    expect(page.get_by_role("alert")).to_be_visible()
    page.context.set_offline(False)

    page.get_by_label("Hits the defender's").select_option("rear")

    expect(results(page)).to_contain_text("Enemy uphill")
    expect(page.get_by_role("alert")).to_be_hidden()
