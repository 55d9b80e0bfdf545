"""No change is lost, however quick the player and however slow or broken the connection."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    box,
    choose,
    follow,
    from_menu,
    hold_commands,
    open_section,
    option,
    press,
    reach,
    saved,
    slow_replies,
    step,
    stored,
)
from tests.helpers import TUSKERS, read, url

pytestmark = pytest.mark.browser

PAST_THE_TYPING_PAUSE_MS = 400


@pytest.fixture
def unit(page, army_for):
    unit = army_for(page, {"race": "Human"}).units.get()
    page.goto(url("builder:unit", unit))
    return unit


@pytest.mark.slow
def test_fast_clicking_and_typing_lose_nothing_with_slow_replies(page, unit):
    slow_replies(page)
    choose(page, "Dwarf")
    choose(page, "Wolf", "Boar", "Heavy Armour", "Medium Armour", "Shield", "Spear", "Lance", "Spear", "Trample 1")
    step(page, "Raise Attacks", times=3)
    page.get_by_label("Unit name").press_sequentially("Dwarf ", delay=20)
    page.wait_for_timeout(PAST_THE_TYPING_PAUSE_MS)  # so that the typing goes on while a reply is on its way
    page.keyboard.type("Tuskers", delay=60)
    step(page, "Lower Attacks", times=2)
    choose(page, "Uncommon")
    choose(page, "Character", "4 stands", "Shock 1", "Shock 2")
    saved(page)

    assert stored(unit) == read(TUSKERS).units[0].model_dump(mode="json")
    expect(page.locator("#per-stand")).to_have_text("331")
    expect(page.get_by_label("Unit name")).to_have_value("Dwarf Tuskers")
    expect(option(page, "Spear")).not_to_be_checked()


def test_a_duplicate_has_the_changes_that_were_still_waiting(page, unit):
    slow_replies(page)
    choose(page, "Shield")
    page.get_by_label("Unit name").fill("Levy")

    from_menu(page, "unit-menu", "Duplicate")

    expect(page.locator("#unit-list li span")).to_have_text(["Levy", "Levy"])
    assert stored(unit)["armour"] == ["shield"]


def test_a_link_waits_for_the_save(page, unit):
    slow_replies(page)
    box(page, "Notes").fill("Last words")

    follow(page, "Share")

    expect(page.get_by_role("heading", name="Share")).to_be_visible()
    assert stored(unit)["notes"] == "Last words"


def test_going_back_shows_what_was_saved_on_the_way_out(page, unit):
    box(page, "Notes").fill("Last words")
    follow(page, "Share")
    expect(page.get_by_role("heading", name="Share")).to_be_visible()

    page.go_back()

    expect(box(page, "Notes")).to_have_value("Last words")


def test_with_no_connection_it_says_how_many_wait_and_sends_them_later(page, unit):
    page.context.set_offline(True)
    choose(page, "Shield", "Terror")
    expect(page.locator("#save-state")).to_have_text("No connection · Changes waiting: 2")
    expect(page.locator("#open-armour")).to_contain_text("being saved", use_inner_text=True)

    page.context.set_offline(False)
    saved(page)

    assert stored(unit)["traits"] == ["terror"]


def test_waiting_changes_survive_a_reload_and_show_in_another_tab(page, unit):
    page.context.route("**/set/", lambda route: route.abort())
    choose(page, "Terror")
    page.reload()
    other = page.context.new_page()
    other.goto(page.url)

    for tab in (page, other):
        expect(option(tab, "Terror")).to_be_checked()
        expect(tab.locator("#total")).to_have_text("644")

    page.close()
    other.context.unroute("**/set/")
    saved(other)
    assert stored(unit)["traits"] == ["terror"]


def test_a_command_whose_reply_was_lost_acts_once(page, unit):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page.route("**/duplicate/", lose_the_reply, times=1)

    from_menu(page, "unit-menu", "Duplicate")

    expect(page.locator("#total")).to_have_text("1,128")
    assert unit.army.units.count() == 2


def test_a_command_that_keeps_failing_is_set_aside_and_can_be_tried_again(page, unit):
    page.route("**/set/", lambda route: route.fulfill(status=500), times=3)
    choose(page, "Shield", "Terror")
    expect(page.locator("#refusals")).to_contain_text("Human troops · Shield")
    expect(page.locator("#save-state")).to_have_text("Not saved")

    press(page, "Try again")
    saved(page)

    assert stored(unit)["armour"] == ["shield"]
    assert stored(unit)["traits"] == ["terror"]


def test_a_refused_value_stays_in_its_box_while_other_changes_are_saved(page, unit):
    box(page, "Base width, in mm").fill("wide")

    choose(page, "Character")

    expect(option(page, "Heroes & Legends")).to_be_checked()
    expect(page.locator("#box-base_width")).to_contain_text('"wide" is not a whole number.')
    expect(box(page, "Base width, in mm")).to_have_value("wide")


def test_a_refused_value_is_saved_once_it_is_mended(page, unit):
    choose(page, "Character")
    box(page, "Base width, in mm").fill("wide")
    expect(page.locator("#save-state")).to_have_text("Not saved")

    box(page, "Base width, in mm").fill("60")
    saved(page)

    expect(page.get_by_text("It is a large target")).to_be_visible()


def test_the_last_weapon_comes_back(page, unit):
    choose(page, "Hand Weapon")
    saved(page)

    expect(option(page, "Hand Weapon")).to_be_checked()


def test_what_is_changed_before_the_script_arrives_is_saved(page, army_for):
    unit = army_for(page, {"race": "Human"}).units.get()
    held_requests = []
    page.route("**/outbox.js", lambda route: held_requests.append(route))
    page.goto(url("builder:unit", unit), wait_until="commit")
    option(page, "Orc").click()
    page.get_by_label("Unit name").fill("Early")

    held_requests[0].continue_()

    expect(page.locator("#unit-list li")).to_contain_text("Early")
    saved(page)
    assert stored(unit)["race"] == "orc"


def test_another_page_sends_what_was_left_waiting(page, unit):
    page.route("**/set/", lambda route: route.abort())
    choose(page, "Terror", "Drilled")
    page.goto("/")
    expect(page.get_by_text("still being saved")).to_be_visible()

    page.unroute("**/set/")
    follow(page, "Show them")

    expect(page.locator("#found")).to_contain_text("684 of 6,000")


def test_with_no_connection_undo_takes_back_only_what_has_not_been_sent(page, unit):
    choose(page, "Fearless")
    saved(page)
    page.context.set_offline(True)
    choose(page, "Drilled", "Terror")

    for _ in range(4):
        press(page, "Undo")

    expect(option(page, "Terror")).not_to_be_checked()
    expect(page.locator("#toast")).to_contain_text("Nothing was done")
    page.context.set_offline(False)
    saved(page)
    assert stored(unit)["traits"] == ["fearless", "drilled"]


def test_undo_behind_a_refused_value_takes_back_that_and_no_other(page, unit):
    choose(page, "Fearless")
    saved(page)
    let_go = hold_commands(page)
    box(page, "Copies").fill("x")
    press(page, "Undo")

    let_go()
    saved(page)

    expect(box(page, "Copies")).to_have_value("1")
    assert stored(unit)["traits"] == ["fearless"]


def test_a_box_that_only_has_the_focus_follows_a_reply(page, unit):
    let_go = hold_commands(page)
    choose(page, "Dwarf")
    reach(page.locator("#stats-move")).focus()

    let_go()
    saved(page)

    expect(page.locator("#stats-move")).to_have_value("5")
    expect(page.locator("#total")).to_have_text("644")


def test_discarding_a_refused_number_discards_its_first_digits_too(page, unit):
    box(page, "Copies").press("2")
    saved(page)
    page.keyboard.type("x")
    open_section(page, "race")

    press(page, "Discard")
    saved(page)

    assert stored(unit)["copies"] == 1


def test_typing_on_after_duplicate_stays_with_the_open_unit(page, unit):
    let_go = hold_commands(page)
    from_menu(page, "unit-menu", "Duplicate")
    page.get_by_label("Unit name").press_sequentially("Second ")
    let_go()
    saved(page)

    page.keyboard.type("Foot")
    saved(page)

    assert stored(unit)["name"] == "Second Foot"


def test_a_link_that_waits_is_dropped_if_the_player_goes_on(page, unit):
    let_go = hold_commands(page)
    choose(page, "Terror")
    follow(page, "Print")
    choose(page, "Drilled")

    let_go()
    saved(page)

    expect(page.get_by_label("Unit name")).to_be_visible()
