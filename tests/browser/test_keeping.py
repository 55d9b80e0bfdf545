"""A player's work survives reloads, other tabs, and a trip through a file."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    choose,
    follow,
    from_menu,
    option,
    press,
    saved,
    sign_up,
    slow_replies,
)
from tests.helpers import ROOT, TUSKERS, url

pytestmark = pytest.mark.browser


@pytest.fixture
def unit(page, army_for):
    unit = army_for(page, TUSKERS).units.get()
    page.goto(url("builder:unit", unit))
    return unit


def test_undo_survives_a_reload(page, unit):
    choose(page, "Terror")
    saved(page)
    page.reload()

    press(page, "Undo")

    expect(page.locator("#per-stand")).to_have_text("331")


def test_redo_survives_a_reload(page, unit):
    choose(page, "Terror")
    press(page, "Undo")
    expect(page.get_by_text("Undid choosing Terror")).to_be_visible()
    page.reload()

    press(page, "Redo")

    expect(option(page, "Terror")).to_be_checked()


def test_the_keyboard_undoes_a_run_of_typing_in_one_step(page, unit):
    name = page.get_by_label("Unit name")
    name.press("End")
    for word in (" of", " the", " Deep"):
        page.keyboard.type(word)
        saved(page)
    name.blur()

    page.keyboard.press("ControlOrMeta+z")

    expect(name).to_have_value("Dwarf Tuskers")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_undo_straight_after_a_click_undoes_that_click(page, unit):
    choose(page, "Fearless")
    saved(page)
    slow_replies(page)

    choose(page, "Terror")
    press(page, "Undo")

    expect(page.get_by_text("Undid choosing Terror")).to_be_visible()
    expect(page.locator("#per-stand")).to_have_text("336")


def test_another_tab_follows_an_edit(page, unit):
    other = page.context.new_page()
    other.goto(page.url)

    choose(other, "Drilled")
    saved(other)

    expect(option(page, "Drilled")).to_be_checked()
    saved(page)
    expect(page.locator("#total")).to_have_text("1,364")


def test_an_open_tab_keeps_working_after_signing_up_in_another(page, unit):
    other = page.context.new_page()
    other.goto("/account/sign-up/")
    sign_up(other)

    choose(page, "Terror")
    from_menu(page, "unit-menu", "Duplicate")

    expect(page.locator("#total")).to_have_text("2,808")


def test_import_a_spreadsheet_and_download_it_again(page):
    page.goto("/")
    follow(page, "Import")
    page.get_by_label("Choose a file").set_input_files(ROOT / "tests/cases/army.csv")
    press(page, "Preview")
    page.get_by_label("Army's name").fill("Björn's")
    press(page, "Import this army")
    expect(page.locator("#total")).to_have_text("4,105")

    from_menu(page, "more", "Export")
    follow(page, "Spreadsheet")
    with page.expect_download() as download:
        follow(page, "Download")

    assert download.value.suggested_filename == "Björn's.csv"
    assert "Thane Björn,Dwarf,C" in download.value.path().read_text(encoding="utf-8")
