"""The Share page: the read-only link and the edit link."""

import pytest
from django.urls import reverse

from armybuilder.core.links import reach
from tests.commands import type_in
from tests.helpers import url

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


@pytest.mark.parametrize("button", ["new", "off"])
@pytest.mark.parametrize("route", ["sharing:roster", "sharing:print-shared", "exchange:export-shared"])
def test_a_withdrawn_link_opens_nothing(owner, stranger, army, button, route):
    old_link = reverse(route, args=[army.share_token])

    owner.post(url("sharing:set-share-link", army), {"link": button})

    assert stranger.get(old_link).status_code == 404


def test_a_new_link_opens_the_roster(owner, stranger, army):
    owner.post(url("sharing:set-share-link", army), {"link": "new"})

    army.refresh_from_db()
    assert stranger.get(reverse("sharing:roster", args=[army.share_token])).status_code == 200


def test_the_share_page_says_when_the_link_is_off(owner, army):
    page = owner.post(url("sharing:set-share-link", army), {"link": "off"}, follow=True).text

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
    owner.post(url("sharing:reset-edit-link", army))

    assert stranger.post(edit_link).status_code == 404


def test_resetting_the_edit_link_locks_other_devices_out(owner, other_device, army, unit):
    owner.post(url("sharing:reset-edit-link", army))

    assert type_in(other_device, unit, copies=3).status_code == 404


@pytest.mark.parametrize("who_resets", ["owner", "other_device"])
def test_resetting_the_edit_link_never_locks_the_owner_out(request, owner, army, unit, who_resets):
    request.getfixturevalue(who_resets).post(url("sharing:reset-edit-link", army))

    assert type_in(owner, unit, copies=3).status_code == 200


def test_someone_with_the_edit_link_cannot_destroy_the_army(owner, other_device, army):
    for route in ("sharing:reset-edit-link", "armies:delete", "armies:delete-for-good"):
        other_device.post(url(route, army))

    assert "2,924" in owner.post(url("armies:restore", army), follow=True).text
