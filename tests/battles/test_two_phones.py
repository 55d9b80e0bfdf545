import pytest
from django.test import Client
from django.urls import reverse

from armybuilder.battles import services
from armybuilder.models import Battle
from rules.engine.legions.play.phases import Phase
from rules.engine.legions.play.state import ENEMY, OWN
from tests.battles.phones import Phone, start, words_of


def join_page(client, battle):
    return client.get(reverse("battles:join", args=[battle.join_token]))


def invitation(phone):
    return phone.client.get(phone.address("invite")).text


# Joining


def test_the_invitation_has_the_link_and_its_code(phone, battle):
    page = invitation(phone)

    assert f"/j/{battle.join_token}/" in page
    assert "<svg" in page.partition("with-qr")[2]


def test_once_the_seat_is_taken_neither_player_is_given_the_link(phone, other_phone, battle):
    assert battle.join_token not in invitation(phone) + invitation(other_phone)


def test_the_link_says_which_army_you_will_play(stranger, battle):
    assert "You will play Rivals" in words_of(join_page(stranger, battle))


def test_opening_the_link_joins_nothing(stranger, battle):
    join_page(stranger, battle)

    assert Phone(stranger, battle).page().status_code == 404


def test_the_link_does_not_give_the_battles_own_address(stranger, battle):
    assert battle.slug not in join_page(stranger, battle).text


def test_whoever_joins_has_the_enemys_side(other_phone):
    assert other_phone.page_data()["setup"]["side"] == ENEMY


def test_joining_twice_joins_once(other_phone, battle):
    reply = other_phone.join()

    assert reply.url == battle.get_absolute_url()
    assert battle.taps.count() == 1


def test_whoever_began_a_battle_does_not_take_the_other_seat(phone):
    phone.join()

    assert not phone.log.has_two_phones


@pytest.mark.parametrize("has_left", [False, True])
def test_the_first_to_join_has_the_seat_for_good(other_phone, battle, has_left):
    if has_left:
        other_phone.leave_or_delete()
    third = Phone(Client(), battle)

    assert "Somebody has joined this battle already." in third.join().text
    assert third.page().status_code == 404


def test_a_player_joins_only_so_many_battles(owner, stranger, army, other_phone, monkeypatch):
    second = Phone(stranger, start(owner, army))
    monkeypatch.setattr(services, "MAX_BATTLES", 1)

    assert "You can keep 1 battle." in second.join().text


def test_an_opponent_who_leaves_has_it_no_longer(other_phone):
    other_phone.leave_or_delete()

    assert other_phone.page().status_code == 404


def test_an_opponent_cannot_delete_it(phone, other_phone):
    other_phone.leave_or_delete()

    assert phone.page().status_code == 200


def test_whoever_began_it_can_delete_it(phone, other_phone):
    phone.leave_or_delete()

    assert not Battle.objects.exists()


# Playing


def test_both_phones_hear_of_the_taps_in_one_order(phone, other_phone):
    other_phone.tap("wound", amount=1, id="b")
    phone.tap("wound", amount=1, id="a")

    assert [tap["id"] for tap in phone.news()["taps"][1:]] == ["b", "a"]
    assert other_phone.news() == phone.news()


def test_the_server_says_whose_phone_a_tap_came_from(other_phone):
    other_phone.tap("wound", amount=1, id="a", by=OWN)

    assert other_phone.log.by_id["a"].tap.by == ENEMY


def test_next_on_both_phones_moves_on_once(phone, other_phone):
    phone.tap("next", turn=1, phase="initiative")
    other_phone.tap("next", turn=1, phase="initiative")

    assert phone.log.state.phase is Phase.MAGIC


def test_a_skipped_tap_reaches_the_other_phone(phone, other_phone):
    phone.tap("broken", amount=1)

    other_phone.tap("broken", amount=1, id="late")

    assert phone.news()["taps"][-1]["id"] == "late"


@pytest.mark.parametrize(("keeps_the_later", "wounds_left"), [(0, 10), (1, 9)])
def test_a_fight_entered_on_both_phones_counts_as_the_one_that_is_kept(
    phone, other_phone, keeps_the_later, wounds_left
):
    fight = {"turn": 1, "seen": 1, "pieces": ["0-0", "1-0"]}
    phone.tap("fight", **fight, changes=[{"piece": "0-0", "wounds": 2}])
    other_phone.tap("fight", **fight, changes=[{"piece": "0-0", "wounds": 3}], id="later")

    phone.tap("keep", target="later", amount=keeps_the_later)

    assert phone.log.state.pieces["0-0"].wounds_left == wounds_left
