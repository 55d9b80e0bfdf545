"""A battle with the server stopped, hanging and restarted. What the screen showed is what is saved."""

import json

import pytest
from playwright.sync_api import expect

from armybuilder.device import listing
from armybuilder.models import Battle
from tests.browser.actions import PHONE, follow, press
from tests.browser.holding import wait_until_held
from tests.browser.table import (
    BOYS,
    HERO,
    all_saved,
    apply,
    assert_stored_as_shown,
    deal,
    open_sheet,
    start_battle,
    stored_taps,
    tap,
    tap_anyway,
    wounds_left,
)
from tests.helpers import WARRIORS, url

pytestmark = pytest.mark.browser

BIG_MOB = {**BOYS, "name": "Mob", "stands": 6, "stats": {"wounds": 8}}


@pytest.fixture(autouse=True)
def no_reference_to_hold(monkeypatch):
    """Fetching it would be most of a test's time."""
    monkeypatch.setattr(listing, "reference_entries", lambda revision: [])


def phone_in_battle(new_page, army_for, network, **options):
    page = new_page(**PHONE, base_url=network.url, **options)
    page.add_init_script("delete AbortSignal.timeout")  # as on iOS 15
    own = army_for(page, HERO, WARRIORS, BIG_MOB, name="Holds")
    start_battle(page, own, against=army_for(page, BOYS, name="Raiders"))
    return page


@pytest.fixture
def phone(new_page, army_for, network):
    """It has no service worker, like a phone that reaches a laptop by its Wi-Fi address."""
    return phone_in_battle(new_page, army_for, network, service_workers="block")


def test_a_fifth_wound_on_a_four_wound_hero_is_never_queued_and_undo_takes_the_fourth(phone, network):
    tap(phone, "Wound Dwarf Warriors")
    all_saved(phone)
    network.stop()

    tap_anyway(phone, "Wound Thane", times=5)
    tap(phone, "Undo")

    expect(phone.locator("#saving")).to_have_text("Offline · 5 to send")
    network.restart()
    assert_stored_as_shown(phone)
    phone.evaluate("localStorage.clear()")
    phone.reload()
    expect(phone.locator(".wounds-left")).to_contain_text(["1", "11"])
    assert stored_taps() == ["wound"] * 5 + ["undo"]


@pytest.mark.slow
def test_the_turn_and_a_fight_go_on_while_the_network_hangs(phone, network):
    network.hang()

    tap(phone, "Draw initiative")
    tap(phone, "Next: Charges")
    open_sheet(phone, "Fight", "Dwarf Warriors", "Boys")
    deal(phone, {"Dwarf Warriors": 4, "Boys": 0})
    tap(phone, "They break")
    apply(phone)

    expect(phone.get_by_role("heading", level=1)).to_have_text("Turn 1 · Charges")
    expect(phone.locator("#saving")).to_have_text("Offline · 3 to send")
    network.restart()
    assert_stored_as_shown(phone)
    assert stored_taps() == ["draw", "next", "fight"]


def test_two_tabs_send_a_long_queue_once(phone, network):
    other_tab = phone.context.new_page()
    other_tab.goto(phone.url)
    expect(other_tab.locator("#score")).to_be_visible()
    network.stop()

    tap_anyway(phone, "Wound Mob", times=35)
    tap_anyway(other_tab, "Wound Mob", times=5)
    network.restart()

    for tab in (phone, other_tab):
        all_saved(tab)
        expect(wounds_left(tab, "Mob")).to_have_text("8")
    assert stored_taps() == ["wound"] * 40


def test_a_wi_fis_own_page_is_not_taken_for_the_server(phone, network):
    network.answer_with(200)

    with phone.expect_response("**/taps/"):
        tap(phone, "Wound Thane")

    expect(phone.locator("#saving")).to_have_text("Offline · 1 to send")
    assert phone.evaluate("import('/static/js/device/clearing.js').then(({ countUnsent }) => countUnsent())") == 1


def test_taps_that_the_first_release_left_waiting_are_sent(phone):
    address = f"{Battle.objects.get().get_absolute_url()}tap/"
    waiting = json.dumps([f"do=wound&side=0&unit=1&amount=1&id=old{number}" for number in range(3)])
    phone.evaluate("([key, taps]) => localStorage.setItem(key, taps)", [f"muster {address}", waiting])

    phone.reload()

    expect(wounds_left(phone, "Dwarf Warriors")).to_have_text("9")
    assert stored_taps() == ["wound"] * 3


def test_a_reload_with_no_server_shows_the_battle_as_it_was_and_its_age(new_page, army_for, network):
    page = phone_in_battle(new_page, army_for, network, service_workers="allow")
    wait_until_held(page)
    tap(page, "Wound Thane")
    all_saved(page)
    network.stop()
    tap(page, "Wound Thane")

    page.reload()

    expect(wounds_left(page, "Thane")).to_have_text("2")
    expect(page.locator(".how-old")).to_contain_text("The server last answered")
    network.restart()
    assert_stored_as_shown(page)


def test_a_battle_begun_with_no_server_is_saved_with_the_rosters_that_it_showed(new_page, army_for, network):
    page = new_page(**PHONE, base_url=network.url, service_workers="allow")
    own, enemy = army_for(page, HERO, name="Holds"), army_for(page, BOYS, name="Raiders")
    page.goto("/")
    wait_until_held(page)
    network.stop()
    enemy.units.all().delete()  # on another device, in the meantime

    page.goto(url("battles:new", own))
    page.get_by_label("Opponent").select_option(label="Raiders")
    press(page, "Start the battle")
    tap(page, "Theirs")
    tap_anyway(page, "Wound Boys", times=2)
    slug = page.url.split("/")[-2]
    follow(page, "All battles")
    follow(page, "Holds against Raiders")

    network.restart()
    assert_stored_as_shown(page)
    assert Battle.objects.get().slug == slug
    assert stored_taps() == ["wound"] * 2
