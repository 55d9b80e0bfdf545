"""An event as its pages show it. It holds no hidden army and no private link, so any page can be given it.

One is worked out for each revision, and shared by every phone that asks.
"""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

from armybuilder.events.handed_in import ArmySummary, summary_of
from armybuilder.events.rows import EventRows, changes_of
from armybuilder.events.services.changing import afresh
from armybuilder.models import Entrant, Event, Match
from rules.engine.events.documents import Change, Scores, as_written
from rules.engine.events.standings import standings_of
from rules.engine.text import fold

EVENTS_REMEMBERED = 32  # the largest takes about a megabyte


@dataclass(frozen=True)
class Player:
    slug: str
    key: str
    name: str
    dropped: bool
    handed_in: datetime | None  # their army
    army: ArmySummary | None  # None while armies are hidden
    is_accepted: bool


class Line(NamedTuple):
    """Of the standings."""

    player: Player
    rank: int
    points: float
    wins: int
    draws: int
    losses: int
    opponents_points: float
    difference: float


@dataclass(frozen=True)
class Game:
    slug: str
    round_number: int
    table: int | None
    first: Player
    second: Player | None  # None for a bye
    scores: Scores | None
    reports: tuple[Scores | None, Scores | None]

    @property
    def players(self) -> list[Player]:
        return [self.first, self.second] if self.second else [self.first]

    @property
    def slugs(self) -> frozenset[str]:
        return frozenset(player.slug for player in self.players)

    @property
    def is_finished(self) -> bool:
        return self.second is None or self.scores is not None

    @property
    def is_disputed(self) -> bool:
        return self.scores is None and all(self.reports)

    @property
    def lone_report(self) -> Scores | None:
        """One that waits for the other player."""
        return None if self.is_finished or self.is_disputed else self.reports[0] or self.reports[1]


@dataclass(frozen=True)
class ShownRound:
    slug: str
    number: int
    is_published: bool
    ends: datetime | None
    games: list[Game]

    @property
    def unfinished(self) -> list[Game]:
        return [game for game in self.games if not game.is_finished]

    @cached_property
    def seats(self) -> list[tuple[Player, Game]]:
        """By name, for a player who is looking for their table."""
        seats = [(player, game) for game in self.games for player in game.players]
        return sorted(seats, key=lambda seat: fold(seat[0].name))

    @property
    def disputed(self) -> list[Game]:
        return [game for game in self.games if game.is_disputed]


class ShownChange(NamedTuple):
    change: Change
    first: Player | None  # None for a player who has since been removed
    second: Player | None = None


@dataclass(frozen=True)
class Overview:
    planned_rounds: int
    players: list[Player]  # in the order in which they joined
    standings: list[Line]
    rounds: list[ShownRound]  # the published ones
    changes: list[ShownChange]  # newest first

    @property
    def current(self) -> ShownRound | None:
        return self.rounds[-1] if self.rounds else None

    @cached_property
    def is_between_rounds(self) -> bool:
        return not any(each.unfinished for each in self.rounds)

    @property
    def is_over(self) -> bool:
        return self.is_between_rounds and len(self.rounds) >= self.planned_rounds

    @property
    def left_over(self) -> list[Game]:
        """The unfinished games of earlier rounds, as after an import or a pairing that was put right."""
        return [game for each in self.rounds[:-1] for game in each.unfinished]

    def games_of(self, slug: str) -> list[Game]:
        """Newest first."""
        games = (game for each in reversed(self.rounds) for game in each.games)
        return [game for game in games if slug == game.first.slug or (game.second and slug == game.second.slug)]


_overviews: LRUCache[str, Overview] = LRUCache(EVENTS_REMEMBERED)
_lock = Lock()


def overview_of(event: Event) -> Overview:
    """At the event's revision, or a later one."""
    with _lock:
        overview = _overviews.get(event.revision)
    if overview is None:
        rows = settled_rows(event)
        overview = _overview(rows)
        with _lock:
            _overviews[rows.event.revision] = overview
    return overview


def settled_rows(event: Event) -> EventRows:
    """Rows that are all of one revision, without making a reader wait for a lock."""
    while True:
        rows = EventRows.of(event)
        event = afresh(Event.objects.all(), event.pk)
        if event.revision == rows.event.revision:
            return rows


def _overview(rows: EventRows) -> Overview:
    players = {entrant.key: _player(entrant, rows.event) for entrant in rows.entrants.values()}
    standings = [
        Line(
            players[standing.id],
            standing.rank,
            as_written(standing.points),
            standing.wins,
            standing.draws,
            standing.losses,
            as_written(standing.opponents_points),
            as_written(standing.difference),
        )
        for standing in standings_of(rows.as_file())
    ]
    changes = [ShownChange(change, *map(players.get, change.players)) for change in reversed(changes_of(rows.event))]
    published = [each for each in shown_rounds(rows) if each.is_published]
    return Overview(rows.event.planned_rounds, list(players.values()), standings, published, changes)


def shown_rounds(rows: EventRows) -> list[ShownRound]:
    """The draft too, which is for organisers alone."""
    players = {pk: _player(entrant, rows.event) for pk, entrant in rows.entrants.items()}
    return [
        ShownRound(
            each.slug,
            each.number,
            each.is_published,
            each.ends,
            [_game(match, each.number, players) for match in matches],
        )
        for each, matches in rows.rounds.items()
    ]


def _player(entrant: Entrant, event: Event) -> Player:
    return Player(
        slug=entrant.slug,
        key=entrant.key,
        name=entrant.name,
        dropped=entrant.dropped,
        handed_in=entrant.handed_in,
        army=summary_of(entrant) if event.armies_revealed else None,
        is_accepted=entrant.review == Entrant.Review.ACCEPTED,
    )


def _game(match: Match, round_number: int, players: dict[int, Player]) -> Game:
    return Game(
        slug=match.slug,
        round_number=round_number,
        table=match.table,
        first=players[match.first_id],
        second=None if match.second_id is None else players[match.second_id],
        scores=match.scores,
        reports=(match.first_report, match.second_report),
    )
