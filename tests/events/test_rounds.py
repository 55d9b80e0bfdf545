import re
from datetime import timedelta

import pytest
from django.utils import timezone

from armybuilder.models import Entrant, Event
from tests.events.club import Club
from tests.helpers import (
    confirm,
)

pytestmark = pytest.mark.django_db


def test_two_clicks_make_one_round(club):
    first = club.post("draw", number=1)
    second = club.post("draw", number=1)

    assert club.event.rounds.count() == 1
    assert second.url == first.url


def test_an_old_page_draws_no_further_round(club):
    club.play_round()

    club.post("draw", number=1)

    assert club.event.rounds.count() == 1


def test_a_draft_is_hidden_from_players(club, stranger):
    club.draw()

    assert "Table" not in club["Ann"].page()
    assert "No round has been published" in stranger.get(club.public("rounds")).text


def test_a_published_round_gives_each_player_their_table_and_the_clock(club):
    club.start_round()

    page = club["Ann"].page()

    assert f"Table {club['Ann'].match.table}" in page
    assert club.last_round.ends.isoformat() in page


def test_publishing_twice_does_not_restart_the_clock(club):
    club.start_round()
    ends = club.last_round.ends

    club.post("publish", club.last_round.slug)

    assert club.last_round.ends == ends


def test_the_organiser_sets_the_clock(club):
    club.start_round()

    club.post("clock", club.last_round.slug, minutes="10")

    assert timedelta(minutes=9) < club.last_round.ends - timezone.now() <= timedelta(minutes=10)


def test_no_round_is_drawn_while_a_game_has_no_result(club):
    club.start_round()

    assert "A game has no result yet" in club.draw().text


def test_no_round_is_drawn_after_the_last():
    club = Club("Ann Bo", planned_rounds=1)
    club.play_round()

    assert "Every round has been played" in club.draw().text


def test_the_site_draws_what_the_api_gives_for_its_file(client):
    club = Club("A B C D E F G H I")
    club.play_round()
    file = club.organiser.get(club.url("file")).json()
    names = {player["id"]: player["name"] for player in file["players"]}

    club.draw()

    answer = client.post("/api/event", file, content_type="application/json").json()
    assert club.pairs == {frozenset(map(names.get, pair)) for pair in answer["next_round"]}


def test_two_events_have_their_own_seeds():
    assert len({Club().event.seed for _ in range(3)}) > 1


@pytest.mark.parametrize("other", ["B", "C", "D", "E", "bye"])
@pytest.mark.parametrize("seed", ["1", "2", "3"])
def test_any_two_can_be_paired_and_a_second_tap_changes_nothing(other, seed):
    club = Club("A B C D E")
    for player in club.players.values():
        Entrant.objects.filter(slug=player.slug).update(key=player.name)
    Event.objects.update(seed=seed)
    club.draw()
    swap = {"one": club["A"].slug, "other": other if other == "bye" else club[other].slug}

    club.post("round", club.last_round.slug, **swap)
    club.post("round", club.last_round.slug, **swap)

    assert frozenset({"A", other} - {"bye"}) in club.pairs
    assert sorted(name for pair in club.pairs for name in pair) == list("ABCDE")
    assert [match.table for match in club.games] == [1, 2]


def test_a_swap_that_makes_a_rematch_is_marked(club):
    club.play_round()
    opponent = club["Ann"].opponent
    club.draw()

    response = club.post("round", club.last_round.slug, one=club["Ann"].slug, other=opponent.slug, follow=True)

    assert "Rematch" in response.text


def not_the_opponent_of_ann(club):
    return next(player for player in club.players.values() if player not in (club["Ann"], club["Ann"].opponent))


def test_unplayed_games_of_a_published_round_can_be_swapped_on_record(club, stranger):
    club.start_round()
    other = not_the_opponent_of_ann(club)

    club.post("round", club.last_round.slug, one=club["Ann"].slug, other=other.slug)

    assert club["Ann"].opponent == other
    assert stranger.get(club.public("rounds")).text.count("Paired after the round was published") == 2


def test_a_game_with_a_score_is_not_swapped_until_that_is_cleared(club):
    club.start_round()
    other = not_the_opponent_of_ann(club)
    other.report(1, 2)
    swap = {"one": club["Ann"].slug, "other": other.slug}
    assert "Clear it first" in club.post("round", club.last_round.slug, **swap).text

    club.post("clear-result", other.match.slug)
    club.post("round", club.last_round.slug, **swap)

    assert club["Ann"].opponent == other


def test_a_game_can_be_moved_to_another_table(club):
    club.start_round()
    first, second = club.games

    club.post("round", club.last_round.slug, one=first.first.slug, other=first.second.slug, table=2)

    assert club.games == [second, first]


def test_a_no_show_can_be_put_right_even_in_an_earlier_round(club):
    club.start_round()
    first_round, (missed, played) = club.last_round, club.games
    confirm(club.organiser, club.url("forfeit", missed.slug, missed.first.slug))
    club.overrule(played, 1, 0)
    club.start_round()

    club.post("round", first_round.slug, one=missed.first.slug, other=missed.second.slug)

    assert "Table 1 of round 1 has no result" in club.organiser.get(club.url("desk")).text


def test_pairs_that_another_organiser_has_swapped_are_not_published_unseen(club):
    seen = club.draw().context["stamp"]
    club.post("round", club.last_round.slug, one=club["Ann"].slug, other=not_the_opponent_of_ann(club).slug)

    response = club.post("publish", club.last_round.slug, seen=seen, follow=True)

    assert "changed elsewhere" in response.text
    assert not club.last_round.is_published


def test_the_draft_warns_of_armies_that_are_not_ready(club):
    assert "Missing: 4" in club.draw().text


def test_a_large_events_projector_lists_tables_by_name(stranger):
    club = Club()
    club.post("players", names="\r\n".join("MLKJIHGFEDCBA"))
    club.start_round()

    page = stranger.get(club.public("projector")).text

    assert re.findall(r"<li><span>(\w)</span>", page) == sorted("MLKJIHGFEDCBA")


def test_only_an_organisers_projector_shows_the_link_for_joining(club, stranger):
    pages = [reader.get(club.public("projector")).text for reader in (club.organiser, stranger)]

    assert [club.joining in page for page in pages] == [True, False]


def test_a_player_who_drops_after_the_draw_is_not_paired(club):
    club.draw()

    club.post("drop", club["Ann"].slug)

    assert sorted(name for pair in club.pairs for name in pair) == ["Bo", "Cy", "Di"]


def test_a_draft_that_was_drawn_again_is_not_published_unseen(club):
    club.draw()
    seen = club.last_round.slug
    club.post("players", names="Ed")

    response = club.post("publish", seen, follow=True)

    assert "Any swaps are gone" in response.text
    assert not club.last_round.is_published


def test_a_late_player_is_paired_from_the_next_round(club):
    club.play_round()
    club.post("players", names="Ed")

    club.draw()

    assert any("Ed" in pair for pair in club.pairs)


def test_a_late_player_can_take_up_the_bye():
    club = Club("Ann Bo Cy")
    club.start_round()
    club.post("players", names="Ed")
    with_the_bye = club.last_round.matches.get(second=None).first

    club.post("round", club.last_round.slug, one=club.event.entrants.get(name="Ed").slug, other=with_the_bye.slug)

    assert [match.table for match in club.last_round.matches.order_by("table")] == [1, 2]


def test_taking_a_round_back_keeps_its_results_on_record(club, stranger):
    club.play_round()

    confirm(club.organiser, club.url("take-back", club.last_round.slug))

    assert set(club.points.values()) == {0}
    assert "It was 1,001 – 600." in stranger.get(club.public("rounds")).text


def test_a_second_tap_takes_no_second_round_back(club):
    club.play_round()
    club.start_round()
    address = club.url("take-back", club.last_round.slug)
    yes = {"confirmed": club.organiser.get(address).context["mark"]}

    club.organiser.post(address, yes)
    club.organiser.post(address, yes)

    assert club.event.rounds.count() == 1


def test_only_the_last_round_can_be_taken_back(club):
    club.play_round()
    first = club.last_round
    club.start_round()

    assert "Take that one back first" in confirm(club.organiser, club.url("take-back", first.slug), follow=True).text


def test_paper_has_each_player_and_a_slip_for_each_game(stranger):
    club = Club("Ann Bo Cy Di Ed")
    club.start_round()

    pairings = stranger.get(club.public("print-round", 1))
    slips = stranger.get(club.public("print-round", 1), {"layout": "slips"})

    assert [player.name for player, _game in pairings.context["played"].seats] == list(club.players)
    assert slips.text.count('class="slip"') == 2
