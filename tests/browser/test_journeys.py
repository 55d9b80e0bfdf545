"""What a player comes to do, from the first click to the last."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import PHONE, choose, follow, option, press, saved, sign_in_as_admin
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
    page.get_by_label("Race").select_option("dwarf")
    page.get_by_label("Category").select_option("uncommon")
    press(page, "Raise Attacks")
    choose(page, "Boar", "Medium Armour", "Shield", "Lance", "Trample 1", "Shock 1", "Shock 2")

    expect(page.locator("#per-stand")).to_have_text("331")
    expect(page.locator(".stands i")).to_have_text(["331"] * 4)
    expect(page.locator(".category.uncommon header")).to_contain_text("1,676 left")
    expect(page.locator(".verdict")).to_contain_text("Not legal")


def test_add_common_troops_until_the_army_is_legal(page, army_for):
    page.goto(url("builder:army", army_for(page, TUSKERS)))

    follow(page, "Add to Common")
    press(page, "Design from scratch")
    expect(page.locator("#per-stand")).to_have_text("161")
    page.get_by_label("Copies", exact=True).fill("3")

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
    page.get_by_label("Notes").press("ControlOrMeta+v")
    assert page.get_by_label("Notes").input_value().endswith(f"/r/{army.share_token}/")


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
    player.get_by_label("Race").select_option(label="Halfling (−47)")
    player.get_by_label("Copies", exact=True).fill("4")
    expect(player.locator("#per-stand")).to_have_text("94")
    expect(player.locator(".verdict")).to_contain_text("Legal, with house rules")


def test_design_a_mage_on_a_phone(new_page, army_for):
    page = new_page(**PHONE)
    army = army_for(page, {"race": "Dwarf"})
    open_first_unit(page, army)
    page.get_by_label("Unit name").fill("Runecaller")
    choose(page, "Character", "Boar", "Level 2", "Earth", "Fire")
    page.get_by_label("Mana", exact=True).fill("12")
    choose(page, "Staff of Life", "Potion of Healing", "Another Potion of Healing")
    press(page, "Add a scroll")
    page.get_by_role("combobox", name="Scroll").select_option("order:2")
    press(page, "Add a rule of your own")
    for text in ("Oathbound", "10", "Never evades."):
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    page.get_by_label("Base").fill("30")
    page.get_by_label("Notes").fill("The general.")
    saved(page)

    assert army.units.get().document == read(RUNECALLER).units[0].model_dump(mode="json")
    expect(page.locator(".dock b")).to_have_text("442")
    expect(page.locator(".dock b")).to_be_in_viewport()
    expect(page.locator("#total")).to_be_in_viewport()


def test_removing_an_extra_takes_off_its_points(page, army_for):
    open_first_unit(page, army_for(page, RUNECALLER))

    press(page, "Remove this extra")

    expect(page.locator("#unit-points")).to_have_text("432")


@pytest.fixture
def at_the_tuskers_form(page, army_for):
    """The keyboard's focus is at the start of the form, by way of the skip link."""
    open_first_unit(page, army_for(page, TUSKERS))
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")


def tab_to(control):
    for _ in range(MOST_TAB_PRESSES):
        control.page.keyboard.press("Tab")
        if control.evaluate("control => control === document.activeElement"):
            return
    pytest.fail("Tab never reached it")


def test_a_stat_is_reset_by_keyboard(page, at_the_tuskers_form):
    tab_to(page.get_by_role("button", name="Attacks: back to race 3"))

    page.keyboard.press("Enter")

    expect(page.locator("#per-stand")).to_have_text("317")


def test_the_keyboard_goes_on_from_a_reset_stat_to_the_mounts(page, at_the_tuskers_form):
    page.get_by_role("button", name="Attacks: back to race 3").press("Enter")
    saved(page)

    tab_to(option(page, "Boar"))
    page.keyboard.press("ArrowRight")

    expect(page.locator("#per-stand")).to_have_text("329")


def test_an_option_shows_its_warning_when_it_has_the_focus(page, at_the_tuskers_form):
    tab_to(option(page, "Great Weapon"))

    expect(page.get_by_role("tooltip")).to_contain_text("Great Weapon and Shield need more than two hands")


def test_an_option_keeps_the_focus_when_its_reply_comes(page, at_the_tuskers_form):
    option(page, "Great Weapon").press("Space")

    expect(page.locator("#bill .problem")).to_contain_text("Keep one of them")
    expect(option(page, "Great Weapon")).to_be_focused()


def test_an_option_shows_its_rule_under_the_pointer(page, army_for):
    open_first_unit(page, army_for(page, TUSKERS))

    option(page, "Terror").hover()

    expect(page.get_by_role("tooltip")).to_contain_text("Enemies need a passed T&L test")


@pytest.fixture
def three_units(page, army_for):
    """An army of the units A, B and C, with A open."""
    army = army_for(page, *({**WARRIORS, "name": name} for name in "ABC"))
    open_first_unit(page, army)
    return army


def unit_names(page):
    return page.locator(".unit span > b")


def test_a_move_button_keeps_the_focus_so_that_it_can_be_pressed_again(page, three_units):
    move_up = page.get_by_role("button", name="Move C up")
    move_up.focus()

    page.keyboard.press("Enter")
    page.keyboard.press("Enter")

    expect(unit_names(page)).to_have_text(["C", "A", "B"])
    expect(move_up).to_be_focused()


def test_a_duplicate_follows_its_original(page, three_units):
    press(page, "Duplicate")

    expect(unit_names(page)).to_have_text(["A", "A", "B", "C"])


def test_open_another_unit_and_remove_it(page, three_units):
    follow(page, "C Medium")
    expect(page.get_by_label("Unit name")).to_have_value("C")

    press(page, "Remove")

    expect(unit_names(page)).to_have_text(["A", "B"])
    assert roster_of(three_units).total == 1600
