"""What a player does at the table, for the browser tests."""

from django.urls import reverse
from playwright.sync_api import expect

from armybuilder.models import Battle
from tests.browser.actions import follow, press
from tests.helpers import url

HERO = {"name": "Thane", "race": "Dwarf", "kind": "character", "stats": {"wounds": 4}}
BOYS = {"name": "Boys", "race": "Orc"}
ARCHERS = {"name": "Archers", "race": "Human", "stats": {"missile_skill": 4, "missile_attacks": 2}, "weapons": ["Bow"]}


def start_battle(page, army, against=None):
    """`against` is one of the player's armies. With none, the enemy is to be typed in."""
    page.goto(url("battles:new", army))
    page.wait_for_load_state()
    if against:
        page.get_by_label("Opponent").select_option(label=against.document["name"])
    press(page, "Start the battle")
    expect(page.get_by_role("button", name="Draw initiative")).to_be_visible()


def tap(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def tap_anyway(page, name, times):
    """As a finger does, in one place, whether or not the button is still live."""
    edges = page.get_by_role("button", name=name).bounding_box()
    for _ in range(times):
        page.mouse.click(edges["x"] + edges["width"] / 2, edges["y"] + edges["height"] / 2)


def row(page, name):
    return page.locator(".piece").filter(has=page.locator(".piece-title b").get_by_text(name, exact=True))


def wounds_left(page, name):
    return row(page, name).locator(".wounds-left")


def open_row(page, name):
    row(page, name).locator(".piece-name").click()
    return row(page, name)


def pick(page, *names):
    for name in names:
        press(page.locator(".picker"), name)


def open_sheet(page, sheet, *picks):
    tap(page, sheet)
    pick(page, *picks)


def attack(page, name):
    return page.locator(".attack").filter(has=page.get_by_role("heading", name=name))


def needed(card):
    return card.locator(".needed b")


def enter(scope, label, figure):
    field = scope.get_by_role("textbox", name=label)
    field.click()  # which waits, as a finger does, until the sheet has settled
    field.fill(str(figure))


def deal(page, wounds_by_striker):
    for name, wounds in wounds_by_striker.items():
        enter(attack(page, name), "Wounds dealt", wounds)


def apply(page, label="Apply"):
    tap(page.locator(".sheet"), label)
    expect(page.locator(".sheet")).to_have_count(0)


def add_enemy(page, name):
    tap(page, "Add an enemy unit")
    for label, text in {"Name": name, "Points": 600, "Total wounds": 8}.items():
        enter(page, label, text)
    apply(page, "Add")


def all_saved(page):
    expect(page.locator("#saving")).to_have_text("Saved")


def stored_taps():
    return [stored.document["do"] for stored in Battle.objects.get().taps.order_by("place")]


def assert_stored_as_shown(page):
    """The server's own sum of the log, on the Battles page, is what this phone shows."""
    all_saved(page)
    score = page.locator("#score").inner_text()
    listing = page.context.new_page()
    listing.goto(reverse("battles:index"))
    expect(listing.locator(".battle-list .badge")).to_contain_text(f": {score}")
    listing.close()


def join(host, guest):
    tap(host, "Table")
    follow(host, "Play on two phones")
    guest.goto(host.locator("input[readonly]").input_value())
    press(guest, "Join")
    expect(guest.locator("#score")).to_be_visible()
    host.go_back()
    expect(host.locator("#score")).to_be_visible()
