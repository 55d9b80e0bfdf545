import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    PHONE,
    box,
    choose,
    follow,
    from_menu,
    press,
    step,
)

pytestmark = pytest.mark.browser


def start(page, title):
    page.goto("/")
    follow(page, "Other games")
    press(page.get_by_role("region", name=title), "New")


def shared_roster(page, new_page):
    """The army, which must be legal, as a friend sees it on a phone."""
    follow(page, "Share")
    friend = new_page(**PHONE)
    friend.goto(page.get_by_label("Read-only link").input_value())
    expect(friend.locator(".roster-head .badge")).to_have_text("✓ Legal")
    return friend.locator("main")


def figures(page):
    return page.locator("#unit-head .line td")


@pytest.fixture
def mounted_chief(page):
    """A Mathain army of 250 points, open at its one commander."""
    start(page, "Mathain")
    from_menu(page, "more", "Settings")
    choose(page, "Woods of Thirion")
    box(page, "Points limit").fill("250")
    press(page, "Done")
    press(page, "Add a commander")
    choose(page, "Chief", "Horse")
    expect(page.locator("#unit-points")).to_have_text("20")


@pytest.fixture
def regiment(page):
    start(page, "World of Legend")
    press(page, "Add a regiment")
    box(page, "Models").fill("22")
    box(page, "Points a model").fill("7")


@pytest.fixture
def mixed_unit(page):
    """A warband with a leader, open at a unit of two infiltrators and a brute."""
    start(page, "Warband")
    press(page, "Add the leader")
    box(page, "Model").fill("Preacher")
    press(page, "Add to Units")
    expect(page.get_by_label("Count")).to_have_value("2")
    page.get_by_label("Abilities").fill("Infiltrate")
    press(page, "Add a kind of model")
    page.keyboard.type("Brute")


def test_a_mathain_commander_opens_slots(page, mounted_chief):
    expect(page.locator("#unit-list .special .slots i")).to_have_count(2)


def test_filling_a_mathain_armys_slots_makes_it_legal(page, new_page, mounted_chief):
    press(page, "Add to Infantry")
    expect(page.locator("#unit-list .infantry header")).to_contain_text("1 unit short")

    step(page, "Raise Copies")

    expect(page.locator("#unit-list .infantry .filled")).to_have_count(2)
    expect(shared_roster(page, new_page)).to_contain_text("60 of 250 points")


def test_a_regiments_figures_and_block_follow_its_form(page, regiment):
    choose(page, "Light armour", "Shield", "Halberd", "Horde", "Armoured Hide")
    box(page, "The X of Armoured Hide").fill("2")

    expect(figures(page)).to_have_text(["1", "22", "+3", "3+", "4+"])
    expect(page.get_by_role("img", name="5 wide and 5 deep")).to_be_visible()


def test_a_regiments_special_rules_are_printed(page, new_page, regiment):
    choose(page, "Horde")

    roster = shared_roster(page, new_page)
    follow(roster.page, "Print")

    expect(roster).to_contain_text("Horde. Rank bonus can be one higher.")


def test_a_models_bad_figure_is_pointed_out_until_it_is_mended(page, mixed_unit):
    move = box(page, "Move")

    move.fill("x")
    expect(page.locator(".row").last).to_contain_text('"x" is not a whole number.')
    expect(page.locator("[aria-invalid]")).to_have_count(1)

    move.fill("4")
    expect(page.locator("[aria-invalid]")).to_have_count(0)


def test_a_mixed_units_profile_follows_its_form(page, mixed_unit):
    box(page, "Move").fill("4")
    box(page, "Save").fill("5+")

    expect(figures(page)).to_have_text(["4", "3", "3", "7", "none, 5+"])
    expect(page.locator("#section-bill")).to_contain_text("Only some of its models have Infiltrate")


def test_a_shared_warband_shows_its_break_point(page, new_page, mixed_unit):
    expect(shared_roster(page, new_page)).to_contain_text("Break point: 2 of 4 models")


def test_a_manus_whose_leader_rides_acts_first(page, new_page):
    start(page, "BattleLust")
    press(page, "Add a manus")
    page.get_by_label("Unit name").fill("Foot")
    press(page, "Add to Mani")
    expect(page.get_by_label("Unit name")).to_have_value("")
    page.get_by_label("Unit name").fill("Horse")

    page.locator("[name=steed]").first.select_option("warhorse")
    page.get_by_label("Steed's initiative").first.fill("20")
    press(page, "Add a soldier")

    expect(figures(page)).to_have_text(["80", "3"])
    expect(shared_roster(page, new_page)).to_contain_text("Horse (80), then Foot (60)")
