"""Playing a battle on one phone: the rows, the turn and the table."""

import pytest
from playwright.sync_api import expect

from armybuilder.models import Battle
from tests.browser.actions import PHONE, follow, press, slow_replies
from tests.browser.table import (
    BOYS,
    HERO,
    add_enemy,
    all_saved,
    apply,
    assert_stored_as_shown,
    enter,
    open_row,
    row,
    start_battle,
    stored_taps,
    tap,
    tap_anyway,
    wounds_left,
)
from tests.helpers import AWKWARD, RUNECALLER, WARRIORS

pytestmark = pytest.mark.browser


@pytest.fixture
def phone(new_page, army_for):
    page = new_page(**PHONE)
    own = army_for(page, HERO, RUNECALLER, WARRIORS, name="Holds")
    start_battle(page, own, against=army_for(page, BOYS, name="Raiders"))
    return page


def test_nine_units_fit_a_phone_above_the_actions(new_page, army_for):
    page = new_page(**{**PHONE, "viewport": {"width": 375, "height": 667}})
    start_battle(page, army_for(page, {**WARRIORS, "copies": 9}))

    ninth = page.locator(".piece").nth(8).bounding_box()

    assert ninth["y"] + ninth["height"] <= page.locator(".action-bar").bounding_box()["y"]


def test_a_row_opens_to_its_figures_and_a_keypad(phone):
    warriors = open_row(phone, "Dwarf Warriors")
    expect(warriors).to_contain_text('Charge or double 8"')
    expect(warriors).to_contain_text("Steadfast")
    expect(warriors).to_contain_text("Medium Armour, Shield")

    tap(warriors, "Take 6 wounds")

    expect(warriors.locator(".mark")).to_have_text("Unsteady")
    tap(phone, "Undo")
    expect(wounds_left(phone, "Dwarf Warriors")).to_have_text("12")
    assert_stored_as_shown(phone)


def test_a_double_tap_on_next_moves_on_one_phase(phone):
    tap(phone, "Skip")
    expect(phone.locator("#battle")).not_to_have_class("guarded")

    phone.get_by_role("button", name="Next: Charges").dblclick()

    expect(phone.get_by_role("heading", level=1)).to_have_text("Turn 1 · Charges")
    all_saved(phone)
    assert stored_taps() == ["next", "next"]


def test_a_phase_reminds_of_its_steps_and_of_the_units_that_matter(phone):
    tap(phone, "Draw initiative")

    phone.get_by_text("This phase").click()

    reminder = phone.locator(".phase-reminder")
    expect(reminder).to_contain_text("won the initiative")
    expect(reminder).to_contain_text("Runecaller:")
    expect(reminder).not_to_contain_text("Dwarf Warriors")


def test_typing_the_mana_left_is_one_step(phone):
    field = open_row(phone, "Runecaller").get_by_role("textbox", name="Mana left")

    field.click()
    field.press_sequentially("10")
    field.press("Enter")

    expect(row(phone, "Runecaller").locator(".mark")).to_have_text("10 mana")
    all_saved(phone)
    assert stored_taps() == ["mana"]


def test_the_keyboards_focus_stays_near_a_button_that_goes(phone):
    phone.get_by_role("button", name="Draw initiative").press("Enter")

    expect(phone.locator(".action-bar :focus")).to_have_count(1)


@pytest.mark.parametrize(
    "state_of_storage",
    ["localStorage.setItem('device.forgotten', 'true')", "Storage.prototype.setItem = () => { throw new Error(); }"],
    ids=["forgotten", "full"],
)
def test_a_battle_works_in_a_browser_that_stores_nothing(new_page, army_for, state_of_storage):
    page = new_page(**PHONE, service_workers="block")
    page.add_init_script(state_of_storage)
    start_battle(page, army_for(page, HERO))

    tap(page, "Wound Thane")

    all_saved(page)
    assert stored_taps() == ["wound"]


def test_the_page_names_every_module_of_its_own_that_it_loads(phone):
    loaded = phone.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    named = phone.locator('link[rel="modulepreload"]').evaluate_all("links => links.map(({ href }) => href)")

    own = {address for address in loaded if "/js/battle/" in address}

    assert own
    assert own <= set(named)


def test_the_screen_is_kept_awake(new_page, army_for):
    page = new_page(**PHONE)
    page.add_init_script("WakeLock.prototype.request = async (kind) => { window.keptAwake = kind; }")

    start_battle(page, army_for(page, HERO))

    assert page.evaluate("window.keptAwake") == "screen"


def test_a_reload_renews_a_lost_csrf_cookie(phone):
    phone.context.clear_cookies(name="csrftoken")
    phone.reload()

    tap(phone, "Wound Thane")

    all_saved(phone)
    assert stored_taps() == ["wound"]


def test_clearing_the_device_in_another_tab_closes_the_battle_and_leaves_nothing(phone):
    tap(phone, "Wound Thane")
    all_saved(phone)
    other_tab = phone.context.new_page()
    other_tab.goto("/")

    other_tab.evaluate("import('/static/js/device/clearing.js').then(({ clearDevice }) => clearDevice())")

    expect(phone.get_by_role("heading", name="This battle is not here")).to_be_visible()
    assert phone.evaluate("Object.keys(localStorage)") == []


def test_on_one_phone_the_opponent_seals_the_quarters_as_seen_from_their_own_edge(new_page, army_for):
    page = new_page(**PHONE)
    start_battle(page, army_for(page, {**WARRIORS, "copies": 2}))
    tap(page, "Table")
    tap(page, "Seal figures")
    tap(page, "The enemy")
    enter(page, "Near left", 430)
    tap(page, "Share the rest among the empty ones")
    apply(page, "Seal")

    tap(page, "End the battle")
    apply(page, "End the battle")

    expect(page.locator(".prize", has_text="Far right")).to_contain_text("theirs 430")
    expect(page.locator(".prize", has_text="Near left")).to_contain_text("theirs 390")


def test_any_step_can_be_undone_from_the_log(phone):
    tap_anyway(phone, "Wound Thane", times=1)
    tap_anyway(phone, "Wound Dwarf Warriors", times=1)
    tap(phone, "Log")

    tap(phone, "Undo: Thane lost 1 wound.")

    tap(phone, "Yours")
    expect(phone.locator(".wounds-left")).to_have_text(["4", "4", "11"])


def test_terrain_is_drawn_and_one_sector_rolled_again_leaves_the_others(phone):
    phone.evaluate("() => { crypto.getRandomValues = (numbers) => numbers.fill(2); Math.random = () => 0.4; }")
    tap(phone, "Table")
    tap(phone, "Roll the terrain")
    sectors = phone.locator(".sectors li > div")
    before = sectors.all_inner_texts()
    phone.reload()  # the real dice again
    tap(phone, "Table")

    tap(phone, "Roll sector B again")

    after = sectors.all_inner_texts()
    assert [after[0], *after[2:]] == [before[0], *before[2:]]
    expect(phone.locator(".map .ground").first).to_be_visible()
    expect(phone.locator(".map .zone")).to_have_count(2)
    all_saved(phone)
    assert stored_taps() == ["terrain", "terrain"]


def test_the_rolls_for_sides_deployment_and_a_dispute_say_who_won(phone):
    tap(phone, "Table")

    for name in ("Roll for sides", "Roll for first deployment", "Tiebreaker"):
        tap(phone, name)

    expect(phone.locator(".roll-off p")).to_contain_text(["for sides", "for first deployment"])
    expect(phone.locator(".last-step")).to_contain_text("reading holds")
    all_saved(phone)
    assert stored_taps() == ["roll-off"] * 3


def test_an_objective_counts_for_its_holder_and_its_name_stays_text(phone):
    tap(phone, "Table")
    tap(phone, "Name an objective")
    enter(phone, "Name", AWKWARD)
    enter(phone, "Points", "many")
    phone.keyboard.press("Enter")
    expect(phone.locator(".problem")).to_contain_text("Enter a whole number")
    enter(phone, "Points", "1,200")
    apply(phone, "Add")

    tap(phone.get_by_role("group", name=AWKWARD), "Yours")

    expect(phone.locator(".score-sheet tr", has_text="Objectives").locator("td")).to_have_text(["1,200", "0"])
    assert_stored_as_shown(phone)


def test_sealed_figures_are_hidden_until_the_end_and_then_cannot_be_sealed_again(new_page, army_for):
    page = new_page(**PHONE)
    start_battle(page, army_for(page, {**WARRIORS, "copies": 2}))
    tap(page, "Table")
    tap(page, "Seal figures")
    for field, figure in zip(page.locator(".sheet input").all(), ("397", "401", "401", "401"), strict=True):
        field.fill(figure)
    apply(page, "Seal")
    tap(page.get_by_role("group", name="Near left"), "Yours")
    expect(page.locator("#score")).to_have_text("0 to 0")
    expect(page.locator("body")).not_to_contain_text("397")

    tap(page, "End the battle")
    apply(page, "End the battle")

    expect(page.locator("#score")).to_have_text("397 to 0")
    tap(page, "Undo")
    expect(page.get_by_role("heading", level=1)).to_have_text("Turn 1 · Initiative")
    expect(page.get_by_role("button", name="Seal figures")).to_have_count(0)


def test_a_typed_in_enemy_turns_unsteady_and_can_be_corrected_and_removed(new_page, army_for):
    page = new_page(**PHONE)
    start_battle(page, army_for(page, WARRIORS))
    tap(page, "Theirs")
    add_enemy(page, "Ogers")

    tap(open_row(page, "Ogers"), "Take 4 wounds")
    expect(row(page, "Ogers").locator(".mark")).to_have_text("Unsteady")
    expect(page.locator("#score")).to_have_text("300 to 0")

    tap(page, "Correct")
    enter(page, "Name", "Ogres")
    enter(page, "Wounds", 12)
    apply(page, "Save")
    expect(wounds_left(page, "Ogres")).to_have_text("8")

    tap(page, "Remove")
    expect(page.locator(".piece")).to_have_count(0)
    assert_stored_as_shown(page)


@pytest.mark.slow
def test_the_die_ends_the_battle_after_turn_six_and_the_result_is_a_link_away(phone):
    tap(open_row(phone, "Thane"), "It breaks")
    # The guard against a second tap is there for fingers. Lifting it saves waiting for it 35 times.
    phone.clock.install()
    for _ in range(35):
        phone.locator(".action-bar button").last.click()
        phone.clock.run_for(400)
    phone.clock.resume()

    press(phone, "Roll: does the battle end?")
    tap(phone, "1")
    apply(phone)

    expect(phone.get_by_role("heading", level=1)).to_have_text("Battle over")
    assert_stored_as_shown(phone)
    tap(phone, "See the score")
    follow(phone, "Result page")
    expect(phone.locator("main")).to_contain_text("Thane")


def test_deleting_a_battle_removes_it_from_the_server_and_the_phone(phone):
    address = phone.url
    tap(phone, "Table")
    tap(phone, "Delete")
    slow_replies(phone, 500)
    phone.evaluate("dispatchEvent(new Event('online'))")  # so that the page is asking for news at the same time
    tap(phone, "Delete it")
    phone.wait_for_url("**/battles/")

    phone.goto(address)

    expect(phone.get_by_role("heading", name="This battle is not here")).to_be_visible()
    assert not Battle.objects.exists()


def test_enter_on_draw_initiative_leaves_the_focus_on_next(phone):
    phone.get_by_role("button", name="Draw initiative").press("Enter")

    expect(phone.get_by_role("button", name="Next")).to_be_focused()


def test_a_slow_second_tap_on_draw_initiative_skips_no_phase(phone):
    phone.clock.install()
    phone.clock.pause_at(phone.evaluate("Date.now()") / 1_000 + 60)
    tap(phone, "Draw initiative")
    phone.clock.run_for(500)

    tap_anyway(phone, "Next", times=1)

    expect(phone.get_by_role("heading", level=1)).to_contain_text("Magic")
