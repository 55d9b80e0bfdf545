"""Replies take 2 s, and taps land on a place on the screen, whatever is there by then."""

import pytest
from django.contrib.auth.models import User
from playwright.sync_api import expect

from armybuilder.armies.services import create_army
from rules.models import Mount
from tests.browser.actions import (
    PHONE,
    box,
    choose,
    follow,
    option,
    place_of,
    press,
    reach,
    saved,
    sign_up,
    slow_replies,
    stored,
)
from tests.helpers import TUSKERS, WARRIORS, enlisted, read, roster_of, url

pytestmark = [pytest.mark.browser, pytest.mark.slow]

REPLY_MS = 2_000
SECOND_TAP_MS = 1_800
HERO = {"race": "Elf", "kind": "character"}


@pytest.fixture
def page(new_page):
    return new_page(**PHONE)


def open_slowly(page, unit):
    page.goto(url("builder:unit", unit))
    slow_replies(page, REPLY_MS)
    return unit


def tap(control):
    control.page.touchscreen.tap(*place_of(control))


def tap_twice(control):
    place = place_of(control)
    control.page.touchscreen.tap(*place)
    control.page.wait_for_timeout(SECOND_TAP_MS)
    control.page.touchscreen.tap(*place)


@pytest.fixture
def friend(new_page):
    """Opens the same page for somebody else."""

    def join(army, address):
        page = new_page()
        page.goto(f"/e/{army.edit_token}/")
        page.locator("main button").click()
        page.goto(address)
        return page

    return join


def test_a_tap_aimed_before_a_reply_buys_what_it_was_aimed_at(page, army_for):
    unit = open_slowly(page, army_for(page, HERO).units.get())
    choose(page, "Level 2")
    place = place_of(reach(page.get_by_label("Raise Potion of Healing")))
    saved(page)

    page.touchscreen.tap(*place)
    saved(page)

    assert stored(unit)["items"] == ["potion-of-healing"]


def test_bad_mana_alone_is_refused(page, army_for):
    unit = open_slowly(page, army_for(page, {**HERO, "mage": {"level": 2}}).units.get())
    tap(box(page, "Mana"))
    page.keyboard.insert_text("16.")  # at once, since a pause between keys would store the 16

    for name in ("Fire", "Earth", "Level 3"):
        tap(option(page, name))

    expect(page.locator("#open-magic")).to_contain_text("Level 3, 0 mana, Fire, Earth")
    assert stored(unit)["mage"] == {"level": 3, "mana": 0, "realms": ["fire", "earth"]}
    expect(page.locator("#stepper-mage-mana")).to_contain_text('"16." is not a whole number.')


def test_typing_16_into_the_box_that_holds_0_gives_16(page, army_for):
    unit = open_slowly(page, army_for(page, {**HERO, "mage": {"level": 2}}).units.get())

    tap(box(page, "Mana"))
    page.keyboard.type("16")
    saved(page)

    assert stored(unit)["mage"]["mana"] == 16


def test_a_second_tap_on_design_from_scratch_makes_no_second_unit(page, army_for):
    army = army_for(page)
    page.goto(f"/armies/{army.slug}/add/common/")
    slow_replies(page, REPLY_MS)

    tap_twice(page.locator("#from-scratch"))

    expect(page.get_by_label("Unit name")).to_be_visible()
    saved(page)
    assert army.units.count() == 1


@pytest.mark.parametrize(("button", "units_left"), [("#duplicate", 3), ("#remove", 1)])
def test_a_second_tap_in_the_units_menu_acts_once(page, army_for, button, units_left):
    army = army_for(page, TUSKERS, WARRIORS)
    open_slowly(page, army.units.first())
    tap(page.locator("#unit-menu summary"))

    tap_twice(page.locator(button))
    saved(page)

    assert army.units.count() == units_left


def test_two_taps_on_move_down_move_one_card_twice(page, army_for):
    army = army_for(page, *({**WARRIORS, "name": name} for name in "ABCDEF"))
    page.goto(url("builder:army", army))
    slow_replies(page, REPLY_MS)
    tap(page.get_by_label("More for B"))

    tap_twice(page.get_by_role("button", name="Move down"))
    saved(page)

    assert "".join(card.name for card in roster_of(army).cards) == "ACDBEF"


def test_two_taps_on_undo_take_back_two_steps(page, army_for):
    unit = army_for(page, {"race": "Human"}).units.get()
    page.goto(url("builder:unit", unit))
    choose(page, "Drilled", "Fearless", "Terror")
    saved(page)
    slow_replies(page, REPLY_MS)

    tap_twice(page.locator("#undo"))
    saved(page)

    assert stored(unit)["traits"] == ["drilled"]


@pytest.mark.parametrize("is_the_armys", [False, True], ids=["a unit's", "the army's"])
def test_two_peoples_notes_are_both_shown_and_can_both_be_kept(page, army_for, friend, is_the_armys):
    army = army_for(page, TUSKERS)
    target = army if is_the_armys else army.units.get()
    address = url("builder:army", army) + "#settings" if is_the_armys else url("builder:unit", target)
    page.goto(address)
    slow_replies(page, REPLY_MS)
    other = friend(army, address)
    box(other, "Notes").fill("Theirs first")
    saved(other)

    box(page, "Points limit" if is_the_armys else "Copies").fill("many")
    box(page, "Notes").press_sequentially("Mine, typed on", delay=80)

    expect(page.locator("#refusals dd:visible")).to_contain_text(["Mine, typed on", "Theirs first"])
    expect(page.locator("#save-state")).to_have_text("Not saved")
    assert stored(target)["notes"] == "Theirs first"

    press(page, "Keep both")

    expect(box(page, "Notes")).to_have_value("Theirs first\nMine, typed on")
    expect(page.locator("body")).not_to_contain_class("provisional")
    assert stored(target)["notes"] == "Theirs first\nMine, typed on"


def test_two_peoples_body_armour_leaves_the_later(page, army_for, friend):
    unit = open_slowly(page, army_for(page, {"race": "Human"}).units.get())
    other = friend(unit.army, page.url)
    choose(other, "Heavy Armour")
    saved(other)

    choose(page, "Medium Armour")
    saved(page)

    assert stored(unit)["armour"] == ["medium-armour"]


def test_of_two_swap_upgrades_tapped_quickly_the_later_stands(page, army_for):
    crossbows = {"name": "Shot", "race": "Dwarf", "weapons": ["Hand Weapon", "Light Crossbow"]}
    troop_type = {**crossbows, "upgrades": {"weapons": ["Heavy Crossbow", "Handgun"]}}
    army = create_army(army_for(page).owner, read().changed(units=enlisted(troop_type)))
    unit = open_slowly(page, army.units.get())

    choose(page, "Heavy Crossbow (for Light Crossbow)", "Handgun (for Light Crossbow)")
    at_once = page.locator("#total").text_content()
    saved(page)

    assert stored(unit)["weapons"] == ["hand-weapon", "handgun"]
    expect(page.locator("#total")).to_have_text(at_once)


def test_a_notice_that_arrives_stays_in_view_until_it_is_dismissed(page, army_for):
    open_slowly(page, army_for(page, TUSKERS).units.get())
    boar = Mount.objects.get(key="boar")
    boar.name = "Hog"
    boar.save()

    choose(page, "Drilled", "Fearless")
    saved(page)
    expect(page.get_by_text("Boar is now called Hog.")).to_be_in_viewport()

    press(page, "Got it")
    saved(page)
    expect(page.locator("#rule-changes")).to_have_count(0)


def test_after_a_new_password_it_asks_to_sign_in_and_keeps_the_edits(page, army_for):
    unit = army_for(page, {"race": "Human"}).units.get()
    page.goto("/account/sign-up/")
    sign_up(page)
    open_slowly(page, unit)
    user = User.objects.get()
    user.set_password("another pass phrase")
    user.save()

    choose(page, "Terror", "Drilled")
    expect(page.get_by_text("You have been signed out")).to_be_visible()
    slow_replies(page, 0)
    follow(page, "Sign in")
    page.get_by_label("Username").fill("borri")
    page.get_by_label("Password").fill("another pass phrase")
    press(page, "Sign in")

    expect(page.locator("#open-traits")).to_contain_text("Drilled, Terror")
    assert stored(unit)["traits"] == ["terror", "drilled"]
