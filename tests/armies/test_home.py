import pytest
from django.urls import reverse

from tests.helpers import players_armies, roster_of, url


@pytest.mark.parametrize("text", ["The Deep Hold", "2,924 of 6,000 points", ">Legal<"])
def test_it_lists_your_armies_with_their_points_and_legality(owner, army, text):
    assert text in owner.get("/").text


def test_it_lists_nobody_elses(stranger, army):
    assert "The Deep Hold" not in stranger.get("/").text


def test_a_new_army_is_one_click(owner):
    response = owner.post(reverse("armies:new"))

    assert response.url == url("builder:army", players_armies().get())


def test_a_duplicate_is_whole_and_says_that_it_is_a_copy(owner, army):
    owner.post(url("armies:duplicate", army))

    copy = roster_of(players_armies().exclude(pk=army.pk).get())
    assert copy.name == "The Deep Hold (copy)"
    assert copy.total == 2924


def test_a_duplicate_outlives_its_original(owner, army):
    copy_address = owner.post(url("armies:duplicate", army)).url

    owner.post(url("armies:delete", army))

    assert owner.get(copy_address).status_code == 200
