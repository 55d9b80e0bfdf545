import io
import re
from zipfile import ZipFile

import pytest
from django.contrib.auth.models import User
from django.test import Client

from armybuilder.armies.loading import load
from armybuilder.games.army_file import read_army_file
from armybuilder.models import FrozenRoster
from tests.helpers import AWKWARD, WARRIORS, give_army, players_armies, url

PASSWORD, NEW = "a long pass phrase", "another long phrase"


def sign_in(client, password=PASSWORD, username="borri", page="/account/sign-in/"):
    return client.post(page, {"username": username, "password": password})


@pytest.fixture
def member(owner, army):
    form = {"username": "borri", "email": "borri@example.org", "password1": PASSWORD, "password2": PASSWORD}
    owner.post("/account/sign-up/", form)
    return owner


def test_signing_up_adopts_the_guests_armies(member, army):
    assert member.get(url("builder:army", army)).status_code == 200
    assert not User.objects.get().is_staff
    member.post("/account/sign-out/")
    assert member.get(url("builder:army", army)).status_code == 404


def test_signing_in_elsewhere_brings_both_sets_together(member, stranger):
    give_army(stranger, WARRIORS, name="On the phone")
    sign_in(stranger)
    for client in (member, stranger):
        assert all(name in client.get("/").text for name in ("On the phone", "The Deep Hold"))


def test_signing_in_to_the_admin_keeps_the_armies_too(owner, army, admin_user):
    sign_in(owner, "password", "admin", "/admin/login/")
    assert players_armies().get().owner.user == admin_user
    assert "The Deep Hold" in owner.get("/").text


@pytest.mark.parametrize("page", ["/account/sign-in/", "/admin/login/"])
def test_sign_in_is_throttled_for_one_name_and_not_for_the_club(member, stranger, page):
    assert [sign_in(stranger, "wrong", page=page).status_code for _ in range(5)] == [200, 200, 200, 200, 429]
    assert "Wait 15 minutes" in sign_in(stranger).text
    User.objects.create_user("dori", password=PASSWORD)
    assert sign_in(stranger, username="dori").status_code == 302


def test_changing_the_password_and_the_address(member, stranger):
    member.post("/account/password/", {"old_password": PASSWORD, "new_password1": NEW, "new_password2": NEW})
    assert sign_in(stranger, NEW).status_code == 302
    assert "not your password" in member.post("/account/email/", {"email": "b@example.org", "password": "x"}).text
    member.post("/account/email/", {"email": "b@example.org", "password": NEW})
    assert User.objects.get().email == "b@example.org"


def test_resetting_by_email_where_mail_is_set_up(member, stranger, settings, mailoutbox):
    assert "sends no email" in stranger.post("/account/reset/", {"email": "borri@example.org"}).text
    settings.MAIL_IS_SET_UP = True
    stranger.post("/account/reset/", {"email": "borri@example.org"})
    (mail,) = mailoutbox
    link = re.search(r"http://\S+", mail.body)[0]
    stranger.post(stranger.get(link).url, {"new_password1": NEW, "new_password2": NEW})
    assert sign_in(stranger, NEW).status_code == 302
    assert "has been used" in Client().get(link).text


def test_download_everything(owner, stranger, army):
    give_army(stranger, name="Not yours")
    for _ in range(2):
        give_army(owner, name=AWKWARD)
    owner.post(url("sharing:freeze", army))
    owner.post(url("armies:delete", army))
    zipped = ZipFile(io.BytesIO(owner.get("/account/download/").content))
    *armies, frozen = sorted(zipped.namelist())
    assert armies == [
        "armies/Orcs A B & C 1 50 b åäö (2).json",
        "armies/Orcs A B & C 1 50 b åäö.json",
        "bin/The Deep Hold.json",
    ]
    assert "2,924 of 6,000" in zipped.read(frozen).decode()
    assert read_army_file(zipped.read(armies[2]), None) == load(army).design


@pytest.mark.parametrize(("options", "frozen_left"), [({}, 1), ({"with_frozen": "on"}, 0)])
def test_deleting_the_account(member, stranger, army, options, frozen_left):
    theirs = give_army(stranger)
    member.post(f"/e/{theirs.edit_token}/")
    member.post(url("sharing:freeze", army))
    assert "not your password" in member.post("/account/delete/", {"password": "x"}).text
    member.post("/account/delete/", {"password": PASSWORD, **options})
    assert (User.objects.count(), list(players_armies().all()), FrozenRoster.objects.count()) == (
        0,
        [theirs],
        frozen_left,
    )
