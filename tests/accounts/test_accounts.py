import re

import pytest
from django.contrib.auth.models import User
from django.test import Client

from armybuilder.models import FrozenRoster
from tests.helpers import WARRIORS, give_army, players_armies, url
from tests.made_up_language import unmarked_words
from tests.route_site import PASSWORD
from tests.route_table import NEW_PASSWORD, NEW_PASSWORDS

SIGN_IN_PAGES = ["/account/sign-in/", "/admin/login/"]


def sign_in(client, username="borri", password=PASSWORD, page="/account/sign-in/"):
    return client.post(page, {"username": username, "password": password})


# Signing up and in


def test_signing_up_keeps_the_guests_armies(member, army):
    assert member.get(url("builder:army", army)).status_code == 200


def test_signing_up_makes_no_admin(member):
    assert not User.objects.get().is_staff


def test_signing_out_leaves_no_army_in_the_browser(member, army):
    member.post("/account/sign-out/")

    assert member.get(url("builder:army", army)).status_code == 404


def test_signing_in_elsewhere_shows_the_accounts_armies(member, stranger):
    sign_in(stranger)

    assert "The Deep Hold" in stranger.get("/").text


def test_signing_in_elsewhere_brings_that_browsers_armies_to_the_account(member, stranger):
    give_army(stranger, WARRIORS, name="On the phone")

    sign_in(stranger)

    assert "On the phone" in member.get("/").text


def test_signing_in_to_the_admin_keeps_the_armies_too(owner, army, admin_user):
    sign_in(owner, "admin", "password", page="/admin/login/")

    assert players_armies().get().owner.user == admin_user
    assert "The Deep Hold" in owner.get("/").text


@pytest.mark.parametrize("page", SIGN_IN_PAGES)
def test_the_fifth_wrong_password_is_throttled(member, stranger, page):
    statuses = [sign_in(stranger, password="wrong", page=page).status_code for _ in range(5)]

    assert statuses == [200, 200, 200, 200, 429]


@pytest.fixture(params=SIGN_IN_PAGES)
def locked_out(request, member, stranger):
    for _ in range(5):
        sign_in(stranger, password="wrong", page=request.param)
    return stranger


def test_even_the_right_password_must_then_wait(locked_out):
    assert "Wait 15 minutes" in sign_in(locked_out).text


def test_others_at_the_same_address_can_still_sign_in(locked_out):
    User.objects.create_user("dori", password=PASSWORD)

    assert sign_in(locked_out, "dori").status_code == 302


# The password and the email address


def test_changing_the_password(member, stranger):
    member.post("/account/password/", {"old_password": PASSWORD, **NEW_PASSWORDS})

    assert sign_in(stranger, password=NEW_PASSWORD).status_code == 302


def test_the_email_form_starts_from_the_stored_address(member):
    assert 'value="borri@example.org"' in member.get("/account/email/").text


def test_changing_the_email_address(member):
    member.post("/account/email/", {"email": "b@example.org", "password": PASSWORD})

    assert User.objects.get().email == "b@example.org"


def test_changing_the_email_address_needs_the_password(member):
    page = member.post("/account/email/", {"email": "b@example.org", "password": "wrong"}).text

    assert "not your password" in page
    assert User.objects.get().email == "borri@example.org"


def test_a_site_with_no_mail_says_so_and_sends_none(member, stranger, mailoutbox):
    page = stranger.post("/account/reset/", {"email": "borri@example.org"}).text

    assert "sends no email" in page
    assert mailoutbox == []


@pytest.fixture
def reset_email(member, stranger, settings, mailoutbox):
    settings.MAIL_IS_SET_UP = True
    stranger.post("/account/reset/", {"email": "borri@example.org"})
    (email,) = mailoutbox
    return email


def link_in(email):
    return re.search(r"http://\S+", email.body)[0]


def test_the_reset_email_reads_as_a_letter(reset_email):
    assert reset_email.subject == "Reset your Muster password"
    assert reset_email.body.splitlines() == [
        'Someone asked to reset the password of the Muster account "borri".',
        "",
        "To set a new one, open this link within three days:",
        link_in(reset_email),
        "",
        "If it was not you, ignore this email. Your password stays as it is.",
    ]


def test_the_reset_email_is_in_its_readers_language(made_up_language, reset_email):
    assert unmarked_words(f"{reset_email.subject} {reset_email.body}", allowed=["borri"]) == []


def test_the_emailed_link_sets_a_new_password(stranger, reset_email):
    stranger.post(stranger.get(link_in(reset_email)).url, NEW_PASSWORDS)

    assert sign_in(stranger, password=NEW_PASSWORD).status_code == 302


def test_the_emailed_link_works_once(stranger, reset_email):
    stranger.post(stranger.get(link_in(reset_email)).url, NEW_PASSWORDS)

    assert "has been used" in Client().get(link_in(reset_email)).text


# Deleting


def test_deleting_an_account_needs_its_password(member):
    page = member.post("/account/delete/", {"password": "wrong"}).text

    assert "not your password" in page
    assert User.objects.exists()


def test_deleting_an_account_deletes_its_user_and_its_armies(member):
    member.post("/account/delete/", {"password": PASSWORD})

    assert not User.objects.exists()
    assert not players_armies().exists()


def test_an_account_that_has_stored_nothing_can_be_deleted(stranger):
    User.objects.create_user("dori", password=PASSWORD)
    sign_in(stranger, "dori")

    stranger.post("/account/delete/", {"password": PASSWORD})

    assert not User.objects.exists()


def test_deleting_an_account_leaves_an_army_that_it_held_by_an_edit_link(member, stranger):
    theirs = give_army(stranger)
    member.post(f"/e/{theirs.edit_token}/")

    member.post("/account/delete/", {"password": PASSWORD})

    assert list(players_armies()) == [theirs]


@pytest.mark.parametrize(("ticked", "frozen_left"), [({}, 1), ({"with_frozen": "on"}, 0)])
def test_frozen_rosters_are_deleted_only_if_the_player_asks(member, army, ticked, frozen_left):
    member.post(url("sharing:freeze", army))

    member.post("/account/delete/", {"password": PASSWORD, **ticked})

    assert FrozenRoster.objects.count() == frozen_left
