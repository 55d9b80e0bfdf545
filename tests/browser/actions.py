"""What a player does, for the browser tests."""

import re
from weakref import WeakKeyDictionary

from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PATIENCE_MS = 45_000  # enough for forty requests in a row on a busy machine. Only a failing test waits that long.

_NETWORKS = WeakKeyDictionary()  # by page: a second session could not undo the delay that the first had set

expect.set_options(timeout=PATIENCE_MS)


def option(page, name):
    """The checkbox or radio button that has this name, whether or not its section is open."""
    label = page.locator("b", has_text=re.compile(rf"^\s*{re.escape(name)}\s*$"))
    return page.locator(".option > label").filter(has=label).locator("input").first


def open_section(page, key):
    if page.locator(f"#section-{key}").is_visible():
        return
    if not page.locator("#summary").is_visible():
        page.locator("#done").click()
    page.locator(f"#open-{key}").click()
    expect(page.locator(f"#section-{key}")).to_be_visible()


def reach(control):
    """Opens the control's section, and returns the control."""
    section = control.evaluate("control => control.closest('[data-section]')?.dataset.section")
    if section:
        open_section(control.page, section)
    return control


def choose(page, *names):
    for name in names:
        reach(option(page, name)).click()


def box(page, label):
    return reach(page.locator("#editor").get_by_label(label, exact=True).last)


def step(page, label, times=1):
    """Presses a stepper's button, such as "Raise Copies"."""
    button = reach(page.get_by_label(label).first)
    for _ in range(times):
        button.click()


def from_menu(page, menu, name):
    """`menu` is the id of the army's, "more", or of the unit's, "unit-menu"."""
    page.locator(f"#{menu} summary").click()
    entry = page.locator(f"#{menu}").get_by_text(name, exact=True)
    section = (entry.get_attribute("href") or "").partition("#")[2]
    entry.click()
    if section:  # it opens a moment after the click
        expect(page.locator(f"#section-{section}")).to_be_visible()


def place_of(control):
    """The middle of it on the screen, once that is in view."""
    control.evaluate("control => control.scrollIntoView({ block: 'center' })")
    edges = control.bounding_box()
    return edges["x"] + edges["width"] / 2, edges["y"] + edges["height"] / 2


def stored(unit):
    unit.refresh_from_db()
    return unit.document


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()
    page.wait_for_load_state()  # a page's controls show before its scripts have run


def saved(page):
    """Waits until the server has every change."""
    expect(page.locator("#save-state")).to_have_text("Saved")


def expect_the_fair_price_to_follow_the_bill(designer):
    price = designer.locator("#unit-points").text_content()
    expect(designer.locator(".value-verdict")).to_contain_text(f"You pay {price}:")


def slow_replies(page, milliseconds=300):
    """From now on, each of the page's requests takes this much longer."""
    if page not in _NETWORKS:
        _NETWORKS[page] = page.context.new_cdp_session(page)
    network = _NETWORKS[page]
    network.send("Network.enable")
    conditions = {"offline": False, "latency": milliseconds, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", conditions)


def hold_commands(page):
    return hold_requests(page, "POST", "**/armies/**")


def hold_requests(page, method, addresses):
    """From now on no such request reaches the server. Returns a function that lets them all go."""
    held = []
    is_holding = True

    def hold(route):
        if is_holding and route.request.method == method:
            held.append(route)
        else:
            route.continue_()

    def let_go():
        nonlocal is_holding
        is_holding = False
        for route in held:
            route.continue_()

    page.route(addresses, hold)
    return let_go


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
