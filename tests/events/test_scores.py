import json
from itertools import count

import pytest
from django.urls import reverse

from armybuilder.events.filters import score
from armybuilder.events.overview import overview_of
from armybuilder.models import Battle
from armybuilder.sharing.snapshots import roster_in
from tests.events.club import Club
from tests.helpers import (
    confirm,
)

pytestmark = pytest.mark.django_db


TAP_IDS = count()


def play(player):
    return player.client.post(player.url("play", player.match.slug))


def tap(player, **fields):
    document = {"id": f"t{next(TAP_IDS)}", **fields}
    response = player.client.post(
        reverse("battles:tap", args=[player.match.battle_slug]), {"tap": json.dumps(document)}
    )
    assert response.status_code == 204
    return document["id"]


def side_of(player):
    return 0 if player.match.first.slug == player.slug else 1


def win_the_battle(player):
    """By an objective that is worth 500."""
    tap(player, do="objective", unit=1, name="Hill", figures=[500])
    tap(player, do="claim", unit=1, side=side_of(player), amount=1)
    return tap(player, do="end")


def test_one_players_word_counts_for_nothing(playing):
    playing["Ann"].report(900, 100)

    assert playing.points == {"Ann": 0, "Bo": 0}
    assert "Ann says that you scored <b>100</b>, and they scored <b>900</b>" in playing["Bo"].page()


def test_the_same_score_from_both_settles_it(playing):
    playing["Ann"].report("1,200½", "100")
    playing["Bo"].report("100", "1200.5")

    assert playing.points == {"Ann": 3, "Bo": 0}


def test_different_scores_go_to_the_organiser(playing):
    playing["Ann"].report(900, 100)
    playing["Bo"].report(900, 100)

    assert playing.points == {"Ann": 0, "Bo": 0}
    assert "gave different scores" in playing.organiser.get(playing.url("desk")).text


def test_the_organiser_decides_a_dispute_on_record(playing, stranger):
    playing["Ann"].report(900, 100)
    playing["Bo"].report(900, 100)

    playing.overrule(playing.games[0], 500, 500)

    assert playing.points == {"Ann": 1, "Bo": 1}
    assert "The players differed. Decided as 500 – 500." in stranger.get(playing.public("rounds")).text


def test_confirming_a_score_that_has_since_changed_settles_nothing(playing):
    playing["Ann"].report(100, 900)
    playing["Ann"].report(900, 100)

    playing["Bo"].report(900, 100)

    assert playing.games[0].scores is None


def test_a_player_cannot_change_a_settled_score(playing):
    playing.overrule(playing.games[0], 500, 500)

    assert "ask the organiser" in playing["Ann"].report(900, 0).text
    assert playing.games[0].scores == [500, 500]


@pytest.mark.parametrize("typed", ["", "-1", "lots", "1e999", "inf", "100000001"])
def test_a_bad_score_is_refused_beside_its_box_and_the_other_is_kept(playing, typed):
    response = playing["Ann"].report(typed, "777")

    assert len(response.context["form"].errors) == 1
    assert 'value="777"' in response.text


def test_a_correction_of_an_earlier_round_is_on_record(club, stranger):
    club.play_round()
    match = club.games[0]
    club.play_round()

    club.overrule(match, 0, 50, reason="The slip was misread")

    page = stranger.get(club.public("rounds"), {"round": 1}).text
    assert "Corrected to 0 – 50." in page
    assert "It was 1,001 – 600." in page
    assert "The slip was misread" in page


def test_a_second_tap_on_a_correction_is_on_record_once(playing):
    playing.overrule(playing.games[0], 1, 2, seen="")
    playing.overrule(playing.games[0], 1, 2, seen="")

    assert playing.event.changes.count() == 1


def test_the_organiser_does_not_overwrite_a_result_unseen(playing):
    playing["Ann"].report(5, 5)
    playing["Bo"].report(5, 5)

    response = playing.overrule(playing.games[0], 1, 2, seen="")

    assert "changed while you were typing" in response.text
    assert playing.games[0].scores == [5, 5]


def test_a_correction_draws_the_draft_again(club):
    club.play_round()
    match = club.games[0]
    club.draw()

    club.overrule(match, 0, 50)

    assert all(len({club.points[name] for name in pair}) == 1 for pair in club.pairs)


@pytest.mark.parametrize("absent", ["Ann", "Bo"])
def test_the_opponent_of_a_player_who_does_not_come_has_a_bye(playing, absent):
    confirm(playing.organiser, playing.url("forfeit", playing.games[0].slug, playing[absent].slug))

    assert playing.points == {"Ann": 3, "Bo": 3, absent: 0}


# Play


@pytest.mark.parametrize("order", [("Ann", "Bo"), ("Bo", "Ann")])
def test_play_opens_one_battle_for_both_each_on_their_own_side(playing, order):
    addresses = {play(playing[name]).url for name in order}

    assert len(addresses) == 1
    for name in order:
        setup = playing[name].client.get(*addresses).context["battle_data"]["setup"]
        assert setup["sides"][setup["side"]]["name"] == f"Host of {name}"


@pytest.mark.parametrize(("winner", "loser"), [("Ann", "Bo"), ("Bo", "Ann")])
def test_the_battles_result_fills_in_the_score_for_the_other_to_confirm(playing, winner, loser):
    play(playing[winner])

    win_the_battle(playing[winner])

    assert "you scored <b>0</b>, and they scored <b>500</b>" in playing[loser].page()
    playing[loser].report(0, 500)
    assert playing.points == {winner: 3, loser: 0}


def test_reopening_the_battle_takes_its_score_back(playing):
    play(playing["Ann"])
    end = win_the_battle(playing["Ann"])

    tap(playing["Ann"], do="undo", target=end)

    assert overview_of(playing.event).current.games[0].reports == (None, None)


def test_a_battle_does_not_change_a_settled_score(playing):
    play(playing["Ann"])
    playing.overrule(playing.games[0], 7, 7)

    win_the_battle(playing["Ann"])

    assert playing.games[0].scores == [7, 7]


def test_neither_player_can_delete_the_battle_for_the_other(playing):
    first, second = playing[playing.games[0].first.name], playing[playing.games[0].second.name]
    address = play(first).url
    play(second)

    first.client.post(address + "delete/")

    assert second.client.get(address).status_code == 200


def test_a_player_cannot_take_the_other_seat_by_the_battles_own_link(playing, stranger):
    play(playing[playing.games[0].first.name])

    assert stranger.post(reverse("battles:join", args=[Battle.objects.get().join_token])).status_code == 404


def test_play_shows_no_hidden_army():
    club = Club("Ann Bo")
    for player in club.players.values():
        player.hand_in()
    club.start_round()

    play(club["Ann"])
    setup = club["Ann"].client.get(club["Ann"].url("battle-setup", club["Ann"].match.slug))

    assert not Battle.objects.exists()
    assert "Host of Bo" not in setup.text


@pytest.mark.parametrize(
    ("number", "written"), [(1200.0, "1,200"), (1000.5, "1,000½"), (-0.5, "−½"), (10.5, "10½"), (0.25, "0.25")]
)
def test_a_score_is_written_as_a_battle_writes_it(number, written):
    assert score(number) == written


def shown_setup(player):
    return player.client.get(play(player).url).context["battle_data"]["setup"]


def seal(player, side):
    total = sum(army["points"] for army in shown_setup(player)["sides"]) // 2
    figures = [total // 4] * 3 + [total - 3 * (total // 4)]
    return tap(player, do="seal", side=side, figures=figures)


def test_play_has_the_new_army_if_nothing_had_happened_with_the_old(playing):
    play(playing["Ann"])
    playing.review("Ann", "sent-back", "Too many boars")

    playing["Ann"].hand_in(name="Second thoughts")

    assert "Second thoughts" in [side["name"] for side in shown_setup(playing["Bo"])["sides"]]


def test_a_battle_goes_on_when_its_round_is_taken_back_and_published_again(playing):
    address = play(playing["Ann"]).url

    confirm(playing.organiser, playing.url("take-back", playing.last_round.slug))
    playing.start_round()

    assert play(playing["Bo"]).url == address


def test_a_phone_that_played_alone_with_no_signal_can_have_sealed_for_both(playing):
    ann, bo = playing["Ann"], playing["Bo"]
    play(ann)
    bo.client.post(bo.url("begun", bo.match.slug))
    total = sum(summary.total for summary in map(roster_in, Battle.objects.get().armies)) // 2
    figures = [total // 4] * 3 + [total - 3 * (total // 4)]

    for side in (0, 1):
        tap(bo, do="seal", side=side, figures=figures)
    win_the_battle(bo)

    assert "they scored <b>500</b>" in ann.page()


def test_a_first_phone_still_sends_its_taps_after_a_second_has_opened_the_battle(playing, stranger):
    ann = playing["Ann"]
    play(ann)
    stranger.post(reverse("events:private-link", args=[ann.entrant.token]))
    stranger.post(ann.url("play", ann.match.slug))

    win_the_battle(ann)

    assert "they scored <b>500</b>" in playing["Bo"].page()


def test_sealed_figures_stay_hidden_while_their_players_seat_is_empty(playing):
    ann, bo = playing["Ann"], playing["Bo"]
    seal(ann, side_of(ann))
    confirm(playing.organiser, playing.url("renew-link", ann.slug))

    news = bo.client.get(play(bo).url + "news/").json()

    assert news["figures"] == {}
