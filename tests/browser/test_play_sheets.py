"""The Fight, Shoot, Cast and Test sheets."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import PHONE, press
from tests.browser.table import (
    ARCHERS,
    BOYS,
    HERO,
    add_enemy,
    all_saved,
    apply,
    assert_stored_as_shown,
    attack,
    deal,
    enter,
    needed,
    open_row,
    open_sheet,
    pick,
    row,
    start_battle,
    stored_taps,
    tap,
    wounds_left,
)
from tests.helpers import RUNECALLER, TUSKERS

pytestmark = [pytest.mark.browser, pytest.mark.slow]

SHAMAN = {"name": "Shaman", "race": "Orc", "kind": "character", "mage": {"level": 1, "mana": 6, "realms": ["Death"]}}
TROLLS = {"name": "Trolls", "race": "Orc", "traits": ["Regeneration 4+"]}


@pytest.fixture
def table(page, army_for):
    """On a desktop, where both armies show beside the sheet."""
    own = army_for(page, TUSKERS, HERO, RUNECALLER, ARCHERS, name="Holds")
    start_battle(page, own, against=army_for(page, BOYS, TROLLS, SHAMAN, name="Raiders"))
    return page


def cast(page, caster, deed, *target):
    open_sheet(page, "Cast", caster)
    page.locator(".deed").filter(has=page.get_by_text(deed, exact=True)).first.click()
    pick(page, *target)


def test_a_charge_names_its_modifiers_and_is_applied_and_undone_as_one_step(table):
    open_sheet(table, "Fight", "Dwarf Tuskers", "Boys")
    tuskers = attack(table, "Dwarf Tuskers")
    tap(table, "Dwarf Tuskers charged")
    expect(needed(tuskers)).to_have_text(["20", "2+", "2+"])
    expect(tuskers).to_contain_text("Lance (+1)")

    enter(tuskers, "Wounds dealt", 5)
    enter(attack(table, "Boys"), "Wounds dealt", 1)
    expect(table.locator(".outcome")).to_contain_text("Dwarf Tuskers won by 4.")
    expect(table.get_by_role("button", name="Apply")).to_be_disabled()
    tap(table, "They break")
    apply(table)

    expect(row(table, "Boys").locator(".mark")).to_have_text("Broken")
    assert_stored_as_shown(table)
    assert stored_taps() == ["fight"]
    tap(table, "Undo")
    expect(table.locator(".piece .mark.bad")).to_have_count(0)


def test_dice_that_muster_rolls_are_shown_and_are_the_ones_stored(table):
    open_sheet(table, "Shoot", "Archers", "Boys")
    press(table, "Roll for Archers")
    shown = table.locator(".sheet .rolled").all_inner_texts()
    expect(table.locator('[data-roll="hit"] i')).to_have_count(8)
    apply(table)
    all_saved(table)

    table.evaluate("localStorage.clear()")
    table.reload()
    tap(table, "Log")

    assert table.locator(".log-pane .rolled").all_inner_texts() == shown


def test_a_second_unit_joins_a_fight_and_regeneration_takes_wounds_back(table):
    open_sheet(table, "Fight", "Dwarf Tuskers", "Trolls")
    tap(table, "More units")
    pick(table, "Thane")
    tap(table, "Go on")

    enter(attack(table, "Dwarf Tuskers"), "Wounds dealt", 3)
    enter(attack(table, "Dwarf Tuskers"), "Regenerated", 2)
    deal(table, {"Thane": 1, "Trolls": 0})
    enter(attack(table, "Thane"), "Regenerated", 0)

    expect(table.locator(".outcome")).to_contain_text("Dwarf Tuskers and Thane won by 2.")


def test_a_unit_in_an_enemys_flank_strikes_that_enemy(table):
    open_sheet(table, "Fight", "Boys", "Trolls", "Thane")

    table.get_by_label("Facing").select_option("Thane in the flank of Trolls")

    expect(attack(table, "Thane").get_by_label("Target")).to_have_value("Strikes Trolls")


def test_a_fight_goes_on_next_turn_in_the_same_formation_and_without_the_charge(table):
    open_sheet(table, "Fight", "Dwarf Tuskers", "Boys")
    tap(table, "Dwarf Tuskers charged")
    table.get_by_label("Formation").select_option("Boys in column")
    deal(table, {"Dwarf Tuskers": 1, "Boys": 1})
    apply(table)
    for _phase in range(6):
        table.locator(".action-bar button").last.click()

    tap(table, "Fight")
    tap(table, "Again: Dwarf Tuskers against Boys")

    expect(table.locator('.sheet [aria-pressed="true"]')).to_have_text(["Boys in column"])


def test_casting_gives_its_chance(table):
    cast(table, "Runecaller", "Flaming Arrows", "Archers")

    enter(table, "Mana spent", 2)

    expect(table.locator(".attack")).to_contain_text("The chance is 42%.")  # 8 or more on 2D6 is 15 in 36


def test_an_aura_shows_once_and_only_on_its_own_army(table):
    cast(table, "Runecaller", "Phoenix")
    tap(table, "It works")
    apply(table)

    expect(table.locator(".marker")).to_have_count(1)
    expect(table.get_by_role("region", name="Holds")).to_contain_text("Phoenix")


def test_a_spell_on_a_unit_that_was_removed_is_not_offered_to_end(page, army_for):
    start_battle(page, army_for(page, RUNECALLER))
    add_enemy(page, "Ogres")
    cast(page, "Runecaller", "Shield")
    tap(page, "Show both armies")
    pick(page, "Ogres")
    tap(page, "It works")
    apply(page)
    tap(open_row(page, "Ogres"), "Remove")

    open_sheet(page, "Cast", "Runecaller")

    expect(page.locator(".deed", has_text="Fireball")).to_be_visible()
    expect(page.locator(".deed", has_text="End Shield")).to_have_count(0)


def test_any_figure_can_be_overridden(table):
    open_sheet(table, "Fight", "Thane", "Boys")
    thane = attack(table, "Thane")
    thane.get_by_text("Adjust").click()

    enter(thane, "Dice", 7)
    thane.get_by_label("To hit").select_option("6+")

    expect(needed(thane).first).to_have_text("7")
    expect(needed(thane).nth(1)).to_have_text("6+")
    expect(thane).to_contain_text("Changed by hand.")


def test_only_units_with_missiles_are_offered_to_shoot(table):
    tap(table, "Shoot")

    expect(table.locator(".picker button")).to_have_text(["Archers"])


def test_a_volley_splits_between_two_ranges(table):
    open_sheet(table, "Shoot", "Archers", "Boys")

    tap(table, "Split the range or target")

    close, far = attack(table, "Archers").first, attack(table, "Archers").last
    expect(needed(close)).to_contain_text(["6", "4+"])
    expect(needed(far)).to_contain_text(["2", "5+"])
    enter(close, "Wounds dealt", 2)
    expect(table.get_by_role("button", name="Apply")).to_be_disabled()
    enter(far, "Wounds dealt", 1)
    expect(table.locator(".outcome")).to_have_text("Boys lost 3 wounds.")


def test_a_lasting_spell_counts_in_the_dice_until_it_is_dispelled(table):
    cast(table, "Runecaller", "Weapon", "Thane")
    tap(table, "It works")
    apply(table)
    expect(row(table, "Runecaller").locator(".mark")).to_have_text("9 mana")
    open_sheet(table, "Fight", "Thane", "Boys")
    expect(attack(table, "Thane")).to_contain_text("Weapon makes it 12")
    tap(table, "Cancel")

    cast(table, "Shaman", "Dispel Weapon")
    tap(table, "It works")
    apply(table)

    expect(table.locator(".mark.spell")).to_have_count(0)
    assert_stored_as_shown(table)
    assert stored_taps() == ["cast", "dispel"]


def test_a_scroll_that_fails_is_spent_and_costs_no_mana(table):
    open_sheet(table, "Cast", "Runecaller")
    table.locator(".deed", has_text="Scroll:").first.click()
    pick(table, "Thane")
    tap(table, "It fails")
    apply(table)

    expect(open_row(table, "Runecaller")).to_contain_text("Scroll of Order 2: used")
    expect(row(table, "Runecaller").locator(".mark")).to_have_text("12 mana")


def test_a_potion_gives_back_a_lost_wound(table):
    tap(table, "Wound Runecaller")

    cast(table, "Runecaller", "Potion of Healing")
    apply(table)

    expect(wounds_left(table, "Runecaller")).to_have_text("4")
    all_saved(table)
    assert stored_taps() == ["wound", "drink"]


def test_a_unit_borrows_its_leaders_t_and_l_for_a_test(table):
    open_sheet(table, "Test", "Archers")
    expect(table.get_by_role("group", name="Which test").get_by_role("button")).to_have_count(5)

    table.get_by_label("Leader").select_option(index=1)

    expect(attack(table, "Archers")).to_contain_text("from its leader")
    tap(table, "Roll")
    apply(table)
    all_saved(table)
    assert stored_taps() == ["test"]


def test_a_fight_asks_for_the_figures_of_a_typed_in_enemy_once(page, army_for):
    start_battle(page, army_for(page, TUSKERS))
    add_enemy(page, "Ogres")
    open_sheet(page, "Fight", "Dwarf Tuskers", "Ogres")

    tap(page, "Go on")
    expect(page.locator(".problem")).to_have_count(6)
    for field in page.locator(".sheet input").all():
        field.fill("3")
    tap(page, "Go on")

    expect(needed(attack(page, "Ogres")).first).to_have_text("9")
    tap(page, "Cancel")
    open_sheet(page, "Fight", "Dwarf Tuskers", "Ogres")
    expect(needed(attack(page, "Ogres")).first).to_have_text("9")


def test_enter_and_a_reload_keep_half_a_fight_and_back_cancels_it(new_page, army_for):
    page = new_page(**PHONE)
    start_battle(page, army_for(page, TUSKERS, name="Holds"), against=army_for(page, BOYS, name="Raiders"))
    open_sheet(page, "Fight", "Dwarf Tuskers", "Boys")
    for name in ("Dwarf Tuskers", "Boys"):
        enter(attack(page, name), "Wounds dealt", 2)
    page.keyboard.press("Enter")

    page.reload()
    expect(page.locator(".outcome")).to_contain_text("A draw")
    page.go_back()

    expect(page.locator(".piece")).to_have_count(1)
    assert stored_taps() == []
