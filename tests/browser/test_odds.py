import pytest
from playwright.sync_api import expect

from tests.browser.actions import choose, follow, press, saved
from tests.helpers import TUSKERS, url

pytestmark = pytest.mark.browser


def test_the_odds_follow_the_form_and_survive_a_reload(page, army_for):
    page.goto(url("builder:army", army_for(page, TUSKERS)))
    follow(page, "Odds")
    page.get_by_role("group", name="Defender").get_by_label("Army or list").select_option("human-kingdom")
    page.get_by_role("group", name="Defender").get_by_label("Unit", exact=True).select_option(label="Pike Companies")
    expect(page.locator("#results")).to_contain_text("Pike cancels the +1")
    page.get_by_role("group", name="Defender").get_by_label("Formation").select_option("column")
    expect(page.locator("#results")).to_contain_text("Phalanx cancels every bonus")
    page.reload()
    expect(page.locator("#results")).to_contain_text("Phalanx cancels every bonus")
    follow(page, "Army against army")
    page.locator(".grid a").first.click()
    expect(page.locator("#ending")).to_contain_text("Margrave")


def test_the_designers_panel_loads_only_when_opened(page, army_for):
    asked = []
    page.on("request", lambda request: asked.append(request.url) if "/worth/" in request.url else None)
    page.goto(url("builder:unit", army_for(page, {"race": "Human"}).units.get()))
    choose(page, "Shield")
    saved(page)
    assert not asked
    page.get_by_text("How it fares").click()
    expect(page.locator("#worth h3")).to_contain_text("Best buy")
    before = page.locator("#worth td").first.text_content()
    choose(page, "Heavy Armour")
    saved(page)
    assert len(asked) == 1
    press(page, "Work it out again")
    expect(page.locator("#worth td").first).not_to_have_text(before)
