"""One battle on two phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import PHONE
from tests.browser.table import (
    BOYS,
    HERO,
    all_saved,
    apply,
    deal,
    join,
    open_row,
    open_sheet,
    start_battle,
    tap,
    wounds_left,
)
from tests.helpers import WARRIORS

pytestmark = [pytest.mark.browser, pytest.mark.slow]


@pytest.fixture
def host(new_page, army_for):
    page = new_page(**PHONE)
    own = army_for(page, HERO, WARRIORS, name="Holds")
    start_battle(page, own, against=army_for(page, BOYS, name="Raiders"))
    return page


@pytest.fixture
def guest(new_page, host):
    page = new_page(**PHONE)
    join(host, page)
    return page


def test_a_tap_that_no_longer_applies_is_shown_as_skipped(host, guest):
    guest.context.set_offline(True)
    tap(guest, "Theirs")
    tap(guest, "Wound Thane")
    tap(open_row(host, "Thane"), "Take 4 wounds")
    all_saved(host)

    address = guest.url
    guest.goto("about:blank")

    guest.context.set_offline(False)
    guest.goto(address)
    tap(guest, "Theirs")

    expect(guest.get_by_role("alert")).to_contain_text("1 of your steps was skipped.")
    expect(wounds_left(guest, "Thane")).to_have_text("0")
    tap(host, "Log")
    expect(host.locator(".log-pane .skipped")).to_contain_text("already left the battle")


def test_a_fight_entered_on_both_phones_asks_which_to_keep(host, guest):
    for phone, wounds in ((host, 1), (guest, 3)):
        open_sheet(phone, "Fight", "Dwarf Warriors", "Boys")
        deal(phone, {"Dwarf Warriors": 0, "Boys": wounds})
        tap(phone, "They hold")
    for phone in (host, guest):
        apply(phone)
        all_saved(phone)
    expect(guest.locator(".dispute")).to_be_visible()

    tap(host, "Keep theirs")

    tap(guest, "Theirs")
    for phone in (host, guest):
        expect(wounds_left(phone, "Dwarf Warriors")).to_have_text("9")
        expect(phone.locator(".dispute")).to_have_count(0)


def test_undo_does_not_wind_the_battle_back_past_the_other_phones_moves(host, guest):
    tap(guest, "Draw initiative")
    expect(guest.get_by_role("button", name="Undo")).to_be_enabled()

    tap(host, "Next: Charges")

    expect(guest.get_by_role("heading", level=1)).to_have_text("Turn 1 · Charges")
    expect(guest.get_by_role("button", name="Undo")).to_be_disabled()


def test_ending_the_battle_works_in_a_later_phase_and_stops_a_fight_on_the_other_phone(host, guest):
    tap(host, "Table")
    tap(host, "End the battle")
    tap(guest, "Draw initiative")
    open_sheet(guest, "Fight", "Dwarf Warriors", "Boys")
    expect(host.get_by_role("heading", level=1)).to_have_text("Turn 1 · Magic")

    apply(host, "End the battle")

    expect(guest.locator(".sheet h2")).to_have_text("The battle has ended")
    expect(guest.get_by_role("button", name="Apply")).to_have_count(0)


def test_sealed_figures_reach_the_other_phone_only_when_both_have_ended(host, guest):
    for phone in (host, guest):
        tap(phone, "Table")
    tap(host, "Seal figures")
    total = int(host.locator(".sheet [aria-live]").inner_text().split()[-1].strip(".").replace(",", ""))
    secret = total // 4 - 7
    figures = (secret, total // 4, total // 4, total - secret - 2 * (total // 4))
    for field, figure in zip(host.locator(".sheet input").all(), figures, strict=True):
        field.fill(str(figure))
    apply(host, "Seal")
    tap(host, "End the battle")
    apply(host, "End the battle")

    expect(guest.get_by_role("heading", level=1)).to_have_text("Battle ending")
    assert f"{secret},{total // 4}" not in guest.evaluate("JSON.stringify(localStorage)")
    expect(guest.locator(".prize").last).not_to_contain_text("theirs ")

    tap(guest, "End it on your side too")
    apply(guest, "End the battle")

    expect(guest.locator(".prize", has_text="Far right")).to_contain_text(f"theirs {secret}")
