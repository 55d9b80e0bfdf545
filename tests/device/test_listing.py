"""What the server lets a device hold."""

import re
import struct

import pytest

from armybuilder.armies.samples import samples
from armybuilder.armies.services import create_army, put_in_bin
from armybuilder.device.release import current_release
from armybuilder.models import Battle
from rules.catalogue import current_revision, mark_changed
from tests.battles.phones import Phone
from tests.commands import type_in
from tests.helpers import ROOT, WARRIORS, give_army, url

AS_THE_WORKER = {"Muster-Held-Copy": "true"}


def entries(client):
    return {entry["address"]: entry for entry in client.get("/device/list.json").json()["entries"]}


def changed(before, after):
    return {address for address, entry in after.items() if entry["version"] != before.get(address, {}).get("version")}


def in_group(client, group):
    return [address for address, entry in entries(client).items() if entry["group"] == group]


def start_battle(client, army):
    return client.post(url("battles:new", army), {"link": army.share_token}).url


def test_the_eight_armies_changed_last_are_listed(owner):
    armies = [give_army(owner) for _ in range(9)]

    assert in_group(owner, "armies") == [army.get_absolute_url() for army in reversed(armies[1:])]


def test_the_ten_newest_battles_are_listed(owner, army):
    battles = [start_battle(owner, army) for _ in range(11)]

    assert in_group(owner, "battles") == [*reversed(battles[1:]), "/battles/"]


def test_a_finished_battle_is_not_listed(owner, army):
    start_battle(owner, army)

    Phone(owner, Battle.objects.get()).tap("end")

    assert in_group(owner, "battles") == ["/battles/"]


def test_a_joined_battle_is_listed(owner, army, stranger):
    address = start_battle(owner, army)

    Phone(stranger, Battle.objects.get()).join()

    assert address in in_group(stranger, "battles")


@pytest.mark.parametrize("address", ["/reference/first-game/", "/reference/quick/", "/reference/glossary/"])
def test_the_pages_for_learning_are_listed(stranger, address):
    assert address in in_group(stranger, "rulebook")


def test_a_battle_that_is_not_held_falls_back_on_a_page_that_is(owner, army):
    address = start_battle(owner, army)

    (fallback,) = owner.get("/device/list.json").json()["fallbacks"]

    assert re.search(fallback["pattern"], address)
    assert fallback["address"] in entries(owner)


def test_a_book_is_not_listed(owner):
    give_army(owner, WARRIORS, type="list")

    assert in_group(owner, "armies") == []


def test_an_army_in_the_bin_is_not_listed(owner, army):
    put_in_bin(army)

    assert in_group(owner, "armies") == []


def test_a_stranger_is_listed_nothing_of_yours(owner, army, stranger):
    start_battle(owner, army)

    assert in_group(stranger, "armies") + in_group(stranger, "battles") == ["/battles/"]


def test_every_entry_can_be_fetched(owner, army):
    start_battle(owner, army)
    create_army(army.owner, samples(current_revision())["mathain"].design)  # which has no page for playing

    statuses = {owner.get(entry["source"], headers=AS_THE_WORKER).status_code for entry in entries(owner).values()}

    assert statuses == {200}


def test_no_copy_has_an_edit_link_or_a_recovery_link(owner, army):
    start_battle(owner, army)
    owner.post(url("sharing:make-recovery-link", army))
    army.refresh_from_db()

    copies = "".join(owner.get(entry["source"], headers=AS_THE_WORKER).text for entry in entries(owner).values())

    assert army.edit_token not in copies
    assert army.recovery_token not in copies


def test_no_copy_has_the_link_that_joins_a_battle(owner, army):
    start_battle(owner, army)

    copies = "".join(owner.get(entry["source"], headers=AS_THE_WORKER).text for entry in entries(owner).values())

    assert Battle.objects.get().join_token not in copies


def test_no_account_page_is_listed(admin_client):
    assert [address for address in entries(admin_client) if address.startswith(("/account/", "/admin/"))] == []


def test_an_edit_changes_the_versions_of_only_the_pages_that_show_it(owner, army):
    other = give_army(owner, WARRIORS)
    before = entries(owner)

    type_in(owner, army, name="The High Hold")

    menus_that_name_it = {"/", "/battles/", url("battles:new", army), url("battles:new", other)}
    assert changed(before, entries(owner)) == {army.get_absolute_url(), url("battles:side", army), *menus_that_name_it}


def test_a_tap_changes_the_versions_of_only_its_battle_and_the_lists_of_battles(owner, army):
    start_battle(owner, army)
    address = start_battle(owner, army)
    before = entries(owner)

    Phone(owner, Battle.objects.last()).tap("wound", amount=1)

    assert changed(before, entries(owner)) == {"/", "/battles/", address}


def test_a_change_to_the_catalogue_renews_the_rosters_and_the_reference(owner, army):
    before = entries(owner)

    mark_changed()

    assert changed(before, entries(owner)) >= {army.get_absolute_url(), "/reference/traits/"}


def test_signing_in_renews_every_page(owner, army, admin_user):
    before = entries(owner)

    owner.post("/account/sign-in/", {"username": "admin", "password": "password"})

    assert changed(before, entries(owner)) == set(before)


def test_a_copy_has_no_flash_message(owner, army):
    owner.post(url("armies:delete", army))

    assert "It is in the bin" not in owner.get("/", headers=AS_THE_WORKER).text


def test_a_copy_leaves_a_flash_message_for_the_next_page(owner, army):
    owner.post(url("armies:delete", army))

    owner.get("/", headers=AS_THE_WORKER)

    assert "It is in the bin" in owner.get("/").text


def test_a_page_from_the_server_does_not_call_itself_a_copy(owner):
    assert "held-notice" not in owner.get("/").text


def test_an_unchanged_worker_is_not_sent_again(client):
    tag = client.get("/service-worker.js")["ETag"]

    assert client.get("/service-worker.js", headers={"If-None-Match": tag}).status_code == 304


def test_a_new_version_is_a_new_release(settings):
    before = current_release().name

    settings.VERSION = "99"

    assert current_release.__wrapped__().name != before


@pytest.mark.parametrize("size", [192, 512])
def test_the_manifest_has_an_icon_of_the_size_that_it_says(client, size):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    address = next(icon["src"] for icon in icons if icon["sizes"] == f"{size}x{size}")

    png = (ROOT / address.lstrip("/")).read_bytes()

    assert struct.unpack_from(">II", png, offset=16) == (size, size)
