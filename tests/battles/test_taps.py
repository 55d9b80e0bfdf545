"""Storing a page's taps, and telling it what is new."""

import json

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from armybuilder.battles import services
from armybuilder.models import Battle, StoredTap
from rules.engine.legions.play import log as log_module
from rules.engine.legions.play.phases import Phase
from tests.battles.phones import Phone, start
from tests.helpers import give_army

HERO = {"race": "Human", "kind": "character", "stats": {"wounds": 4}}


def wounds_left(phone):
    return phone.log.state.pieces["0-0"].wounds_left


def stored(phone):
    return list(phone.battle.taps.values_list("document", flat=True))


def ids_in(news):
    return [tap["id"] for tap in news["taps"]]


def test_a_tap_is_stored_without_its_defaults(phone):
    phone.tap("wound", id="a", side=1, unit=0, amount=1)

    assert stored(phone) == [{"id": "a", "do": "wound", "side": 1, "amount": 1}]


def test_a_tap_is_stored_with_its_dice_and_its_outcome(phone):
    fight = {
        "id": "a",
        "do": "fight",
        "turn": 1,
        "phase": "combat",
        "pieces": ["0-0", "1-0"],
        "rolls": [{"what": "hit", "piece": "0-0", "needed": 4, "dice": "1465", "result": 3}],
        "changes": [{"piece": "1-0", "wounds": 2, "broken": True}],
    }

    phone.tap(**fight)

    assert stored(phone) == [fight]


def test_a_tap_sent_twice_counts_once(phone):
    phone.tap("wound", amount=1, id="same")

    reply = phone.tap("wound", amount=1, id="same")

    assert reply.status_code == 204
    assert wounds_left(phone) == 11


def test_a_queue_of_105_taps_that_two_tabs_send_counts_once(phone):
    for _tab in range(2):
        for number in range(105):
            phone.tap("wound", id=f"q{number}", amount=-1 if number % 2 else 1)

    assert len(stored(phone)) == 105


def test_an_undone_tap_that_is_sent_again_stays_undone(phone):
    phone.tap("wound", amount=1, id="a")
    phone.tap("undo", target="a")

    phone.tap("wound", amount=1, id="a")

    assert wounds_left(phone) == 12


def test_the_undo_of_a_skipped_wound_takes_back_no_other_tap(owner):
    phone = Phone(owner, start(owner, give_army(owner, HERO)))
    for number in range(5):
        phone.tap("wound", amount=1, id=f"w{number}")

    phone.tap("undo", target="w4")

    assert wounds_left(phone) == 0


def test_next_tapped_three_times_in_one_phase_moves_on_once(phone):
    for _ in range(3):
        phone.tap("next", turn=1, phase="initiative")

    assert phone.log.state.phase is Phase.MAGIC


def test_a_tap_that_no_longer_applies_is_stored_as_skipped(phone):
    reply = phone.tap("wound", unit=99, amount=1, id="a")

    assert reply.status_code == 204
    assert phone.log.by_id["a"].status == "skipped"


# Refusals and limits


@pytest.mark.parametrize(
    "text",
    [
        "{",
        "[]",
        "[" * 5_000,
        '{"do": "next"}',
        '{"id": "two words", "do": "next"}',
        '{"id": "a\\n", "do": "next"}',
        '{"id": "a", "do": "dance"}',
        '{"id": "a", "do": "wound", "amount": 1000}',
        '{"id": "a", "do": "wound", "amount": "1"}',
        '{"id": "a", "do": "wound", "colour": "red"}',
        '{"id": "a", "do": "next", "phase": "tea"}',
        '{"id": "a", "do": "enemy", "name": "\\ud800"}',
        '{"id": "a", "do": "stats", "stats": {"luck": 1}}',
        '{"id": "a", "do": "fight", "pieces": ["2-0"]}',
        '{"id": "a", "do": "fight", "rolls": [{"what": "hit", "dice": "six"}]}',
    ],
    ids=lambda text: text[:70],
)
def test_a_malformed_tap_is_refused_and_not_stored(phone, text):
    reply = phone.send(text)

    assert reply.status_code == 422
    assert stored(phone) == []


def test_a_refusal_says_why(phone):
    reply = phone.tap("enemy", name="x" * 121)

    assert reply.json()["reason"] == "The name was refused. That is too long. It can have at most 120 characters."


@pytest.mark.parametrize("do", ["join", "share"])
def test_a_page_cannot_make_a_tap_that_is_the_servers(phone, do):
    assert phone.tap(do).json()["reason"] == "A page cannot make that tap."


def test_a_tap_can_be_only_so_long(phone):
    reply = phone.tap("fight", rolls=[{"what": "hit", "dice": "6" * 999}] * 31)

    assert reply.json()["reason"] == "A tap holds at most 30,000 characters."


def test_a_battle_holds_only_so_many_taps(phone, monkeypatch):
    monkeypatch.setattr(services, "MAX_TAPS", 1)
    phone.tap("next")

    assert phone.tap("next").json()["reason"] == "A battle holds at most 1 tap."


def test_a_full_battle_still_confirms_a_tap_that_it_has(phone, monkeypatch):
    monkeypatch.setattr(services, "MAX_TAPS", 1)
    phone.tap("next", id="a")

    assert phone.tap("next", id="a").status_code == 204


def test_a_battle_holds_only_so_many_megabytes_of_taps(phone):
    Battle.objects.update(tap_bytes=2_999_960)
    phone.tap("next", id="a")

    assert phone.tap("next", id="b").json()["reason"] == "A battle holds at most 3 MB of taps."


def test_a_tap_for_a_deleted_battle_is_told_that_it_is_gone(phone):
    phone.leave_or_delete()

    assert phone.tap("next").json()["gone"] is True


def test_a_tap_waits_while_its_player_is_signed_out(phone):
    reply = phone.send(json.dumps({"id": "a", "do": "next"}), headers={"Muster-Owner": "account-1"})

    assert reply.status_code == 401
    assert stored(phone) == []


# News


@pytest.fixture
def three_taps(phone):
    for tap_id in "abc":
        phone.tap("wound", amount=1, id=tap_id)


def test_the_page_is_handed_every_tap(phone, three_taps):
    assert ids_in(phone.page_data()["news"]) == ["a", "b", "c"]


def test_news_has_only_the_taps_that_the_page_lacks(phone, three_taps):
    news = phone.news(known=2, last="b")

    assert news["start"] == 2
    assert ids_in(news) == ["c"]


@pytest.mark.parametrize(("known", "last"), [(2, "z"), (4, "d")])
def test_a_page_whose_log_is_not_the_servers_is_sent_all_of_it(phone, three_taps, known, last):
    news = phone.news(known=known, last=last)

    assert news["start"] == 0
    assert ids_in(news) == ["a", "b", "c"]


# The log that a process keeps between requests


def test_it_takes_in_a_tap_that_another_process_stored(phone, three_taps):
    phone.battle.taps.create(place=3, document={"id": "d", "do": "wound", "amount": 1})

    assert wounds_left(phone) == 8


def test_it_forgets_a_tap_whose_write_failed(phone, three_taps):
    with transaction.atomic():
        phone.tap("wound", amount=5, id="d")
        transaction.set_rollback(True)

    assert ids_in(phone.news()) == ["a", "b", "c"]


def test_it_gives_way_to_a_restored_backup(phone, three_taps):
    phone.battle.taps.filter(place=2).update(document={"id": "z", "do": "wound", "amount": 5})

    assert wounds_left(phone) == 5


def lengthen(phone, taps):
    wounds = ({"id": f"long{place}", "do": "wound", "amount": -1 if place % 2 else 1} for place in range(taps))
    StoredTap.objects.bulk_create(
        StoredTap(battle=phone.battle, place=place, document=wound) for place, wound in enumerate(wounds)
    )
    phone.news()


def queries_of(send):
    with CaptureQueriesContext(connection) as captured:
        send()
    return [query["sql"] for query in captured]


ASKINGS = {"tap": lambda phone: phone.tap("next"), "news": Phone.news, "page": Phone.page, "result": Phone.result_page}


@pytest.mark.parametrize("asking", ASKINGS)
def test_queries_are_as_many_after_300_taps_as_after_2(owner, army, asking):
    counts = []
    for taps in (2, 300):
        phone = Phone(owner, start(owner, army))
        lengthen(phone, taps)
        counts.append(len(queries_of(lambda phone=phone: ASKINGS[asking](phone))))

    assert counts[0] == counts[1]


@pytest.mark.parametrize("asking", ["tap", "news"])
def test_neither_a_tap_nor_news_reads_the_armies(phone, asking):
    queries = queries_of(lambda: ASKINGS[asking](phone))

    assert [query for query in queries if '"armybuilder_battle"."armies"' in query] == []


def test_a_tap_plays_no_earlier_tap_again(phone, monkeypatch):
    lengthen(phone, 300)
    played = []
    monkeypatch.setattr(log_module, "applied", lambda state, tap: played.append(tap.id) or state)

    phone.tap("next", id="a")

    assert played == ["a"]
