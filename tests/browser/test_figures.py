"""Counting figures in a browser: on a phone, with slow replies and with no connection."""

import pytest
from playwright.sync_api import expect

from armybuilder.models import OwnedFigures
from tests.browser.actions import PHONE, follow, from_menu, hold_commands, press, saved
from tests.helpers import MAGE_TYPE, WARRIOR_TYPE, url

pytestmark = pytest.mark.browser

OWNED = "Dwarf Warriors: Owned"
PAINTED = "Dwarf Warriors: Painted"


@pytest.fixture
def page(new_page):
    return new_page(**PHONE)


@pytest.fixture
def book(page, army_for):
    """Its page of figures is open."""
    book = army_for(page, MAGE_TYPE, WARRIOR_TYPE, type="list", name="My Holds")
    page.goto(url("figures:book", book))
    return book


def is_saved(page):
    expect(page.locator(".save-bar .ok")).to_be_visible()


def test_enter_saves_and_leaves_the_focus_in_its_box(page, book):
    page.get_by_label(OWNED).fill("20")

    page.keyboard.press("Enter")

    is_saved(page)
    expect(page.get_by_label(OWNED)).to_be_focused()
    assert OwnedFigures.objects.get().owned == 20


def test_a_refused_box_takes_the_focus(page, book):
    page.get_by_label(PAINTED).fill("30")
    page.get_by_label(OWNED).fill("20")

    press(page, "Save")

    expect(page.get_by_label(PAINTED)).to_be_focused()
    expect(page.get_by_label(PAINTED)).to_have_accessible_description(
        "Painted: You cannot have painted 30 and own only 20."
    )


def test_nothing_can_be_typed_that_a_slow_reply_would_replace(page, book):
    let_go = hold_commands(page)
    page.get_by_label(OWNED).fill("20")

    press(page, "Save")

    expect(page.get_by_label(PAINTED)).to_be_disabled()
    let_go()
    is_saved(page)


def test_with_no_connection_what_was_typed_waits_for_another_try(page, book):
    page.get_by_label(OWNED).fill("20")
    page.context.set_offline(True)
    press(page, "Save")
    expect(page.locator("#not-saved")).to_be_visible()

    page.context.set_offline(False)
    press(page, "Save")

    is_saved(page)
    assert OwnedFigures.objects.get().owned == 20


def test_leaving_with_unsaved_counts_asks_first(page, book):
    page.get_by_label(OWNED).tap()
    page.keyboard.type("20")
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))

    follow(page, "My figures")

    assert asked == ["beforeunload"]


@pytest.mark.slow
def test_a_books_own_page_works_out_the_largest_army_again_when_the_book_changes(page, book):
    page.get_by_label(OWNED).fill("16")
    press(page, "Save")
    is_saved(page)
    page.goto(url("builder:unit", book.units.last()))
    from_menu(page, "unit-menu", "Remove")
    saved(page)
    page.goto(url("builder:army", book))
    page.locator(".largest").scroll_into_view_if_needed()
    expect(page.locator(".largest")).to_contain_text("no legal army")

    press(page, "Undo")
    saved(page)

    page.locator(".largest").scroll_into_view_if_needed()
    expect(page.locator(".largest")).to_contain_text("The largest legal army")
