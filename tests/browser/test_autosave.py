"""No change is lost, however quick the player and however slow or broken the connection."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import choose, follow, option, press, saved, slow_replies
from tests.helpers import TUSKERS, read, url

pytestmark = pytest.mark.browser

PAST_THE_TYPING_PAUSE_MS = 400


@pytest.fixture
def unit(page, army_for):
    unit = army_for(page, {"race": "Human"}).units.get()
    page.goto(url("builder:unit", unit))
    return unit


def stored(unit):
    unit.refresh_from_db()
    return unit.document


def test_fast_clicking_and_typing_lose_nothing_with_slow_replies(page, unit):
    slow_replies(page)
    page.get_by_label("Race").select_option("dwarf")
    choose(page, "Wolf", "Boar", "Heavy Armour", "Medium Armour", "Shield", "Spear", "Lance", "Spear", "Trample 1")
    for _ in range(3):
        press(page, "Raise Attacks")
    page.get_by_label("Unit name").press_sequentially("Dwarf ", delay=20)
    page.wait_for_timeout(PAST_THE_TYPING_PAUSE_MS)  # so that the typing goes on while a reply is on its way
    page.keyboard.type("Tuskers", delay=60)
    for _ in range(2):
        press(page, "Lower Attacks")
    page.get_by_label("Category").select_option("uncommon")
    choose(page, "Character", "4 stands", "Shock 1", "Shock 2")
    saved(page)

    assert stored(unit) == read(TUSKERS).units[0].model_dump(mode="json")
    expect(page.locator("#per-stand")).to_have_text("331")
    expect(page.get_by_label("Unit name")).to_have_value("Dwarf Tuskers")
    expect(option(page, "Spear")).not_to_be_checked()


def test_a_stat_button_counts_from_a_race_and_mount_that_are_not_saved_yet(page, unit):
    slow_replies(page)
    page.get_by_label("Race").select_option("troll")
    press(page, "Raise Might")
    choose(page, "Wolf")
    press(page, "Lower Move")
    saved(page)

    assert stored(unit)["stats"] == {"might": 9, "move": 11}


def test_a_button_that_leaves_the_page_waits_for_the_save(page, unit):
    slow_replies(page)
    choose(page, "Shield")
    page.get_by_label("Unit name").fill("Levy")

    press(page, "Duplicate")

    expect(page.locator(".unit span > b")).to_have_text(["Levy", "Levy"])
    assert stored(unit)["armour"] == ["shield"]


def test_a_link_waits_for_the_save(page, unit):
    slow_replies(page)
    page.get_by_label("Notes").fill("Last words")

    follow(page, "Share")

    expect(page.get_by_role("heading", name="Share")).to_be_visible()
    assert stored(unit)["notes"] == "Last words"


def test_going_back_shows_what_was_saved_on_the_way_out(page, unit):
    page.get_by_label("Notes").fill("Last words")
    follow(page, "Share")
    expect(page.get_by_role("heading", name="Share")).to_be_visible()

    page.go_back()

    expect(page.get_by_label("Notes")).to_have_value("Last words")


def drop_the_connection(route):
    route.abort()


def answer_with_a_fault(route):
    route.fulfill(status=500)


@pytest.mark.parametrize(
    ("fail", "reason"), [(drop_the_connection, "cannot be reached"), (answer_with_a_fault, "fault (500)")]
)
def test_a_failed_save_says_so_and_keeps_the_input(page, unit, fail, reason):
    page.route("**/save/", fail)

    choose(page, "Shield")

    expect(page.get_by_role("alert")).to_contain_text(reason, use_inner_text=True)
    expect(page.locator("#save-state")).to_have_text("Not saved")
    expect(option(page, "Shield")).to_be_checked()


@pytest.mark.parametrize("fail", [drop_the_connection, answer_with_a_fault])
def test_a_failed_save_can_be_tried_again(page, unit, fail):
    page.route("**/save/", fail)
    choose(page, "Shield")
    page.get_by_label("Unit name").fill("Levy")
    expect(page.locator("#save-state")).to_have_text("Not saved")
    page.get_by_role("button", name="Try again").focus()
    page.wait_for_timeout(PAST_THE_TYPING_PAUSE_MS)  # which ends in one more failed try
    assert stored(unit)["name"] == ""

    page.unroute("**/save/")
    press(page, "Try again")
    saved(page)

    assert stored(unit)["name"] == "Levy"
    assert stored(unit)["armour"] == ["shield"]
    expect(page.get_by_role("button", name="Try again")).to_be_hidden()


def test_a_refused_value_stays_on_the_page_while_other_changes_are_saved(page, unit):
    page.get_by_label("Base").fill("wide")

    choose(page, "Character")

    expect(page.get_by_role("alert")).to_contain_text('The base width must be a whole number, not "wide".')
    expect(page.get_by_label("Category")).to_have_value("heroes")
    expect(page.get_by_label("Base")).to_have_value("wide")


def test_a_refused_value_is_saved_once_it_is_mended(page, unit):
    choose(page, "Character")
    page.get_by_label("Base").fill("wide")
    expect(page.locator("#save-state")).to_have_text("Not saved")

    page.get_by_label("Base").fill("60")
    saved(page)

    expect(page.get_by_text("a large target")).to_be_visible()


def test_the_last_weapon_comes_back(page, unit):
    choose(page, "Hand Weapon")
    saved(page)
    expect(option(page, "Hand Weapon")).to_be_checked()


def test_unticking_brings_every_figure_back(page, unit):
    figures = page.locator("#total, #unit-points, .unit > a > b, .dock b")
    for expected in ("644", "564", "644", "564"):
        choose(page, "Terror")
        expect(figures).to_have_text([expected] * 4)


def test_what_is_changed_before_the_script_arrives_is_saved(page, army_for):
    army = army_for(page, {"race": "Human"})
    held_requests = []
    page.route("**/autosave.js", lambda route: held_requests.append(route))
    page.goto(url("builder:unit", army.units.get()), wait_until="commit")
    page.get_by_label("Race").select_option("orc")
    page.get_by_label("Unit name").fill("Early")
    choose(page, "Terror")

    held_requests[0].continue_()

    expect(page.locator(".unit")).to_contain_text("Early Terror 716", use_inner_text=True)
