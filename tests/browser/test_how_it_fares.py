"""The designer's "How it fares" panel."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    choose,
    expect_the_fair_price_to_follow_the_bill,
    follow,
    hold_requests,
    saved,
    slow_replies,
)
from tests.helpers import TUSKERS, url

pytestmark = pytest.mark.browser

SLOW = 2_000  # milliseconds


@pytest.fixture
def designer(page, army_for):
    page.goto(url("builder:unit", army_for(page, {"race": "Human"}).units.get()))
    return page


def open_the_panel(designer):
    follow(designer, "How it fares")
    expect(designer.locator("#section-worth h3")).to_contain_text("Best buy")


def test_only_opening_the_designers_panel_fetches_it(designer):
    addresses = []
    designer.on("request", lambda request: addresses.append(request.url))

    choose(designer, "Shield")
    saved(designer)
    expect_the_fair_price_to_follow_the_bill(designer)  # whose reply would refresh an open panel
    open_the_panel(designer)
    choose(designer, "Heavy Armour")
    saved(designer)

    assert sum("/worth/" in address for address in addresses) == 1


def test_the_panel_is_worked_out_again_when_it_is_opened_after_a_change(designer):
    open_the_panel(designer)
    first_chance = designer.locator("#section-worth td").first
    before = first_chance.text_content()
    choose(designer, "Heavy Armour")
    saved(designer)

    open_the_panel(designer)

    expect(first_chance).not_to_have_text(before)


def test_the_panel_keeps_the_chosen_enemy(designer):
    open_the_panel(designer)

    designer.get_by_label("Against", exact=True).select_option("human-kingdom")

    expect(designer.locator("#section-worth table").first).to_contain_text("Sworn Knights")
    expect(designer.get_by_label("Against", exact=True)).to_have_value("human-kingdom")


def test_a_slow_reply_takes_no_keys_from_the_panel(designer):
    open_the_panel(designer)
    slow_replies(designer, SLOW)
    designer.get_by_label("Against", exact=True).select_option("human-kingdom")
    designer.get_by_label("Or paste a share link").press_sequentially("half")
    expect(designer.locator("#section-worth table").first).to_contain_text("Sworn Knights")

    designer.keyboard.type("-typed")

    expect(designer.get_by_label("Or paste a share link")).to_have_value("half-typed")


@pytest.mark.slow
def test_a_half_typed_link_outlasts_the_fair_prices_reply(page, army_for):
    let_the_fair_price_come = hold_requests(page, "GET", "**/units/*/value/")
    page.goto(url("builder:unit", army_for(page, {"race": "Human"}).units.get()) + "#worth")
    page.get_by_label("Against", exact=True).select_option("human-kingdom")
    expect(page.locator("#section-worth table").first).to_contain_text("Sworn Knights")
    page.get_by_label("Or paste a share link").press_sequentially("half")

    with page.expect_response("**/worth/?*"):
        let_the_fair_price_come()

    expect_the_panel_as_it_was_left(page)


@pytest.mark.slow
def test_a_half_typed_link_outlasts_a_visit_to_another_tab(designer):
    expect(designer.locator(".value-verdict")).to_be_visible()
    open_the_panel(designer)
    designer.get_by_label("Against", exact=True).select_option("human-kingdom")
    expect(designer.locator("#section-worth table").first).to_contain_text("Sworn Knights")
    designer.get_by_label("Or paste a share link").press_sequentially("half")

    with designer.expect_response("**/worth/?*"):
        designer.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    expect_the_panel_as_it_was_left(designer)


def expect_the_panel_as_it_was_left(page):
    expect(page.locator("#section-worth .htmx-request")).to_have_count(0)
    expect(page.locator("#section-worth .error:visible")).to_have_count(0)
    page.keyboard.type("-typed")
    expect(page.get_by_label("Or paste a share link")).to_have_value("half-typed")
    expect(page.get_by_label("Against", exact=True)).to_have_value("human-kingdom")
    expect(page.locator("#section-worth table").first).to_contain_text("Sworn Knights")


def test_a_link_pasted_into_the_panel_moves_into_its_menu(designer, new_page, army_for):
    theirs = army_for(new_page(), TUSKERS)
    open_the_panel(designer)

    designer.get_by_label("Or paste a share link").fill(f"https://elsewhere/r/{theirs.share_token}/")
    designer.keyboard.press("Enter")

    expect(designer.get_by_label("Against", exact=True)).to_have_value(theirs.share_token)
    expect(designer.get_by_label("Or paste a share link")).to_have_value("")


def test_a_wrong_link_stays_in_the_panel_to_be_put_right(designer):
    open_the_panel(designer)

    designer.get_by_label("Or paste a share link").fill("not a link")
    designer.keyboard.press("Enter")

    expect(designer.locator("#section-worth")).to_contain_text("That is not the read-only link")
    expect(designer.get_by_label("Or paste a share link")).to_have_value("not a link")


@pytest.mark.slow
def test_a_choice_made_after_a_link_wins_over_it(designer, new_page, army_for):
    theirs = army_for(new_page(), TUSKERS)
    open_the_panel(designer)
    slow_replies(designer, SLOW)
    designer.get_by_label("Or paste a share link").fill(theirs.share_token)
    designer.keyboard.press("Enter")

    designer.get_by_label("Against", exact=True).select_option("human-kingdom")

    expect(designer.locator("#section-worth table").first).to_contain_text("Sworn Knights")
