import pytest
from playwright.sync_api import expect

from tests.browser.actions import choose, follow, option, press, saved, slow_replies
from tests.helpers import TUSKERS, read, url

pytestmark = pytest.mark.browser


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
    page.wait_for_timeout(400)  # so that the typing goes on while a reply is on its way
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


def test_leaving_waits_for_the_save(page, unit):
    slow_replies(page)
    choose(page, "Shield")
    page.get_by_label("Unit name").fill("Levy")
    press(page, "Duplicate")
    expect(page.locator(".unit span > b")).to_have_text(["Levy", "Levy"])
    page.get_by_label("Notes").fill("Last words")
    follow(page, "Share")
    expect(page.get_by_role("heading", name="Share")).to_be_visible()
    assert (unit.army.units.last().document["notes"], stored(unit)["armour"]) == ("Last words", ["shield"])
    page.go_back()
    expect(page.get_by_label("Notes")).to_have_value("Last words")


@pytest.mark.parametrize(
    ("fail", "reason"),
    [(lambda route: route.abort(), "cannot be reached"), (lambda route: route.fulfill(status=500), "fault (500)")],
)
def test_a_failed_save_says_so_keeps_the_input_and_can_be_retried(page, unit, fail, reason):
    page.route("**/save/", fail)
    choose(page, "Shield")
    page.get_by_label("Unit name").fill("Levy")
    expect(page.get_by_role("alert")).to_contain_text(reason, use_inner_text=True)
    expect(page.locator("#save-state")).to_have_text("Not saved")
    expect(option(page, "Shield")).to_be_checked()
    page.get_by_role("button", name="Try again").focus()
    page.wait_for_timeout(400)  # the pause after typing ends in one more failed try
    assert stored(unit)["name"] == ""

    page.unroute("**/save/")
    press(page, "Try again")
    saved(page)
    assert (stored(unit)["name"], unit.document["armour"]) == ("Levy", ["shield"])
    expect(page.get_by_role("button", name="Try again")).to_be_hidden()


def test_a_refused_value_stays_on_the_page_until_it_is_mended(page, unit):
    page.get_by_label("Base").fill("wide")
    choose(page, "Character")
    expect(page.get_by_role("alert")).to_contain_text('The base width must be a whole number, not "wide".')
    expect(page.get_by_label("Category")).to_have_value("heroes")
    expect(page.get_by_label("Base")).to_have_value("wide")
    page.get_by_label("Base").fill("60")
    saved(page)
    expect(page.get_by_text("a large target")).to_be_visible()


def test_the_last_weapon_comes_back(page, unit):
    choose(page, "Hand Weapon")
    saved(page)
    expect(option(page, "Hand Weapon")).to_be_checked()


def test_unticking_brings_every_figure_back(page, army_for):
    page.goto(url("builder:unit", army_for(page, {"race": "Human"}).units.get()))
    figures = page.locator("#total, #unit-points, .unit > a > b, .dock b")
    for expected in ("644", "564", "644", "564"):
        choose(page, "Terror")
        expect(figures).to_have_text([expected] * 4)


def test_what_is_changed_before_the_script_arrives_is_saved(page, army_for):
    army, held = army_for(page, {"race": "Human"}), []
    page.route("**/autosave.js", lambda route: held.append(route))
    page.goto(url("builder:unit", army.units.get()), wait_until="commit")
    page.get_by_label("Race").select_option("orc")
    page.get_by_label("Unit name").fill("Early")
    choose(page, "Terror")
    held[0].continue_()
    expect(page.locator(".unit")).to_contain_text("Early Terror 716", use_inner_text=True)
