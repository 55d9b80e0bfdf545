"""Every page, on a light phone and a dark desktop. Set MUSTER_SCREENSHOTS to a folder to keep pictures."""

import os
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from scripts.translations import catalogues
from tests.browser.actions import (
    DESKTOP,
    PHONE,
    option,
    reach,
    sign_in_as_admin,
)
from tests.browser.tours import BROKEN, LONG, TOURS, tour_the_builder, tour_the_url_table
from tests.helpers import (
    url,
)

pytestmark = pytest.mark.browser

SCREENS = {"phone": PHONE, "desktop": DESKTOP}
DEFINE_LOAD_AXE = f"void (window.loadAxe = function () {{ {Axe().axe_script}\n}})"
# Axe's other rules could only report what is left out below, and they take their time.
RUN_THE_SERIOUS_RULES = """async () => {
  const lesser = axe._audit.rules.filter((rule) => ["minor", "moderate"].includes(rule.impact));
  const rules = Object.fromEntries(lesser.map((rule) => [rule.id, { enabled: false }]));
  return (await axe.run({ rules, resultTypes: ["violations"], preload: false })).violations;
}"""
# The schemes differ only in colours, and the screens only in layout. So two runs try both of each.
SCHEMES = {PHONE["viewport"]["width"]: "light", DESKTOP["viewport"]["width"]: "dark"}


def findings(page, name):
    """The open page's serious faults of accessibility, and whether it is too wide for its screen."""
    width = page.viewport_size["width"]
    page.wait_for_load_state()
    # A fair price arrives after its page, and what waits for a reply is faded on purpose.
    expect(page.locator(".htmx-request, [id^=value-of-]:empty")).to_have_count(0)
    load_axe(page)
    page.emulate_media(color_scheme=SCHEMES[width])
    found = [f"{name}, {SCHEMES[width]}: {violation}" for violation in serious_violations(page)]
    keep_a_picture(page, name)
    if scrolls_sideways(page):
        found.append(f"{name}: scrolls sideways")
    return found


def keep_a_picture(page, name):
    folder = os.environ.get("MUSTER_SCREENSHOTS")
    if folder:
        page.screenshot(path=f"{folder}/{name}.png", full_page=True)


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


def load_axe(page):
    """Its source is over half a megabyte, so it is sent once, and the browser gives it to each later page."""
    if not page.evaluate("'loadAxe' in window"):
        page.add_init_script(DEFINE_LOAD_AXE)
        page.evaluate(DEFINE_LOAD_AXE)
    page.evaluate("loadAxe()")


def serious_violations(page):
    page.evaluate("document.getAnimations().forEach(animation => animation.cancel())")  # from the change of scheme
    violations = page.evaluate(RUN_THE_SERIOUS_RULES)
    serious = [violation for violation in violations if violation["impact"] in ("serious", "critical")]
    return [f"{violation['id']} {violation['nodes'][0]['target']}" for violation in serious]


@pytest.mark.slow
@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("tour", TOURS)
def test_no_serious_finding_and_no_sideways_scroll(new_page, army_for, tour, screen):
    page = new_page(**SCREENS[screen])

    found = []
    for name in tour(page, army_for):
        found += findings(page, f"{screen}-{name}")

    assert found == []


@pytest.mark.slow
@pytest.mark.parametrize("tour", [tour_the_url_table, tour_the_builder])
def test_no_language_makes_a_phone_scroll_sideways(new_page, army_for, tour):
    """A tour knows only the English labels, so a second tab follows it."""
    guide = new_page(**PHONE)
    follower = guide.context.new_page()

    too_wide = []
    for name in tour(guide, army_for):
        for language in catalogues.languages():
            follower.set_extra_http_headers({"Accept-Language": language})
            follower.goto("about:blank")  # or an address that differs only after its # would not be fetched
            follower.goto(guide.url)
            keep_a_picture(follower, f"{language}-{name}")
            if scrolls_sideways(follower):
                too_wide.append(f"{language}-{name}")

    assert too_wide == []


@pytest.mark.slow
@pytest.mark.parametrize("screen", SCREENS)
def test_the_admin_works_under_the_policy(new_page, admin_user, screen):
    page = new_page(**SCREENS[screen])
    sign_in_as_admin(page)

    found = []
    for target in ("", "rules/race/", "rules/race/add/?copy=orc", "rules/item/add/", "rules/trait/add/?copy=shock"):
        page.goto(f"/admin/{target}")
        found += findings(page, f"{screen}-admin-{re.sub(r'[^a-z]+', '-', target)}")

    assert found == []


def test_a_fault_that_shows_only_in_the_dark_is_found(page):
    page.goto("/bin/")
    page.evaluate("document.querySelector('h1').style.color = '#222'")

    assert findings(page, "bin") == ["bin, dark: color-contrast ['h1']"]


def test_a_long_name_leaves_the_way_back_and_the_total_on_a_small_screen(new_page, army_for):
    page = new_page(**PHONE)
    page.goto(url("builder:unit", army_for(page, BROKEN, name=LONG).units.get()))
    reach(option(page, "Terror")).scroll_into_view_if_needed()
    for selector in ("#army-name", "#total", ".dock-price b"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)


def test_the_reference_prices_a_weapon_as_you_type(page):
    page.goto("/reference/weapons/")

    page.get_by_label("Might").fill("6")

    expect(page.locator("#weapon-price")).to_contain_text("24 points")


def test_the_reference_searches_as_you_type(page):
    page.goto("/reference/weapons/")

    page.get_by_role("searchbox").fill("terror")

    expect(page.locator("#results h3")).to_have_text(["Fearless", "Terror"])
