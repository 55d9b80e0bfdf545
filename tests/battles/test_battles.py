from itertools import count

import pytest

from armybuilder.battles.state import state_of
from armybuilder.models import Battle
from rules.engine.legions import victory
from tests.helpers import RUNECALLER, TUSKERS, WARRIORS, give_army, save, url

_ids = count()


def of_points(points):
    return {"race": "Human", "extras": [{"name": "Ballast", "points": points // 4 - 141}]}


@pytest.fixture
def start(owner, stranger):
    def start(own, enemy=None, **form):
        link = f"http://testserver/r/{give_army(stranger, *enemy).share_token}/" if enemy else ""
        owner.post(url("battles:new", give_army(owner, *own)), {"link": link, **form})
        battle = Battle.objects.last()

        def tap(do=None, times=1, **fields):
            for _ in range(times if do else 0):
                tap.refusal = owner.post(f"/battles/{battle.slug}/tap/", {"id": next(_ids), "do": do, **fields}).json()[
                    "refusal"
                ]
            return state_of(Battle.objects.get(pk=battle.pk))

        return tap

    return start


def test_the_books_example(start):
    tap = start([of_points(3000)], [of_points(4000)])
    assert (tap().score(0).total, tap().score(1).total, tap().stakes) == (500, 0, (3500, 350, 1400))
    for figures, fault in (
        ([349, 1051, 1050, 1050], "350 to 1,400"),
        ([800] * 4, "must come to 3,500"),
        (["x"] * 4, "whole number"),
    ):
        tap("share", figures=figures)
        assert fault in tap.refusal
    tap("share", figures=[350, "1,400", 1400, 350])
    tap("share", side=1, figures=[875] * 4)
    tap("hold", which=1, side=0, amount=1)
    state = tap("hold", which=2, side=1, amount=1)
    assert (state.score(0).total, state.score(1).total, state.result) == (1900, 875, "Smashing Victory")


@pytest.mark.parametrize(
    ("own", "enemy", "result"),
    [
        (0, 0, "Draw"),
        (199, 100, "Victory"),
        (200, 100, "Smashing Victory"),
        (100, 100.5, "Defeat"),
        (0, 1, "Crushing Defeat"),
    ],
)
def test_results(own, enemy, result):
    assert victory.result(own, enemy) == result


def test_wounds_show_and_score_by_themselves(start):
    tap = start([{**WARRIORS, "copies": 2}], [{**WARRIORS, "copies": 2}])
    seen = [tap("wound", times, side=1, unit=1, amount=1) for times in (5, 1, 6)]
    assert [(state.sides[1].pieces[1].status, state.score(0).total) for state in seen] == [
        ("", 0),
        ("Unsteady", 400),
        ("Destroyed", 800),
    ]
    assert (tap("wound", side=1, unit=1, amount=1).sides[1].pieces[1].left, tap.refusal) == (
        0,
        "Dwarf Warriors 2 has no wounds left.",
    )
    assert tap("broken", side=1, amount=1).score(0).total == 1600
    assert tap("undo", 2).score(0).total == 400
    assert tap("wound", amount=-1).sides[0].pieces[0].left == 12


def test_a_tap_sent_twice_counts_once(start):
    tap = start([RUNECALLER])
    tap("mana", 3, amount=1)
    tap("use", 2, which=2, amount=1, id="same")
    mage = tap("undo", 2, id="undo").sides[0].pieces[0]
    assert (mage.mana, mage.used, len(mage.card.one_use)) == (9, set(), 3)


def test_the_turns_use_each_card_once_and_end_by_the_dice(start):
    tap = start([WARRIORS])
    for turn in range(1, 9):
        tap("draw")
        state = tap("next", 5)
        if turn in (6, 7):
            assert (state.turn, tap.refusal) == (turn, "Roll to see whether the game ends.")
            assert tap("roll", amount={6: 1, 7: 5}[turn]).is_over
            tap("undo")
            assert tap("roll", amount={6: 2, 7: 6}[turn]).turn == turn + 1
    assert (state.is_over, state.turn, state.cards_left(0), state.cards_left(1)) == (True, 8, [], [])
    assert all(cards[::2] != cards[1::2] for cards in state.cards.values())


def test_an_opponent_with_no_link_is_typed_in(start):
    tap = start([WARRIORS], name="Grob", points="1001")
    tap("enemy", name="Ogres", figures=[333, 4])
    assert tap("wound", 2, side=1, amount=1).score(0).total == 100.5 + 166.5


def test_a_battle_has_frozen_copies_and_a_result_to_share(owner, stranger, army, unit):
    theirs = give_army(stranger, TUSKERS)
    stranger.post(url("sharing:freeze", theirs))
    owner.post(url("battles:new", army), {"link": f"/f/{theirs.frozen.get().token}/"})
    battle = Battle.objects.get()
    owner.post(f"/battles/{battle.slug}/tap/", {"id": 1, "do": "end"})
    save(owner, unit, copies=9)
    theirs.delete()
    page = stranger.get(f"/b/{battle.share_token}/").text
    assert ("Crushing Defeat for The Deep Hold" in page, "0 to 800" in page, battle.slug in page) == (True, True, False)


@pytest.mark.parametrize(
    ("link", "fault"), [("/r/nothing/", "No army on this site"), ("/r/dwarf-holds/", "not to a Legions of Battle army")]
)
def test_a_bad_link_starts_nothing(owner, army, link, fault):
    assert fault in owner.post(url("battles:new", army), {"link": link}).text
    assert not Battle.objects.exists()
