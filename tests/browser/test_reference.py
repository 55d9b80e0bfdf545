import pytest
from playwright.sync_api import expect

from tests.browser.actions import follow

pytestmark = pytest.mark.browser


def test_back_shows_a_search_and_what_it_found(page):
    page.goto("/reference/")
    page.get_by_role("searchbox").fill("terror")
    expect(page.locator("#results h3")).to_have_text(["Fearless", "Terror"])
    follow(page, "Races")
    expect(page.locator("#results h2")).to_have_text("Races")

    page.go_back()

    expect(page.get_by_role("searchbox")).to_have_value("terror")
    expect(page.locator("#results h3")).to_have_text(["Fearless", "Terror"])


def test_back_shows_a_weapon_and_its_price(page):
    page.goto("/reference/weapons/")
    page.get_by_label("Might").fill("6")
    expect(page.locator("#weapon-price")).to_contain_text("24 points")
    follow(page, "Races")
    expect(page.locator("#results h2")).to_have_text("Races")

    page.go_back()

    expect(page.get_by_label("Might")).to_have_value("6")
    expect(page.locator("#weapon-price")).to_contain_text("24 points")
