"""The Share page: the read-only link and the edit link."""

import pytest
from django.urls import reverse

from armybuilder.core.links import reach
from tests.commands import type_in
from tests.helpers import confirm, url, yes_to

ON_THIS_COMPUTER = {"Host": "127.0.0.1:8000"}


def test_the_share_page_says_how_to_open_a_local_link_to_phones(owner, army):
    page = owner.get(url("sharing:share", army), headers=ON_THIS_COMPUTER).text

    assert "--host 0.0.0.0" in page


def test_a_site_with_a_public_address_gives_that_in_its_links(owner, army, settings):
    settings.PUBLIC_URL = "https://muster.example.org"

    page = owner.get(url("sharing:share", army), headers=ON_THIS_COMPUTER).text

    assert f"https://muster.example.org/r/{army.share_token}/" in page
    assert "--host" not in page


@pytest.mark.parametrize(
    ("host", "expected"),
    [("localhost:1", "computer"), ("[::1]", "computer"), ("192.168.1.4", "network"), ("example.org", "world")],
)
def test_a_links_host_tells_where_it_works(host, expected):
    assert reach(f"http://{host}/r/x/") == expected


@pytest.mark.parametrize("button", ["sharing:replace-share-link", "sharing:turn-off-share-link"])
@pytest.mark.parametrize("route", ["sharing:roster", "sharing:print-shared", "exchange:export-shared"])
def test_a_withdrawn_link_opens_nothing(owner, stranger, army, button, route):
    old_link = reverse(route, args=[army.share_token])

    confirm(owner, url(button, army))

    assert stranger.get(old_link).status_code == 404


def test_a_new_link_opens_the_roster(owner, stranger, army):
    confirm(owner, url("sharing:replace-share-link", army))

    army.refresh_from_db()
    assert stranger.get(reverse("sharing:roster", args=[army.share_token])).status_code == 200


def test_the_share_page_says_when_the_link_is_off(owner, army):
    page = confirm(owner, url("sharing:turn-off-share-link", army), follow=True).text

    assert "The link is off" in page


@pytest.fixture
def edit_link(army):
    return reverse("sharing:edit-link", args=[army.edit_token])


@pytest.fixture
def other_device(stranger, edit_link):
    stranger.post(edit_link)
    return stranger


def test_only_looking_at_an_edit_link_opens_nothing(stranger, army, edit_link):
    stranger.get(edit_link)

    assert stranger.get(url("builder:army", army)).status_code == 404


def test_an_edit_link_lets_another_device_edit(other_device, unit):
    assert type_in(other_device, unit, copies=2).status_code == 200


def test_an_edit_link_puts_the_army_on_another_devices_home_page(other_device):
    assert "The Deep Hold" in other_device.get("/").text


def test_an_edit_link_that_was_reset_opens_nothing(owner, stranger, army, edit_link):
    confirm(owner, url("sharing:reset-edit-link", army))

    assert stranger.post(edit_link).status_code == 404


def test_resetting_the_edit_link_locks_other_devices_out(owner, other_device, army, unit):
    confirm(owner, url("sharing:reset-edit-link", army))

    assert type_in(other_device, unit, copies=3).status_code == 404


def test_resetting_the_edit_link_never_locks_the_owner_out(owner, army, unit):
    confirm(owner, url("sharing:reset-edit-link", army))

    assert type_in(owner, unit, copies=3).status_code == 200


WITHDRAWALS = ["sharing:replace-share-link", "sharing:turn-off-share-link", "sharing:reset-edit-link"]


def tokens_of(army):
    army.refresh_from_db()
    return army.share_token, army.edit_token


@pytest.mark.parametrize("route", WITHDRAWALS)
def test_a_link_is_not_withdrawn_without_a_yes(owner, army, route):
    before = tokens_of(army)

    owner.post(url(route, army), {"link": "new"})

    assert tokens_of(army) == before


@pytest.mark.parametrize("route", WITHDRAWALS)
def test_a_second_tap_on_yes_leaves_the_new_link_alone(owner, army, route):
    yes = yes_to(owner.post(url(route, army)))
    owner.post(url(route, army), yes)
    after_the_first = tokens_of(army)

    owner.post(url(route, army), yes)

    assert tokens_of(army) == after_the_first
