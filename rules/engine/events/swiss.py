"""The next round of a Swiss event: who plays whom, and at which table. Each is a least-cost matching."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from itertools import combinations

from rules.engine.events.documents import EventFile
from rules.engine.events.standings import Standing, standings_of

Pair = tuple[str, ...]  # two players' ids, or for the bye one
Edge = tuple[int, int, int]  # two things that could be matched, and what that would cost


def next_round(event: EventFile) -> list[Pair] | None:
    """A best pairing, with the leaders first and the bye last. None while a game is unfinished."""
    if not all(match.is_finished for match in event.matches()):
        return None
    dropped = {player.id for player in event.players if player.dropped}
    players = [standing for standing in standings_of(event) if standing.id not in dropped]
    if len(players) < 2:
        return []

    # Among equally good pairings the matching takes the first that it meets, so this order decides ties.
    players.sort(key=lambda player: _lot(event, player.id))
    pairs = []
    for places in _cheapest_matching(_costs(players)):
        pair = [players[place] for place in places if place < len(players)]
        pairs.append(sorted(pair, key=lambda player: player.rank))
    pairs.sort(key=lambda pair: (len(pair) == 1, pair[0].rank))
    return [tuple(player.id for player in pair) for pair in pairs]


def _lot(event: EventFile, player_id: str) -> bytes:
    """A hash, since `random` does not promise the same shuffle from one Python to the next."""
    return sha256(f"{event.seed} {len(event.rounds)} {player_id}".encode()).digest()


def _costs(players: Sequence[Standing]) -> Iterator[Edge]:
    """One step of each aim costs more than all of the lesser aims can come to. The bye is the place after the last."""
    points = [int(100 * player.points) for player in players]  # whole numbers keep the matching exact
    bye_step = 1 + len(players) * (max(points) - min(points)) ** 2
    claims_to_the_bye = sorted({(player.byes, player.points) for player in players})
    rematch = bye_step * len(claims_to_the_bye)

    for one, other in combinations(range(len(players)), 2):
        cost = (points[one] - points[other]) ** 2
        if players[other].id in players[one].opponents:
            cost += rematch
        yield one, other, cost

    if len(players) % 2:
        for place, player in enumerate(players):
            yield place, len(players), bye_step * claims_to_the_bye.index((player.byes, player.points))


def tables_for(games: Sequence[Pair], event: EventFile) -> list[int]:
    """A table for each game, counted from 1, so that players return to one as seldom as they can."""
    visits = Counter((player, match.table) for match in event.matches() for player in match.players)
    count = len(games)
    edges = (
        (place, count + table, sum(visits[player, table] for player in game))
        for place, game in enumerate(games)
        for table in range(count, 0, -1)
    )
    return [node - count for _place, node in _cheapest_matching(edges)]


def _cheapest_matching(edges: Iterable[Edge]) -> list[tuple[int, int]]:
    import networkx  # it takes a tenth of a second to load, and most processes never pair a round

    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from(edges)
    return sorted((min(pair), max(pair)) for pair in networkx.min_weight_matching(graph))
