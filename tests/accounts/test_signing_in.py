"""Names in any case, the lock-out, and pages that must not promise what did not happen."""

from datetime import timedelta

from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from tests.route_site import PASSWORD
from tests.route_table import NEW_ACCOUNT, NEW_PASSWORD


def signed_in_as(username, password=PASSWORD, address="127.0.0.1"):
    client = Client(REMOTE_ADDR=address)
    client.post("/account/sign-in/", {"username": username, "password": password})
    return get_user(client).get_username()


def test_a_name_signs_in_in_any_case(member):
    assert signed_in_as("BORRI") == "borri"


def test_accounts_that_differ_only_in_case_each_keep_their_name(member):
    User.objects.create_user("Borri", password=PASSWORD)

    assert [signed_in_as("Borri"), signed_in_as("borri")] == ["Borri", "borri"]


def test_the_lock_out_covers_every_spelling_and_a_whole_ipv6_network(member):
    for number, name in enumerate(["borri", "Borri", "BORRI", "borrI", "bOrri"], start=1):
        signed_in_as(name, NEW_PASSWORD, address=f"2001:db8::{number}")

    assert signed_in_as("borri", address="2001:db8::99") == ""
    assert signed_in_as("borri", address="2001:db8:0:1::1") == "borri"


def test_signing_up_while_signed_in_makes_no_account(member):
    page = member.post("/account/sign-up/", NEW_ACCOUNT, follow=True)

    assert "no account was made" in page.text
    assert User.objects.count() == 1


def test_a_reset_says_when_the_mail_could_not_be_sent(member, stranger, settings, monkeypatch):
    def refuse(*_arguments):
        raise ConnectionRefusedError

    settings.MAIL_IS_SET_UP = True
    monkeypatch.setattr("django.core.mail.backends.locmem.EmailBackend.send_messages", refuse)

    assert "could not be sent" in stranger.post("/account/reset/", {"email": "borri@example.org"}).text


def test_an_error_page_offers_signing_in(stranger):
    assert 'href="/account/sign-in/' in stranger.get("/nowhere/").text


def test_signing_in_clears_expired_sessions(member):
    Session.objects.create(session_key="old", expire_date=timezone.now() - timedelta(days=1))

    signed_in_as("borri")

    assert not Session.objects.filter(session_key="old").exists()


def test_an_accented_name_signs_in_in_any_case(db):
    User.objects.create_user("Éowyn", password=PASSWORD)

    assert signed_in_as("éowyn") == "Éowyn"


def test_an_accented_name_is_taken_in_any_case(stranger):
    User.objects.create_user("Börri", password=PASSWORD)

    stranger.post("/account/sign-up/", {**NEW_ACCOUNT, "username": "BÖRRI"})

    assert User.objects.count() == 1


def test_a_missing_page_does_not_look_like_being_signed_out(member):
    assert 'href="/account/sign-in/' not in member.get("/nowhere/").text
