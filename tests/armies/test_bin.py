from tests.helpers import players_armies, url


def test_a_deleted_army_waits_in_the_bin_and_comes_back_whole(owner, stranger, army):
    assert "Bin (1)" in owner.post(url("armies:delete", army), follow=True).text
    assert "The Deep Hold" in owner.get("/bin/").text
    assert "The Deep Hold" not in owner.get("/").text + stranger.get("/bin/").text
    assert stranger.get(f"/r/{army.share_token}/").status_code == 404
    assert ["in the bin" in client.get(url("builder:army", army)).text for client in (owner, stranger)] == [True, False]
    assert "2,924" in owner.post(url("armies:restore", army), follow=True).text
    assert stranger.get(f"/r/{army.share_token}/").status_code == 200


def test_only_a_binned_army_can_be_deleted_for_good(owner, army):
    assert owner.post(url("armies:delete-for-good", army)).status_code == 404
    owner.post(url("armies:delete", army))
    owner.post(url("armies:delete-for-good", army))
    assert not players_armies().exists()
