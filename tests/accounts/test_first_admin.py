from django.contrib.auth.models import User

from armybuilder.accounts.first_admin import setup_path


def form(name, password="a long pass phrase"):
    return {"username": name, "password1": password, "password2": password}


def test_the_link_works_once(owner, stranger):
    path = setup_path()
    assert "too short" in owner.post(path, form("ada", "short")).text
    assert "Races" in owner.post(path, form("ada"), follow=True).text
    assert stranger.post(path, form("eve")).status_code == 404
    assert list(User.objects.values_list("username", "is_superuser")) == [("ada", True)]
    assert setup_path() is None


def test_a_made_up_link_does_nothing(stranger):
    assert stranger.post("/setup/guess/", form("eve")).status_code == 404
    assert not User.objects.exists()
