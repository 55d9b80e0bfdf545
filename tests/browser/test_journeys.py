"""What a player comes to do, from the first click to the last."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    PHONE,
    box,
    choose,
    follow,
    from_menu,
    open_section,
    option,
    press,
    reach,
    saved,
    sign_in_as_admin,
    step,
)
from tests.helpers import RUNECALLER, TUSKERS, WARRIORS, read, roster_of, url

pytestmark = pytest.mark.browser

MOST_TAB_PRESSES = 120


def open_first_unit(page, army):
    page.goto(url("builder:unit", army.units.first()))


def test_design_the_tuskers_as_a_first_unit(page):
    page.goto("/")
    press(page, "New army")
    press(page, "Design your first unit")
    page.get_by_label("Unit name").fill("Dwarf Tuskers")
    choose(page, "Dwarf")
    choose(page, "Uncommon")
    step(page, "Raise Attacks")
    choose(page, "Boar", "Medium Armour", "Shield", "Lance", "Trample 1", "Shock 1", "Shock 2")

    expect(page.locator("#per-stand")).to_have_text("331")
    expect(page.locator("#unit-list .uncommon header")).to_contain_text("1,676 left")
    expect(page.locator(".verdict")).to_contain_text("Not legal")


def test_add_common_troops_until_the_army_is_legal(page, army_for):
    page.goto(url("builder:army", army_for(page, TUSKERS)))

    follow(page, "Add to Common")
    press(page, "Design from scratch")
    expect(page.locator("#per-stand")).to_have_text("161")
    box(page, "Copies").fill("3")

    expect(page.locator("#total")).to_have_text("3,256")
    expect(page.locator(".verdict .words")).to_have_text("Legal")


def test_send_the_link_to_a_friend_who_copies_the_army(new_page, army_for):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(url("builder:army", army_for(page, TUSKERS)))
    follow(page, "Share")
    press(page, "Copy link")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()

    friend = new_page(**PHONE)
    friend.goto(page.evaluate("navigator.clipboard.readText()"))
    expect(friend.locator(".unit-card", has_text="Dwarf Tuskers")).to_contain_text("4 × 331")
    press(friend, "Copy as my own")

    expect(friend.locator("#total")).to_have_text("1,324")


def test_the_copy_button_works_without_the_clipboard_api(page, army_for):
    page.add_init_script("delete Navigator.prototype.clipboard")  # as over plain HTTP
    army = army_for(page, WARRIORS)
    page.goto(url("sharing:share", army))
    press(page, "Copy link")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    page.goto(url("builder:army", army))
    from_menu(page, "more", "Settings")
    box(page, "Notes").press("ControlOrMeta+v")
    assert box(page, "Notes").input_value().endswith(f"/r/{army.share_token}/")


def test_an_admin_adds_a_race_and_a_player_fields_it(new_page, admin_user):
    admin = new_page()
    sign_in_as_admin(admin)
    admin.goto("/admin/rules/race/")
    follow(admin, "Copy Goblin")
    expect(admin.locator("#price")).to_contain_text("94 points a stand")
    admin.get_by_label("Name").fill("Halfling")
    admin.get_by_label("Might").fill("13")
    expect(admin.locator("#price")).to_have_text("Might 13 is past its cap of 12.")
    admin.get_by_label("Might").fill("2")
    admin.get_by_label("Fearless").check()
    expect(admin.locator("#price")).to_contain_text("94 points a stand (89 for the stat line, 5 for traits)")
    press(admin, "Save")
    expect(admin.get_by_text("was added successfully")).to_be_visible()

    player = new_page()
    player.goto("/")
    press(player, "New army")
    press(player, "Design your first unit")
    choose(player, "Halfling")
    box(player, "Copies").fill("4")
    expect(player.locator("#per-stand")).to_have_text("94")
    expect(player.locator(".verdict")).to_contain_text("Legal, with house rules")


def test_design_a_mage_on_a_phone(new_page, army_for):
    page = new_page(**PHONE)
    army = army_for(page, {"race": "Dwarf"})
    open_first_unit(page, army)
    page.get_by_label("Unit name").fill("Runecaller")
    choose(page, "Character", "Boar", "Level 2", "Earth", "Fire")
    box(page, "Mana").fill("12")
    choose(page, "Staff of Life")
    step(page, "Raise Potion of Healing", times=2)
    step(page, "Raise Order 2")
    open_section(page, "traits")
    press(page, "Add a rule of your own")
    for text in ("Oathbound", "10", "Never evades."):
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    box(page, "Base width, in mm").fill("30")
    box(page, "Notes").fill("The general.")
    saved(page)

    assert army.units.get().document == read(RUNECALLER).units[0].model_dump(mode="json")
    expect(page.locator(".dock-price b")).to_have_text("442")
    expect(page.locator(".dock-price b")).to_be_in_viewport()
    expect(page.locator("#total")).to_be_in_viewport()


def test_removing_an_extra_takes_off_its_points(page, army_for):
    open_first_unit(page, army_for(page, RUNECALLER))

    open_section(page, "traits")
    press(page, "Remove this rule")

    expect(page.locator("#unit-points")).to_have_text("432")


def tab_to(control):
    for _ in range(MOST_TAB_PRESSES):
        control.page.keyboard.press("Tab")
        if control.evaluate("control => control === document.activeElement"):
            return
    pytest.fail("Tab never reached it")


def test_a_stat_is_reset_by_keyboard(page, army_for):
    open_first_unit(page, army_for(page, TUSKERS))

    for control in ("#open-stats", "#stepper-stats-attacks [data-usual]"):
        tab_to(page.locator(control))
        page.keyboard.press("Enter")

    expect(page.locator("#per-stand")).to_have_text("317")


def test_an_option_keeps_the_focus_when_its_reply_comes(page, army_for):
    open_first_unit(page, army_for(page, TUSKERS))

    reach(option(page, "Great Weapon")).press("Space")

    expect(page.locator("#section-bill .problem")).to_contain_text("Keep one of them")
    expect(option(page, "Great Weapon")).to_be_focused()


def test_a_long_section_is_searched_by_its_rules(page, army_for):
    open_first_unit(page, army_for(page, TUSKERS))
    open_section(page, "traits")

    page.get_by_role("searchbox").fill("TÉRROR")

    expect(page.locator("#section-traits .option:visible > label > b")).to_have_text(["Fearless", "Terror"])


def test_light_troops_offers_to_halve_and_hatred_asks_whom(page, army_for):
    army = army_for(page, {"race": "Human"})
    open_first_unit(page, army)

    choose(page, "Light Troops", "Halve attacks, shots and wounds", "Hatred")
    box(page, "Whom do they hate?").fill("Goblins")
    saved(page)

    (card,) = roster_of(army).cards
    assert card.answer["stats"]["wounds"] == 2
    assert "Hatred (Goblins)" in card.gear


def test_the_home_page_searches_as_you_type(page, army_for):
    army_for(page, name="Éowyn's Riders")
    army_for(page, name="Orcs")
    page.goto("/")

    page.get_by_role("searchbox").fill("eowyn")

    expect(page.locator("#found h2")).to_have_text(["Éowyn's Riders"])
