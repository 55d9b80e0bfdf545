from io import BytesIO
from itertools import count
from zipfile import ZipFile

import pytest
from django.urls import reverse
from rules.engine.legions.battle import ENEMY, OWN

from armybuilder.battles import services
from armybuilder.battles.loading import state_of
from armybuilder.models import Battle
from tests.commands import type_in
from tests.helpers import RUNECALLER, TUSKERS, WARRIORS, give_army, url
from tests.made_up_language import unmarked_words, widened

_tap_ids = count()


def start(client, army, **form):
    client.post(url("battles:new", army), form)
    return Battle.objects.last()


def tap(client, battle, do, **fields):
    return client.post(reverse("battles:tap", args=[battle.slug]), {"id": next(_tap_ids), "do": do, **fields})


def state(battle):
    return state_of(Battle.objects.get(pk=battle.pk))


def result_page(client, battle):
    return client.get(reverse("battles:result", args=[battle.share_token])).text


@pytest.fixture
def rivals(stranger):
    return give_army(stranger, TUSKERS, name="Rivals")


@pytest.fixture
def battle(owner, army, rivals):
    return start(owner, army, link=f"http://testserver/r/{rivals.share_token}/")


# Starting


def test_a_read_only_link_brings_the_opponents_units(battle):
    assert [piece.name for piece in state(battle).sides[ENEMY].pieces] == ["Dwarf Tuskers"]


def test_a_frozen_link_brings_the_roster_as_it_was_frozen(owner, stranger, army, rivals):
    stranger.post(url("sharing:freeze", rivals))
    type_in(stranger, rivals.units.get(), copies=3)

    battle = start(owner, army, link=f"/f/{rivals.frozen.get().token}/")

    assert len(state(battle).sides[ENEMY].pieces) == 1


def test_an_opponent_with_no_link_is_a_name_and_points(owner, army):
    enemy = state(start(owner, army, name="Grob", points="1001")).sides[ENEMY]

    assert enemy.name == "Grob"
    assert enemy.points == 1001


def test_an_opponent_with_no_points_has_as_many_as_you(owner, army):
    own, enemy = state(start(owner, army)).sides

    assert enemy.points == own.points


@pytest.mark.parametrize(
    ("link", "fault"), [("/r/nothing/", "No army on this site"), ("/r/dwarf-holds/", "not to a Legions of Battle army")]
)
def test_a_bad_link_starts_nothing(owner, army, link, fault):
    page = owner.post(url("battles:new", army), {"link": link})

    assert fault in page.text
    assert not Battle.objects.exists()


def test_an_empty_army_starts_nothing(owner):
    page = owner.post(url("battles:new", give_army(owner, name="Nobody")))

    assert "A side needs from 1 to 150 units, and Nobody has 0." in page.text


def test_an_owner_keeps_only_so_many_battles(owner, army, battle, monkeypatch):
    monkeypatch.setattr(services, "MAX_BATTLES", 1)

    assert "You can keep 1 battle." in owner.post(url("battles:new", army)).text


def test_later_changes_to_the_armies_do_not_reach_the_battle(owner, unit, rivals, battle):
    before = state(battle)

    type_in(owner, unit, copies=9)
    rivals.delete()

    assert state(battle) == before


# Its title


def test_a_battle_is_named_for_its_two_armies(owner, battle):
    assert "The Deep Hold against Rivals" in owner.get(reverse("armies:home")).text


def test_the_title_is_in_its_readers_language(owner, battle, made_up_language):
    assert f"The Deep Hold {widened('against')} Rivals" in owner.get(reverse("armies:home")).text


def test_a_title_that_was_stored_whole_stays_as_it_is(owner, battle, made_up_language):
    Battle.objects.update(title="Holds against Orcs")

    assert "Holds against Orcs" in owner.get(reverse("armies:home")).text


def test_a_battles_file_is_named_in_english(owner, battle, made_up_language):
    archive = ZipFile(BytesIO(owner.get(reverse("accounts:download-everything")).getvalue()))

    assert f"battles/{battle.created:%Y-%m-%d} The Deep Hold against Rivals.json" in archive.namelist()


# Taps


def test_a_tap_is_stored_without_its_defaults(owner, battle):
    tap(owner, battle, "wound", side=1, unit=0, amount=1)

    assert Battle.objects.get().taps == [{"do": "wound", "side": 1, "amount": 1}]


def test_a_tap_sent_twice_counts_once(owner, battle):
    tap(owner, battle, "wound", amount=1, id="same")
    tap(owner, battle, "wound", amount=1, id="same")

    assert state(battle).sides[OWN].pieces[0].wounds_left == 11


def test_undo_takes_the_last_tap_back(owner, battle):
    tap(owner, battle, "wound", amount=1)
    before = state(battle)
    tap(owner, battle, "end")

    tap(owner, battle, "undo")

    assert state(battle) == before


def test_an_undo_sent_twice_counts_once(owner, battle):
    tap(owner, battle, "wound", amount=1)
    tap(owner, battle, "wound", amount=1)

    tap(owner, battle, "undo", id="same")
    tap(owner, battle, "undo", id="same")

    assert state(battle).sides[OWN].pieces[0].wounds_left == 11


def test_the_cards_are_drawn_once_and_stored(owner, battle):
    tap(owner, battle, "draw")

    (stored,) = Battle.objects.get().taps
    assert state(battle).initiatives[1][:2] == tuple(stored["figures"][:2])


def test_a_typed_figure_can_have_a_thousands_mark(owner, army):
    battle = start(owner, army)

    tap(owner, battle, "enemy", name="Ogres", figures=["1,400", "4"])

    assert state(battle).sides[ENEMY].pieces[0].card.points == 1400


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"do": "share", "figures": ["x", "1", "1", "1"]}, 'A figure was refused. "x" is not a whole number.'),
        (
            {"do": "enemy", "name": "x" * 121},
            "The name was refused. That is too long. It can have at most 120 characters.",
        ),
        ({"do": "wound", "amount": -1}, "Dwarf Warriors 1 has all of its wounds."),
    ],
)
def test_a_refused_tap_says_why_and_is_not_stored(owner, battle, fields, refusal):
    reply = tap(owner, battle, **fields)

    assert reply.status_code == 422
    assert reply.json()["refusal"] == refusal
    assert Battle.objects.get().taps == []


@pytest.mark.parametrize("tap_id", ["", "two words", "x" * 41])
def test_a_tap_needs_a_well_formed_id(owner, battle, tap_id):
    assert tap(owner, battle, "next", id=tap_id).status_code == 400


def test_a_battle_holds_only_so_many_taps(owner, battle, monkeypatch):
    monkeypatch.setattr(services, "MAX_TAPS", 1)
    tap(owner, battle, "next")

    assert tap(owner, battle, "next").json()["refusal"] == "A battle holds at most 1 tap."


def test_a_page_can_ask_what_has_changed_without_a_tap(owner, battle):
    reply = owner.post(reverse("battles:tap", args=[battle.slug]))

    assert 'id="r-turn"' in reply.json()["html"]


def test_an_unused_potions_button_asks_to_tick_it(owner):
    battle = start(owner, give_army(owner, RUNECALLER))

    assert 'data-tap="do=use&amp;which=0&amp;amount=1"' in owner.get(battle.get_absolute_url()).text


# The result


def test_anyone_with_the_link_reads_the_result(owner, stranger, battle):
    tap(owner, battle, "end")

    assert "Crushing Defeat for The Deep Hold" in result_page(stranger, battle)


def test_the_links_preview_gives_the_score(stranger, battle):
    assert 'content="Turn 1: 0 to 800"' in result_page(stranger, battle)


def test_equal_scores_are_a_draw(owner, army):
    battle = start(owner, army)
    tap(owner, battle, "end")

    assert "A Draw" in result_page(owner, battle)


def test_the_result_does_not_give_the_battles_own_address(stranger, battle):
    assert battle.slug not in result_page(stranger, battle)


def test_a_fought_battles_result_is_all_marked_for_translation(owner, made_up_language):
    battle = start(owner, give_army(owner, {**WARRIORS, "name": "", "copies": 2}))
    tap(owner, battle, "wound", amount=6)
    tap(owner, battle, "enemy", figures=[100, 1])
    tap(owner, battle, "broken", side=1, amount=1)
    tap(owner, battle, "end")

    assert unmarked_words(result_page(owner, battle)) == []
