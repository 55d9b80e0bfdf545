"""Inventing and publishing, as a player does it on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import PHONE, follow, open_section, press, slow_replies
from tests.helpers import players_armies, url

pytestmark = pytest.mark.browser


@pytest.fixture
def page(new_page):
    return new_page(**PHONE)


@pytest.fixture
def trait_form(page, army_for):
    """Open for a unit of Human troops, with a name and an effect filled in."""
    page.goto(url("builder:unit", army_for(page, {"race": "Human"}).units.get()))
    open_section(page, "traits")
    follow(page, "+ Invent a trait")
    page.get_by_label("Name", exact=True).fill("Tusk Fury")
    page.locator("[name=effects-0-on]").select_option("to_wound")
    page.locator("[name=effects-0-when]").select_option("charging")


def inventions():
    return [each for book in players_armies().filter(game__endswith="/list") for each in book.inventions.values()]


def test_the_price_follows_the_form_and_the_unit_gets_the_trait(page, trait_form):
    expect(page.locator("#short-price")).to_have_text("7 points a stand")

    press(page, "Add to Human troops")

    expect(page.locator("#open-traits")).to_contain_text("Tusk Fury")
    expect(page.locator("#total")).to_have_text("592")


def test_a_second_tap_on_a_slow_line_invents_one(page, trait_form):
    slow_replies(page, 500)

    page.get_by_role("button", name="Add to Human troops").dblclick(force=True)

    expect(page.locator("#open-traits")).to_contain_text("Tusk Fury")
    assert len(inventions()) == 1


def test_with_no_connection_the_form_says_so_and_keeps_what_was_typed(page, trait_form):
    page.context.set_offline(True)
    press(page, "Add to Human troops")
    expect(page.locator("#not-saved")).to_be_visible()

    page.context.set_offline(False)
    page.get_by_label("Name", exact=True).press("Enter")

    expect(page.locator("#open-traits")).to_contain_text("Tusk Fury")


def test_a_fault_comes_into_view_beside_its_field(page, trait_form):
    page.get_by_label("Points a stand").fill("-3")

    press(page, "Add to Human troops")

    expect(page.locator("#id_points_error")).to_be_in_viewport()
    expect(page.locator("[name=effects-0-on]")).to_have_value("to_wound")


@pytest.mark.slow
def test_a_follower_takes_a_correction(page, new_page, army_for, trait_form):
    press(page, "Add to Human troops")
    page.wait_for_selector("#summary")
    book = players_armies().get(game__endswith="/list")
    page.goto(url("books:editions", book))
    press(page, "Publish edition 1")

    follower = new_page(**PHONE)
    army = army_for(follower, {"race": "Human"})
    follower.goto(f"/r/{book.share_token}/")
    press(follower, "Follow")
    follower.goto(url("builder:unit", army.units.get()))
    open_section(follower, "traits")
    follower.locator(".option", has_text="Tusk Fury").locator("input").check()
    expect(follower.locator("#save-state")).to_have_text("Saved")

    page.goto(url("inventing:index", book))
    follow(page, "Edit")
    page.get_by_label("Points a stand").fill("10")
    press(page, "Save")
    page.wait_for_url("**/inventions/")
    page.goto(url("books:editions", book))
    press(page, "Publish edition 2")

    follower.goto(url("builder:army", army))
    expect(follower.locator("#total")).to_have_text("592")
    follow(follower, "New edition 2")
    press(follower, "Move my army to it")
    expect(follower.locator("#total")).to_have_text("604")


def test_another_effect_takes_the_focus_to_its_first_menu(page, trait_form):
    page.locator(".effects summary:visible").press("Enter")

    expect(page.locator("[name=effects-1-amount]")).to_be_focused()


def test_starting_from_an_entry_keeps_the_name(page, trait_form):
    page.get_by_label("Start from").select_option("stubborn")

    expect(page.locator("#short-price")).to_have_text("15 points a stand")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Tusk Fury")


def test_back_after_saving_does_not_show_the_form_again(page, trait_form):
    press(page, "Add to Human troops")
    page.wait_for_selector("#summary")

    page.go_back()

    expect(page.locator("#open-traits")).to_contain_text("Tusk Fury")
