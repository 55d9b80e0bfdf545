import json
import random
from collections import Counter
from itertools import permutations

import pytest

from rules.engine.events.documents import MAX_PLAYERS, MAX_ROUNDS, EventFile, read_event_file
from rules.engine.events.standings import standings_of
from rules.engine.events.swiss import next_round, tables_for
from rules.engine.files import BadFile
from tests.helpers import cases

CASES = cases("events.json")


def read(players="ab", **fields):
    if isinstance(players, str):
        players = [{"id": letter} for letter in players]
    return read_event_file(json.dumps({"format": 1, "type": "event", "players": players, **fields}))


def game(players, *scores):
    return {"players": list(players), **({"scores": scores} if scores else {})}


def every_pairing(ids):
    if len(ids) % 2:
        for bye in ids:
            for pairs in every_pairing([other for other in ids if other != bye]):
                yield [*pairs, (bye,)]
    elif not ids:
        yield []
    else:
        first, *others = ids
        for second in others:
            for pairs in every_pairing([other for other in others if other != second]):
                yield [(first, second), *pairs]


def judge(event):
    """How bad a pairing is, by the three aims in their order."""
    points = {standing.id: standing.points for standing in standings_of(event)}
    history = Counter(frozenset(match.players) for match in event.matches())

    def badness(pairs):
        games = [pair for pair in pairs if len(pair) == 2]
        rematches = sum(frozenset(pair) in history for pair in games)
        bye = [(history[frozenset(pair)], points[pair[0]]) for pair in pairs if len(pair) == 1]
        return rematches, bye, sum((points[one] - points[other]) ** 2 for one, other in games)

    return badness


def random_event(seed):
    """Its rounds are paired at random, so it has rematches, second byes and players who came late."""
    dice = random.Random(seed)
    ids = [f"p{number}" for number in range(dice.randint(2, 9))]
    rounds = []
    for _ in range(dice.randint(0, 7)):
        present = dice.sample(ids, len(ids) - dice.choice([0, 0, 1]))
        pairs = [present[place : place + 2] for place in range(0, len(present), 2)]
        rounds.append([game(pair, *dice.choices([0, 600, 700.5, 1200], k=2 * (len(pair) - 1))) for pair in pairs])
    players = [{"id": each, "dropped": place > 1 and dice.random() < 0.15} for place, each in enumerate(ids)]
    points = dice.choice([{}, {"smashing": 5, "win": 4, "draw": 2, "loss": 1}, {"smashing": 1, "win": 1, "draw": 0.5}])
    return read(players, rounds=rounds, points=points, seed=seed)


@pytest.mark.parametrize("case", CASES)
def test_an_example_gets_as_good_a_pairing_as_its_own(case):
    event = read_event_file(json.dumps(case["event"]))

    assert judge(event)(next_round(event)) == judge(event)(case["a_best_next_round"])


@pytest.mark.parametrize("seed", range(300))
def test_no_pairing_is_better_than_the_one_given(seed):
    event = random_event(seed)
    playing = [player.id for player in event.players if not player.dropped]
    badness = judge(event)

    pairs = next_round(event)

    assert sorted(player for pair in pairs for player in pair) == playing
    assert badness(pairs) == min(map(badness, every_pairing(playing)))


def test_the_same_file_gives_the_same_pairing_whatever_its_players_order():
    assert next_round(read("abcdefgh", seed=7)) == next_round(read("hgfedcba", seed=7))


def test_the_seed_can_give_any_first_round():
    drawn = {frozenset(map(frozenset, next_round(read("abcde", seed=seed)))) for seed in range(200)}

    assert len(drawn) == len(list(every_pairing(list("abcde"))))


def test_there_is_no_next_round_while_a_game_is_unfinished():
    assert next_round(read(rounds=[[game("ab")]])) is None


def test_the_next_round_is_empty_with_one_player_left():
    assert next_round(read([{"id": "a"}, {"id": "b", "dropped": True}])) == []


@pytest.mark.parametrize("seed", range(30))
def test_no_other_tables_bring_fewer_players_back_to_one(seed):
    dice = random.Random(seed)
    rounds = []
    for _ in range(3):
        ids = dice.sample("abcdefgh", 8)
        rounds.append([{**game(ids[2 * place : 2 * place + 2], 1, 0), "table": place + 1} for place in range(4)])
    event = read("abcdefgh", rounds=rounds)
    games = next_round(event)
    visits = Counter((player, match.table) for match in event.matches() for player in match.players)

    def returns(tables):
        return sum(visits[player, table] for pair, table in zip(games, tables, strict=True) for player in pair)

    tables = tables_for(games, event)

    assert sorted(tables) == [1, 2, 3, 4]
    assert returns(tables) == min(map(returns, permutations([1, 2, 3, 4])))


def test_players_who_are_level_share_a_rank():
    event = read("abcd", rounds=[[game("ab", 2, 1), game("cd", 2, 1)]])

    assert [standing.rank for standing in standings_of(event)] == [1, 1, 3, 3]


def test_fractions_that_come_to_the_same_are_level():
    rounds = [[game("ab", 0.1, 0), game("cd", 0.15, 0)], [game("ab", 0.2, 0), game("cd", 0.15, 0)]]

    assert [standing.rank for standing in standings_of(read("abcd", rounds=rounds))] == [1, 1, 3, 3]


@pytest.mark.parametrize(("scores", "points"), [((200, 100), 5), ((199.5, 100), 3), ((1, 0), 5), ((0, 0), 1)])
def test_a_victory_is_smashing_at_double(scores, points):
    event = read(rounds=[[game("ab", *scores)]], points={"smashing": 5})

    assert standings_of(event)[0].points == points


def test_an_unfinished_game_counts_for_nothing():
    event = read(rounds=[[game("ab", 2, 1)], [game("ab")]])

    assert standings_of(event) == standings_of(read(rounds=[[game("ab", 2, 1)]]))


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"players": "aa"}, 'players[1].id: an earlier player has the id "a".'),
        ({"rounds": [[game("ax")]]}, 'rounds[0][0].players[1]: no player has the id "x".'),
        ({"rounds": [[game("ab"), game("a")]]}, 'rounds[0][1].players[0]: "a" plays twice in this round.'),
        ({"rounds": [[game("aa")]]}, 'rounds[0][0].players[1]: "a" plays twice in this round.'),
        ({"rounds": [[game("ab", 1, -1)]]}, "rounds[0][0].scores[1]: must be at least 0, not -1."),
        ({"rounds": [[game("ab", 1, float("nan"))]]}, "rounds[0][0].scores[1]: must be at"),
        ({"rounds": [[game("ab", 1, True)]]}, "rounds[0][0].scores[1]: must be a number, not true."),
        ({"rounds": [[game("ab", 1)]]}, "rounds[0][0].scores[1]: is missing."),
        ({"rounds": [[game("")]]}, "rounds[0][0].players: needs two players, or for a bye one."),
        ({"rounds": [[game("a", 1, 0)]]}, "rounds[0][0].scores: a bye has no scores."),
        ({"rounds": [[{"players": ["a"], "score": 1}]]}, 'score: there is no such key. Did you mean "scores"?'),
        ({"rounds": [[]] * (MAX_ROUNDS + 1)}, "rounds: can have at most 12 entries."),
        ({"players": [{"id": str(n)} for n in range(MAX_PLAYERS + 1)]}, "players: can have at most 128 entries."),
        ({"points": {"draw": 0.333}}, "points.draw: can have at most two decimal places."),
        ({"seed": "1"}, 'seed: must be a whole number, not "1".'),
        ({"date": "25.01.2030"}, 'date: must be a real date, written like "2030-01-25".'),
        ({"date": "2030-02-30"}, 'date: must be a real date, written like "2030-01-25".'),
        ({"deadline": "1/25/2030 6:30 PM"}, 'deadline: must be a real date, written like "2030-01-25T18:30".'),
        ({"changes": [{"time": "Friday"}]}, "changes[0].time: must be a real date"),
        ({"type": "army"}, "type: must be 'event'"),
    ],
)
def test_a_bad_file_is_refused_at_its_place(fields, fault):
    with pytest.raises(BadFile) as refusal:
        read(**fields)

    assert fault in str(refusal.value)


def test_an_army_file_is_said_to_be_no_event():
    with pytest.raises(BadFile, match="no event file"):
        read_event_file(json.dumps({"units": []}))


def test_the_largest_event_is_paired_with_no_rematch():
    event = EventFile(players=[{"id": str(number)} for number in range(MAX_PLAYERS)])
    for _ in range(2):
        event = event.changed(rounds=[*event.rounds, [game(pair, 2, 1) for pair in next_round(event)]])

    assert judge(event)(next_round(event)) == (0, [], 0)
