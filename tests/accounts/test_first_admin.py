from datetime import timedelta

import pytest
from django.contrib.auth.models import User

from armybuilder.accounts import first_admin
from tests.route_site import PASSWORD


def form(name, password=PASSWORD):
    return {"username": name, "password1": password, "password2": password}


@pytest.fixture
def link(db):
    return first_admin.setup_path()


def test_the_link_makes_an_admin(client, link):
    client.post(link, form("ada"))

    assert User.objects.get(username="ada").is_superuser


def test_the_new_admin_arrives_signed_in(client, link):
    assert "Races" in client.post(link, form("ada"), follow=True).text


def test_a_weak_password_is_refused(client, link):
    assert "too short" in client.post(link, form("ada", "short")).text


def test_the_link_works_once(owner, stranger, link):
    owner.post(link, form("ada"))

    response = stranger.post(link, form("eve"))

    assert response.status_code == 404
    assert User.objects.get().username == "ada"


def test_an_old_link_has_expired(client, link, monkeypatch):
    monkeypatch.setattr(first_admin, "LIFETIME", timedelta(seconds=-1))

    assert client.get(link).status_code == 404


def test_a_site_with_an_admin_makes_no_link(admin_user):
    assert first_admin.setup_path() is None


def test_a_made_up_link_does_nothing(stranger):
    response = stranger.post("/setup/guess/", form("eve"))

    assert response.status_code == 404
    assert not User.objects.exists()
