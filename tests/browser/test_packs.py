"""Writing a rule pack and playing by it, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from armybuilder.games.registry import DEFAULT
from armybuilder.models import Army, Pack
from rules.engine.packs import RulePack, StatLimits
from tests.browser.actions import PHONE, follow, from_menu, press, saved, slow_replies
from tests.helpers import TUSKERS, WARRIORS, url
from tests.packs.writing import players_packs

pytestmark = pytest.mark.browser


def begin_a_pack(page):
    page.goto("/packs/new/")
    page.get_by_label("Name", exact=True).fill("Winter Open")


def ban(page, name):
    page.get_by_label("Find an entry").fill(name)
    page.get_by_role("checkbox", name=name, exact=True).first.check()


def save(page):
    press(page, "Save the pack")
    expect(page.get_by_role("heading", name="The rules")).to_be_visible()


def sheets_of(page):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter", prefer_css_page_size=True)))


def test_a_ban_is_found_and_ticked_on_a_phone(new_page):
    page = new_page(**PHONE)
    begin_a_pack(page)

    ban(page, "Flying")
    ban(page, "Boar")
    save(page)

    assert players_packs().get().rules.banned == ("mounts/boar", "traits/flying")


def test_a_closed_group_names_what_is_ticked_in_it(page):
    begin_a_pack(page)

    ban(page, "Flying")
    page.get_by_label("Find an entry").fill("")

    expect(page.locator("summary", has_text="Traits")).to_have_text("Traits Flying")


def test_enter_in_the_search_box_goes_to_what_was_found(page):
    begin_a_pack(page)
    page.get_by_label("Find an entry").fill("boars")

    page.keyboard.press("Enter")

    expect(page.get_by_role("checkbox", name="Boar", exact=True)).to_be_focused()


def test_a_refusal_comes_into_view_on_a_phone(new_page):
    page = new_page(**PHONE)
    begin_a_pack(page)
    page.get_by_label("Protection", exact=True).fill("lots")
    page.get_by_label("Name", exact=True).press("Enter")

    expect(page.get_by_text("Enter a whole number.")).to_be_in_viewport()


def test_two_taps_under_slow_replies_make_one_pack(page):
    begin_a_pack(page)
    slow_replies(page, 2000)

    page.get_by_role("button", name="Save the pack").dblclick()

    expect(page.get_by_role("heading", name="The rules")).to_be_visible()
    assert players_packs().count() == 1


def test_with_no_connection_the_form_is_kept_and_saves_later(page):
    begin_a_pack(page)
    page.context.set_offline(True)
    press(page, "Save the pack")
    expect(page.get_by_text("That was not saved.")).to_be_in_viewport()
    page.context.set_offline(False)

    save(page)

    assert players_packs().get().rules.name == "Winter Open"


def test_back_from_a_saved_pack_does_not_show_its_form_again(page):
    page.goto("/packs/")
    follow(page, "New rule pack")
    page.get_by_label("Name", exact=True).fill("Winter Open")
    save(page)

    page.go_back()

    expect(page.locator("#own")).to_contain_text("Winter Open")


def test_a_pack_is_chosen_and_undone_from_the_armys_page(page, army_for):
    page.goto(url("builder:army", army_for(page, WARRIORS)))
    from_menu(page, "more", "Rule pack")
    press(page, "Choose")
    expect(page.locator("#rule-pack")).to_contain_text("Small game")
    page.wait_for_load_state()

    press(page, "Undo")

    expect(page.locator("#rule-pack")).to_contain_text("No rule pack")


@pytest.mark.slow
def test_another_player_is_told_of_a_change_until_they_dismiss_it(new_page, army_for):
    organiser, player = new_page(), new_page(**PHONE)
    begin_a_pack(organiser)
    save(organiser)
    player.goto(url("packs:for-army", army_for(player, {**WARRIORS, "copies": 2}, TUSKERS)))
    player.get_by_label("Paste a pack's link").fill(organiser.url)
    player.keyboard.press("Enter")
    expect(player.locator("#rule-pack")).to_contain_text("Winter Open")

    follow(organiser, "Edit")
    ban(organiser, "Boar")
    save(organiser)
    player.reload()
    expect(player.locator("#rule-changes")).to_contain_text("No unit has the mount Boar.")
    press(player, "Got it")
    saved(player)
    player.reload()

    expect(player.locator("#rule-changes")).to_have_count(0)


def test_an_example_prints_on_one_sheet(page):
    page.goto("/p/tight-tournament/")

    assert sheets_of(page) == 1


@pytest.mark.parametrize("step", [1, 20])
def test_a_pack_with_every_rule_prints_on_one_sheet(page, step):
    bans = [ban for group in DEFAULT.bannable(DEFAULT.catalogue(None)) for ban, _label in group.choices]
    starters = Army.objects.exclude(starter=None)
    rules = RulePack(
        name="Winter Open",
        points_limit=4000,
        shares={"heroes": 20, "common": 30, "uncommon": 40, "rare": 10},
        banned=bans[::step],
        max_mage_level=2,
        max_copies=2,
        max_unit_share=30,
        stat_limits=dict.fromkeys(StatLimits.model_fields, 9),
        books=[{"key": book.starter, "name": book.document["name"]} for book in starters],
    )

    page.goto(Pack.objects.create(document=Pack.document_of(rules)).get_absolute_url())

    assert sheets_of(page) == 1
