"""What a player does, for the browser tests."""

import re

from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=15_000)


def option(page, name):
    """The checkbox or radio button of the chip that has this name, with its price or without."""
    label = re.compile(rf"^\s*{re.escape(name)}\s*([+−][\d,]+|free)?\s*$")
    return page.locator("label.chip").filter(has_text=label).locator("input")


def choose(page, *names):
    for name in names:
        option(page, name).click()


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def saved(page):
    """Waits until the server has every change."""
    expect(page.locator("#save-state")).to_have_text("Saved")


def slow_replies(page, milliseconds=300):
    """From now on, each of the page's requests takes this much longer."""
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    conditions = {"offline": False, "latency": milliseconds, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", conditions)


def sign_in_as_admin(page):
    page.goto("/admin/")
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill("password")
    press(page, "Log in")


def sign_up(page):
    """Fills in the sign-up form, which must be open."""
    page.get_by_label("Username").fill("borri")
    for field in page.get_by_label("Password").all():
        field.fill("a long pass phrase")
    press(page, "Sign up")
    expect(page.get_by_role("link", name="Account")).to_be_visible()
