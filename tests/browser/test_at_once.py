"""A tap shows the final figures before any reply, and no reply moves a control or reloads the page."""

import pytest
from playwright.sync_api import expect

from armybuilder.armies.samples import samples
from armybuilder.armies.services import create_army
from tests.browser.actions import (
    DESKTOP,
    PHONE,
    choose,
    follow,
    hold_commands,
    option,
    place_of,
    press,
    reach,
    saved,
    step,
)
from tests.helpers import RUNECALLER, TUSKERS, WARRIOR_TYPE, WARRIORS, enlisted, read, roster_of, url

pytestmark = pytest.mark.browser

FIGURES = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  return [
    [...new Set(all("[data-figure]").map((figure) => `${figure.dataset.figure} ${figure.textContent}`))].sort(),
    all("[data-meter-points], [data-full] [data-meter-status]").map((figure) => figure.textContent),
    all("[data-full] .fill").map((fill) => fill.getAttribute("width")),
  ];
}"""
PLACES = """() => Object.fromEntries(
  [...document.querySelectorAll("#editor [id]:is(input, textarea, button, a), #actions > *, .dock > button")]
    .filter((control) => !control.id.startsWith("promote")) // such a link goes when its row does
    .filter((control) => control.checkVisibility({ visibilityProperty: true }))
    .map((control) => [control.id || control.textContent, control.getBoundingClientRect()])
    .map(([name, { x, y }]) => [name, [Math.round(x), Math.round(y)]])
)"""


def check_tap(page, control, changes_the_total=True):
    """The figures that show while the command is held up are those of its reply, which leaves each control in place."""
    reach(control)
    total_before = page.locator("#total").text_content()
    let_go = hold_commands(page)
    control.click()
    at_once, places = page.evaluate(FIGURES), page.evaluate(PLACES)
    assert (page.locator("#total").text_content() != total_before) == changes_the_total, control

    let_go()
    saved(page)

    assert page.evaluate(FIGURES) == at_once, control
    places_now = page.evaluate(PLACES)
    assert {name: places_now.get(name) for name in places} == places, control


@pytest.mark.slow
@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_each_kind_of_control_of_the_designer(new_page, army_for, screen):
    page = new_page(**screen)
    extras = [{"name": "Oath", "points": 5}]
    page.goto(url("builder:unit", army_for(page, {**TUSKERS, "copies": 2, "extras": extras}, WARRIORS).units.first()))
    kinds = {
        "the race": "#race-elf",
        "a stat up": "#stepper-stats-might [data-by='1']",
        "a stat down": "#stepper-stats-wounds [data-by='-1']",
        "a stat reset": "#stepper-stats-attacks [data-usual]",
        "an option on": "#weapons-bow",
        "an option off": "#weapons-lance",
        "an option for its rival": "#armour-body-heavy-armour",
        "an option that has rivals off": "#armour-body-heavy-armour",
        "a radio choice": "#mount-wolf",
        "another level": "#traits-shock-1",
        "a row removed": "#rows-extras [data-removes-row]",
        "an item": "#items-banner-of-command",
        "a size": "#kind-6",
        "a single stand": "#kind-single",
        "copies": "#stepper-copies [data-by='1']",
    }
    for selector in kinds.values():
        check_tap(page, page.locator(selector))


def test_a_mages_controls(page, army_for):
    page.goto(url("builder:unit", army_for(page, RUNECALLER).units.get()))

    for stepper in ("mage-mana", "scrolls-fire-3", "potions-potion-of-healing"):
        check_tap(page, page.locator(f"#stepper-{stepper} [data-by='1']"))
    check_tap(page, page.locator("#mage-level-3"), changes_the_total=False)
    choose(page, "Not a mage")
    saved(page)
    check_tap(page, page.locator("#mage-level-1"))


def test_an_upgrade_and_taking_it_off(page, army_for):
    army = create_army(army_for(page).owner, read().changed(units=enlisted(WARRIOR_TYPE)))
    page.goto(url("builder:unit", army.units.get()))

    for name in ("Great Weapon (for Shield)", "6 stands", "Great Weapon (for Shield)"):
        check_tap(page, option(page, name))


@pytest.mark.parametrize(
    ("game", "selectors"),
    [
        ("mathain", ["[name=options]:enabled", "[name=troop]:not(:checked)", "#stepper-copies [data-by='1']"]),
        ("world-of-legend", ["#stepper-models [data-by='1']", "#stepper-points_per_model [data-by='1']"]),
    ],
)
def test_a_smaller_games_controls(page, army_for, game, selectors):
    army = create_army(army_for(page).owner, samples(None)[game].design)
    page.goto(url("builder:unit", army.units.first()))

    for selector in selectors:
        check_tap(page, page.locator(selector).first)


def test_a_stats_figure_and_the_total_move_at_each_tap(page, army_for):
    page.goto(url("builder:unit", army_for(page, {"race": "Human"}).units.get()))
    hold_commands(page)

    for might, total in [("5", "600"), ("6", "644"), ("7", "696")]:
        step(page, "Raise Might")
        assert page.locator("#stats-might").input_value() == might
        assert page.locator("#total").text_content() == total


# Nothing reloads


@pytest.fixture
def long_army(page, army_for):
    """Its page is open, and marked so that a reload can be told."""
    army = army_for(page, *({**WARRIORS, "name": f"Unit {number}"} for number in range(30)), points_limit=None)
    page.goto(url("builder:army", army))
    page.evaluate("window.wasNotReloaded = true")
    yield army
    assert page.evaluate("window.wasNotReloaded")


def names(army):
    return [card.name for card in roster_of(army).cards]


@pytest.mark.parametrize(
    ("button", "expected"),
    [
        ("Duplicate", ["Unit 19", "Unit 20", "Unit 20"]),
        ("Remove", ["Unit 19", "Unit 21", "Unit 22"]),
        ("Move up", ["Unit 20", "Unit 19", "Unit 21"]),
    ],
)
def test_a_cards_button_and_its_undo_keep_the_scroll(page, long_army, button, expected):
    page.get_by_label("More for Unit 20").click()
    scroll = page.evaluate("scrollY")

    press(page, button)
    saved(page)
    assert names(long_army)[19:22] == expected
    press(page, "Undo")
    saved(page)

    expect(page.locator(".army-card h3:visible")).to_have_text([f"Unit {number}" for number in range(30)])
    assert page.evaluate("scrollY") == scroll > 0


def test_back_from_a_unit_shows_its_change_at_the_same_scroll(page, long_army):
    page.mouse.click(*place_of(page.get_by_role("link", name="Unit 20")))
    expect(page.get_by_label("Unit name")).to_have_value("Unit 20")
    page.get_by_label("Unit name").fill("Renamed")

    page.go_back()

    expect(page.locator(".army-card h3", has_text="Renamed")).to_be_in_viewport()


def test_another_unit_opens_at_the_same_section_and_scroll(page, long_army):
    follow(page, "Unit 0")
    place_of(reach(option(page, "Stakes")))
    scroll = page.evaluate("scrollY")

    follow(page, "Unit 3")

    expect(page.get_by_label("Unit name")).to_have_value("Unit 3")
    assert page.evaluate("scrollY") == scroll > 0


def test_back_to_a_removed_unit_opens_its_army_with_undo_at_hand(page, long_army):
    follow(page, "Unit 1")
    expect(page.get_by_label("Unit name")).to_have_value("Unit 1")
    page.locator("#army-name").click()
    page.get_by_label("More for Unit 1", exact=True).click()
    press(page, "Remove")
    saved(page)

    page.go_back()

    expect(page.locator("#toast")).to_have_text("That unit has been removed.")
    expect(page).to_have_url(url("builder:army", long_army))
    expect(page.locator("#next-undo")).to_contain_text("Undo: removing Unit 1")


# The layout


def test_on_a_phone_the_armys_buttons_and_a_whole_unit_are_in_view(new_page):
    page = new_page(**PHONE)
    page.goto("/")
    press(page, "The Gate Watch")
    for name in ("Finish", "Play", "Print", "Share"):
        expect(page.locator("#actions").get_by_role("link", name=name)).to_be_in_viewport(ratio=1)

    follow(page, "Hold Warden")

    last_line = page.locator("#open-notes").bounding_box()
    assert last_line["y"] + last_line["height"] <= page.locator("#dock").bounding_box()["y"] + 1


def test_the_armys_name_and_the_categorys_meter_show_at_every_width(page, army_for):
    page.goto(url("builder:unit", army_for(page, TUSKERS, name="The Margrave's Muster").units.get()))

    for width in (360, 761, 801, 1000, 1200, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        expect(page.locator("#dock [data-meter-status]")).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.documentElement.scrollWidth") == width
    assert page.locator("h1").evaluate("name => name.scrollWidth <= name.clientWidth")


@pytest.mark.parametrize("page_name", ["builder:army", "builder:unit"])
def test_every_field_is_at_least_16_px(new_page, army_for, page_name):
    page = new_page(**PHONE)
    army = army_for(page, RUNECALLER)
    page.goto(url(page_name, army if page_name == "builder:army" else army.units.get()))

    sizes = page.locator("input, textarea, select").evaluate_all(
        "fields => fields.map((field) => parseFloat(getComputedStyle(field).fontSize))"
    )

    assert min(sizes) >= 16
