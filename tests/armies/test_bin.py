import pytest

from armybuilder.armies.services import put_in_bin
from tests.helpers import players_armies, url


@pytest.fixture
def binned(army):
    put_in_bin(army)
    return army


def test_deleting_an_army_moves_it_from_the_home_page_to_the_bin(owner, army):
    home = owner.post(url("armies:delete", army), follow=True).text

    assert "Bin (1)" in home
    assert "The Deep Hold" not in home
    assert "The Deep Hold" in owner.get("/bin/").text


def test_nobody_else_sees_it_there(stranger, binned):
    assert "The Deep Hold" not in stranger.get("/bin/").text


def test_its_link_is_off(stranger, binned):
    assert stranger.get(f"/r/{binned.share_token}/").status_code == 404


def test_its_page_tells_the_owner_where_it_went(owner, binned):
    response = owner.get(url("builder:army", binned))

    assert response.status_code == 404
    assert "in the bin" in response.text


def test_its_page_tells_a_stranger_nothing(stranger, binned):
    assert "in the bin" not in stranger.get(url("builder:army", binned)).text


def test_it_comes_back_whole_and_with_its_link(owner, stranger, binned):
    page = owner.post(url("armies:restore", binned), follow=True).text

    assert "2,924" in page
    assert stranger.get(f"/r/{binned.share_token}/").status_code == 200


def test_it_can_be_deleted_for_good(owner, binned):
    owner.post(url("armies:delete-for-good", binned))

    assert not players_armies().exists()


def test_an_army_outside_the_bin_cannot(owner, army):
    assert owner.post(url("armies:delete-for-good", army)).status_code == 404
