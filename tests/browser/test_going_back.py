"""Enter, Back and a lost connection, on the pages around the builder."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import press
from tests.helpers import WARRIORS, url

pytestmark = pytest.mark.browser


def test_enter_in_a_links_box_changes_no_link(page, army_for):
    army = army_for(page, WARRIORS)
    page.goto(url("sharing:share", army))
    page.get_by_text("Show the edit link").click()
    posts = []
    page.on("request", lambda request: posts.append(request.method))

    for box in ("#share-link", "#edit-link"):
        page.locator(box).press("Enter")
    page.reload()

    assert "POST" not in posts


def test_back_after_an_import_posts_nothing_again(page):
    page.goto("/import/")
    page.locator("#text").fill("Name,Race\nGlade Bows,Elves")
    press(page, "Preview")
    press(page, "Import this army")
    page.wait_for_url("**/armies/*/")

    assert page.go_back().request.method == "GET"


def test_back_to_a_search_shows_what_its_box_says(page):
    page.goto("/reference/")
    page.get_by_role("searchbox").fill("dwarves")
    expect(page.locator("#results")).to_contain_text("Dwarf")
    page.goto("/lists/")

    page.go_back()

    expect(page.get_by_role("searchbox")).to_have_value("dwarves")
    expect(page.locator("#results")).to_contain_text("Dwarf")


def test_a_grid_fills_in_and_starts_again_at_a_change(page, army_for):
    unalike = [{**WARRIORS, "extras": [{"name": "Paint", "points": number}]} for number in range(20)]
    army = army_for(page, *unalike)
    page.goto(f"/odds/armies/?a={army.slug}&b={army.slug}")

    page.get_by_label("Who charges").select_option("a")

    expect(page.locator('#grid a[href$="charge=1"]')).to_have_count(400)
    expect(page.locator("#grid tbody tr")).to_have_count(20)


def test_a_frozen_roster_is_dated_in_its_readers_zone(new_page, army_for):
    page = new_page(timezone_id="Asia/Tokyo")
    army = army_for(page, WARRIORS)
    page.goto(url("sharing:share", army))
    press(page, "Freeze the roster")

    expect(page.locator("#frozen time")).to_contain_text("GMT+9")


def test_back_after_a_question_shows_the_question_and_changes_nothing_more(page, army_for):
    page.goto(url("sharing:share", army_for(page, WARRIORS)))
    press(page, "Replace")
    press(page, "Replace it")
    link = page.input_value("#share-link")

    page.go_back()
    page.get_by_role("link", name="Cancel").click()

    expect(page.locator("#share-link")).to_have_value(link)


def test_the_second_half_of_a_double_click_does_nothing_on_the_next_page(page):
    page.goto("/")
    page.get_by_role("button", name="Price a unit").click()
    page.wait_for_selector("body.listening")
    page.get_by_role("link", name="Add more units").click()
    page.locator("#more summary").hover()

    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)

    expect(page.locator("#more")).not_to_have_attribute("open", "")
