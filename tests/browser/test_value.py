import pytest
from playwright.sync_api import expect

from tests.browser.actions import choose, expect_the_fair_price_to_follow_the_bill, follow, saved, slow_replies
from tests.helpers import url

pytestmark = pytest.mark.browser


@pytest.fixture
def designer(page, army_for):
    page.goto(url("builder:unit", army_for(page, {"race": "Human"}).units.get()))
    return page


def test_the_fair_price_follows_a_change_and_keeps_its_workings_open(designer):
    designer.get_by_text("The workings").click()

    choose(designer, "Heavy Armour")
    saved(designer)

    expect_the_fair_price_to_follow_the_bill(designer)
    expect(designer.get_by_text("100% is a whole unit")).to_be_visible()


def test_a_second_tap_on_apply_buys_nothing_more(designer):
    follow(designer, "How it fares")
    best = designer.locator(".buys tbody tr").first
    cost = int(best.locator("td").first.text_content())
    before = int(designer.locator("#unit-points").get_attribute("data-points"))
    slow_replies(designer, 2_000)

    best.get_by_role("button").dblclick()

    saved(designer)
    expect(designer.locator("#unit-points")).to_have_attribute("data-points", str(before + cost))
    expect(designer.locator(".buys [data-used]")).to_have_count(0)


def test_a_books_roster_fetches_its_chart(page):
    page.goto("/r/elven-courts/")

    page.locator("#fair-prices").scroll_into_view_if_needed()

    expect(page.get_by_role("img", name="Points against strength").first).to_be_visible()


def test_a_roster_shows_its_armys_verdict_without_scrolling(page, army_for):
    army = army_for(page, {"race": "Human"})
    army.share_token = "fair-army"
    army.save()

    page.goto("/r/fair-army/")

    expect(page.locator("#army-verdict .value-verdict")).to_be_in_viewport()


def test_the_verdict_follows_a_change_of_army(page):
    page.goto("/odds/armies/?a=elven-courts&b=elven-courts")
    expect(page.locator("#matchup h2")).to_have_text("An even match")
    before = page.locator("#matchup").inner_text()

    page.locator("#b").select_option(index=0)

    expect(page.locator("#matchup")).not_to_have_text(before, use_inner_text=True)
