"""Every page, on a phone and a desktop, in light and dark. Set MUSTER_SCREENSHOTS to a folder to keep pictures."""

import os
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from armybuilder.accounts.first_admin import setup_path
from armybuilder.armies.samples import samples
from armybuilder.armies.services import create_army, put_in_bin
from armybuilder.games.legions.reference import SECTIONS
from armybuilder.games.registry import SMALLER_GAMES
from armybuilder.models import Army
from rules.catalogue import current_revision
from tests.browser.actions import DESKTOP, PHONE, follow, press, sign_in_as_admin, sign_up
from tests.helpers import AWKWARD, MAGE_TYPE, ROOT, RUNECALLER, TUSKERS, WARRIOR_TYPE, WARRIORS, owner_for, read, url
from tests.routes import address, routes

pytestmark = pytest.mark.browser

LONG = f"{AWKWARD} {'W' * 60}"
CANNON = {"name": "Old Grumbler", "race": "Dwarf", "kind": "single", "category": "rare", "weapons": ["Light Cannon"]}
BROKEN = {"name": LONG, "race": "Orc", "armour": ["Shield"], "weapons": ["Great Weapon", "Lance", "Bow"], "copies": 99}


def findings(page, name):
    if folder := os.environ.get("MUSTER_SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png", full_page=True)
    violations = Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    found = [f"{v['id']} {v['nodes'][0]['target']}" for v in violations if v["impact"] in ("serious", "critical")]
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        found.append("scrolls sideways")
    return [f"{name}: {finding}" for finding in found]


def pages(page, army_for):
    yield "first-visit", "/"
    yield "empty-army", url("builder:army", army_for(page))
    army = army_for(page, {**WARRIORS, "copies": 2}, CANNON, RUNECALLER, WARRIORS, TUSKERS, name="The Deep Hold")
    broken = army_for(page, BROKEN, name=LONG, notes=LONG)
    for route, names in routes():
        response = page.request.get(target := address(route, names, army))
        if route != "reference:rulebook" and response.ok and b"<html" in response.body():
            yield route, target
    yield from ((f"reference-{section}", f"/reference/{section}/") for section in SECTIONS)
    yield "mage", url("builder:unit", army.units.all()[2])
    page.get_by_text("How it fares").click()
    expect(page.locator("#worth .casting")).to_be_visible()
    yield "worth", None
    yield from ((f"sample-{kind}", f"/odds/{kind}/?a=sample-dwarf-holds") for kind in ("armies", "magic"))
    yield "shooting", "/odds/shooting/?a=elven-courts&b=orc-warhost"
    page.goto(url("battles:new", army))
    press(page, "Start the battle")
    press(page, "Draw the cards")
    page.evaluate(
        "document.querySelector('[name=pane][value=\"2\"]').click(); document.getElementById('quarters').open = true"
    )
    yield "battle-score", None
    yield "broken-army", url("builder:army", broken)
    yield "broken-unit", url("builder:unit", broken.units.get())
    yield "broken-roster", f"/r/{broken.share_token}/"
    yield "proposals", f"{url('books:finish', army_for(page))}?list={Army.objects.get(starter='wild-herds').slug}"
    yield "mend", url("books:finish", army_for(page, {**WARRIORS, "copies": 3}, RUNECALLER, TUSKERS, points_limit=4000))
    yield from (("starter-list", "/r/dwarf-holds/"), ("army-book", "/r/dwarf-holds/print/"))
    own_list = army_for(page, MAGE_TYPE, WARRIOR_TYPE, type="list", name="My Holds")
    yield from (("own-list", url("builder:army", own_list)), ("troop-type", url("builder:unit", own_list.units.last())))
    yield "empty-list", url("builder:army", army_for(page, type="list"))
    page.goto("/")
    press(page, "The Gate Watch")
    follow(page, "Hold Warden")
    yield "unit-from-list", None
    for game in SMALLER_GAMES:
        yield f"{game.key}-reference", f"/reference/games/{game.key}/"
        other = create_army(army.owner, samples(current_revision())[game.key].design)
        yield from ((f"{game.key}-{route}", url(route, other)) for route in ("builder:army", "sharing:print"))
        yield from (
            (f"{game.key}-unit", url("builder:unit", other.units.all()[1])),
            (f"{game.key}-roster", f"/r/{other.share_token}/"),
        )
    yield "cards", url("sharing:print", army) + "?layout=cards"
    page.goto("/import/")
    page.get_by_label("Choose a file").set_input_files(ROOT / "tests/cases/army.csv")
    press(page, "Preview")
    yield "import-preview", None
    put_in_bin(broken)
    yield "bin", "/bin/"
    page.goto("/account/sign-up/")
    sign_up(page)
    yield from ((f"signed-in-{name}", f"/account/{name}") for name in ("", "password/", "delete/"))
    yield "edit-link", f"/e/{create_army(owner_for('another'), read(WARRIORS)).edit_token}/"
    yield "first-admin", setup_path()
    yield "not-found", "/nowhere/"


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("screen", ["phone", "desktop"])
def test_no_serious_finding_and_no_sideways_scroll(new_page, army_for, screen, scheme):
    page = new_page(**(PHONE if screen == "phone" else DESKTOP), color_scheme=scheme)
    found = []
    for name, target in pages(page, army_for):
        page.goto(target) if target else page.wait_for_load_state()
        found += findings(page, f"{screen}-{scheme}-{name.strip('/')}")
    assert found == []


@pytest.mark.parametrize(("screen", "scheme"), [("phone", "dark"), ("desktop", "light")])
def test_the_admin_works_under_the_policy(new_page, admin_user, screen, scheme):
    page = new_page(**(PHONE if screen == "phone" else DESKTOP), color_scheme=scheme)
    sign_in_as_admin(page)
    found = []
    for target in ("", "rules/race/", "rules/race/add/?copy=orc", "rules/item/add/", "rules/trait/add/?copy=shock"):
        page.goto(f"/admin/{target}")
        found += findings(page, f"{screen}-{scheme}-admin-{re.sub(r'[^a-z]+', '-', target)}")
    assert found == []


def test_a_long_name_leaves_the_way_back_and_the_total_on_a_small_screen(new_page, army_for):
    page = new_page(**PHONE)
    page.goto(url("builder:unit", army_for(page, BROKEN, name=LONG).units.get()))
    page.get_by_label("Notes").scroll_into_view_if_needed()
    for selector in ("h1 a", "#total", ".dock b"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)


def test_the_reference_searches_and_calculates_as_you_type(page):
    page.goto("/reference/weapons/")
    page.get_by_label("Might").fill("6")
    expect(page.locator("#weapon-price")).to_contain_text("24 points")
    page.get_by_role("searchbox").fill("terror")
    expect(page.locator("#results h3")).to_have_text(["Fearless", "Terror"])
