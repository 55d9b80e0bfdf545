"""The result page, and the lists of battles."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from armybuilder.battles.views import results
from tests.battles.phones import Phone, start, words_of
from tests.helpers import WARRIORS, give_army, url
from tests.made_up_language import unmarked_words


@pytest.fixture
def onlooker(battle):
    return Phone(Client(), battle)


def next_turn(phone):
    for _phase in range(6):
        phone.tap("next")


# The result


def test_anyone_with_the_link_reads_the_result(phone, onlooker):
    phone.tap("end")

    assert "Smashing Victory for Rivals" in words_of(onlooker.result_page())


def test_the_links_preview_gives_the_score(onlooker):
    assert 'content="Turn 1: 0 to 800"' in onlooker.result_page().text


def test_equal_scores_are_a_draw(owner, army):
    phone = Phone(owner, start(owner, army))
    phone.tap("end")

    assert "A Draw" in phone.result_page().text


def test_no_winner_is_named_while_figures_are_sealed(phone, other_phone, onlooker):
    phone.tap("seal", figures=[531] * 4)
    phone.tap("end")

    assert "Victory" not in words_of(onlooker.result_page())


@pytest.mark.parametrize("secret", ["slug", "join_token"])
def test_the_result_gives_no_way_into_the_battle(onlooker, battle, secret):
    assert getattr(battle, secret) not in onlooker.result_page().text


def test_a_player_has_a_way_back_to_the_battle(other_phone, battle):
    assert f'href="{battle.get_absolute_url()}"' in other_phone.result_page().text


def test_it_tells_each_turn_with_each_units_losses(phone, onlooker):
    phone.tap("fight", pieces=["0-0", "1-0"], changes=[{"piece": "0-0", "wounds": 1}])
    next_turn(phone)
    phone.tap("wound", amount=5)

    assert (
        "Turn 1 0 to 800 Dwarf Warriors 1 fought Dwarf Tuskers. "
        "The Deep Hold Dwarf Warriors 1 lost 1 wound Rivals No losses. "
        "Turn 2 0 to 1,200 The Deep Hold Dwarf Warriors 1 lost 5 wounds Unsteady Rivals No losses."
    ) in words_of(onlooker.result_page())


def test_a_name_is_never_taken_for_markup(owner):
    phone = Phone(owner, start(owner, give_army(owner, {**WARRIORS, "name": "<i>"}, name="<i>"), name="<i>"))
    phone.tap("enemy", name="<i>", figures=[100, 2])
    phone.tap("draw", figures=[2, 1])
    phone.tap("fight", pieces=["0-0", "1-0"], changes=[{"piece": "1-0", "wounds": 2}])
    phone.tap("cast", pieces=["0-0"], name="<i>")
    phone.tap("end")

    pages = [phone.result_page(), phone.page(), owner.get("/battles/"), owner.get(f"/j/{phone.battle.join_token}/")]

    assert [page.request["PATH_INFO"] for page in pages if "<i>" in page.text] == []


def test_a_fought_battles_result_is_all_marked_for_translation(owner, made_up_language):
    phone = Phone(owner, start(owner, give_army(owner, {**WARRIORS, "name": "", "copies": 2})))
    phone.tap("enemy", figures=[100, 1])
    phone.tap("draw", figures=[2, 1])
    phone.tap("cast", pieces=["0-0", "1-0"], name="1")
    phone.tap("shoot", pieces=["1-0", "0-0"], changes=[{"piece": "0-0", "wounds": 6}])
    phone.tap("fight", pieces=["0-0", "0-1", "1-0"], changes=[{"piece": "1-0", "broken": True}])
    next_turn(phone)
    phone.tap("wound", amount=-1)
    phone.tap("end")

    assert unmarked_words(phone.result_page().text) == []


# The Battles page


def listed(client, **query):
    return words_of(client.get("/battles/", query))


def test_an_unfinished_battle_has_its_opponent_turn_and_score(owner, phone):
    next_turn(phone)

    assert "The Deep Hold against Rivals Turn 2: 0 to 800" in listed(owner)


def test_a_finished_battle_has_its_result(owner, phone):
    phone.tap("end")

    assert "The Deep Hold against Rivals Crushing Defeat: 0 to 800" in listed(owner)


def test_the_opponent_reads_it_from_their_own_side(stranger, other_phone):
    other_phone.tap("end")

    assert "Rivals against The Deep Hold Smashing Victory: 800 to 0" in listed(stranger)


def test_undoing_the_end_lists_it_as_unfinished(owner, phone):
    phone.tap("end", id="end")

    phone.tap("undo", target="end")

    assert "Turn 1: 0 to 800" in listed(owner)


def test_a_stranger_is_listed_none_of_yours(stranger, battle):
    assert "The Deep Hold" not in listed(stranger)


def test_older_battles_are_on_later_pages(owner, army, monkeypatch):
    monkeypatch.setattr(results, "BATTLES_A_PAGE", 1)
    start(owner, army, name="Older")
    start(owner, army, name="Newer")

    assert 'href="?page=2"' in owner.get("/battles/").text
    assert "Older" in listed(owner, page=2)


def test_it_offers_your_armies_to_start_one_with(owner, army):
    assert f'href="{url("battles:new", army)}"' in owner.get("/battles/").text


@pytest.mark.parametrize("address", ["/", "/battles/", "/device/list.json"])
def test_queries_are_as_many_for_five_battles_as_for_one(owner, army, battle, address):
    def queries():
        owner.get(address)  # the first may load the catalogue
        with CaptureQueriesContext(connection) as captured:
            owner.get(address)
        return len(captured)

    for_one = queries()
    for _ in range(4):
        start(owner, army)

    assert queries() == for_one
