"""Whoever has the edit link can edit and leave. The rest is the owner's, and a recovery link moves that."""

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from armybuilder.models import Army, FrozenRoster
from tests.commands import type_in
from tests.helpers import confirm, players_armies, url
from tests.route_site import PASSWORD
from tests.route_table import NEW_ACCOUNT

OWNERS_ALONE = [
    "armies:delete",
    "sharing:replace-share-link",
    "sharing:turn-off-share-link",
    "sharing:reset-edit-link",
    "sharing:make-recovery-link",
    "sharing:take-over",
]


@pytest.fixture
def recovery_link(owner, army):
    owner.post(url("sharing:make-recovery-link", army))
    army.refresh_from_db()
    return f"/k/{army.recovery_token}/"


def owns(client, army):
    return client.get(url("sharing:share", army)).context["is_owner"]


@pytest.mark.parametrize("route", OWNERS_ALONE)
def test_a_friend_cannot_do_what_is_the_owners(friend, army, route):
    assert friend.post(url(route, army)).status_code == 403


@pytest.mark.parametrize("route", ["armies:restore", "armies:delete-for-good"])
def test_a_friend_cannot_take_it_from_the_bin(owner, friend, army, route):
    owner.post(url("armies:delete", army))

    friend.post(url(route, army))

    assert Army.objects.get(pk=army.pk).binned


def test_a_friend_is_not_shown_the_recovery_link(friend, army, recovery_link):
    assert recovery_link not in friend.get(url("sharing:share", army)).text


def test_a_friend_who_leaves_can_edit_no_more(friend, army, unit):
    confirm(friend, url("sharing:leave", army))

    assert type_in(friend, unit, copies=3).status_code == 404


def test_the_owner_cannot_leave(owner, army):
    owner.post(url("sharing:leave", army))

    assert owns(owner, army)


def test_only_looking_at_a_recovery_link_moves_nothing(owner, stranger, army, recovery_link):
    stranger.get(recovery_link)

    assert owns(owner, army)


def test_a_recovery_link_moves_ownership(owner, stranger, army, recovery_link):
    stranger.post(recovery_link)

    assert owns(stranger, army)
    assert not owns(owner, army)


def test_a_recovery_link_cannot_take_an_accounts_army(owner, stranger, army, recovery_link):
    owner.post("/account/sign-up/", NEW_ACCOUNT)

    assert stranger.post(recovery_link).status_code == 404


def test_a_reset_edit_link_of_format_1_only_edits(owner, stranger, army):
    Army.objects.filter(pk=army.pk).update(edit_link_recovers=True)
    confirm(owner, url("sharing:reset-edit-link", army))
    army.refresh_from_db()
    stranger.post(f"/e/{army.edit_token}/")

    assert stranger.post(url("sharing:take-over", army)).status_code == 403


def test_deleting_an_account_deletes_a_recovered_army_and_its_frozen_rosters(owner, army, recovery_link):
    owner.post(url("sharing:freeze", army))
    member = Client()
    member.force_login(User.objects.create_user("borri", password=PASSWORD))
    member.post(recovery_link)

    member.post("/account/delete/", {"password": PASSWORD, "with_frozen": "on"})

    assert not players_armies().exists()
    assert not FrozenRoster.objects.exists()


def test_a_frozen_roster_is_listed_after_its_army_is_gone(owner, friend, army):
    friend.post(url("sharing:freeze", army))
    army.delete()

    assert FrozenRoster.objects.get().token in owner.get("/frozen/").text


@pytest.mark.parametrize("page", ["/armies/{}/share/", "/frozen/", "/"])
def test_a_list_of_things_does_not_load_them(owner, army, page):
    owner.post(url("sharing:freeze", army))
    owner.post(url("battles:new", army))

    with CaptureQueriesContext(connection) as queries:
        owner.get(page.format(army.slug))

    heavy = ('"snapshot"', '"armybuilder_unit"', '"armybuilder_battle"."armies"')
    assert [query["sql"] for query in queries if any(name in query["sql"] for name in heavy)] == []


def test_resetting_an_edit_link_of_format_1_ends_a_recovery_link_that_its_holders_could_see(owner, army, recovery_link):
    Army.objects.filter(pk=army.pk).update(edit_link_recovers=True)

    confirm(owner, url("sharing:reset-edit-link", army))

    assert Client().post(recovery_link).status_code == 404
