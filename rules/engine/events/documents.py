"""The event file. docs/event-file.md describes it."""

import datetime
from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, Strict, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from rules.engine.documents import Document, Flag, Name, Notes, PointsLimit, RequiredName, between
from rules.engine.files import BadFile, check_format, parse_json, validation_faults
from rules.engine.messages import Message, Text
from rules.engine.packs import MAX_BOOKS, AllowedBook
from rules.engine.text import quoted

MAX_PLAYERS = 128
MAX_ROUNDS = 12
MAX_SCORE = 100_000_000  # victory points, for one player in one game
MAX_POINTS = 1_000  # for one result
MAX_MINUTES = 24 * 60  # for one round
MAX_CHANGES = 2_000


def exactly(number: float) -> Decimal:
    """The figure as it was written, so that 0.1 and 0.2 come to just what 0.3 does."""
    return Decimal(repr(number))


def as_written(number: Decimal | float) -> float:
    """For JSON, in which a whole number has no point."""
    return int(number) if number == int(number) else float(number)


def _in_hundredths(points: float) -> float:
    if exactly(points) * 100 % 1:
        raise ValueError(Message("can have at most two decimal places"))
    return points


def _not_empty(players: tuple[str, ...]) -> tuple[str, ...]:
    if not players:
        raise ValueError(Message("needs two players, or for a bye one"))
    return players


def _written_like(example: str) -> WrapValidator:
    """Nothing is guessed of 05/01/2030, which is two different days. Pydantic's own refusal shows no way out."""

    def validated(value: object, validate: ValidatorFunctionWrapHandler) -> object:
        try:
            return validate(value)
        except ValidationError:
            raise ValueError(
                Message("must be a real date, written like %(example)s", example=quoted(example))
            ) from None

    return WrapValidator(validated)


Day = Annotated[datetime.date, _written_like("2030-01-25")]
Moment = Annotated[datetime.datetime, _written_like("2030-01-25T18:30")]
Score = Annotated[float, Strict(), Field(ge=0, le=MAX_SCORE)]
Scores = tuple[Score, Score]
ResultPoints = Annotated[float, Strict(), Field(ge=0, le=MAX_POINTS), AfterValidator(_in_hundredths)]
ChangeKind = Literal["entered", "decided", "corrected", "cleared", "forfeit", "paired", "taken-back"]
PlayerIds = Annotated[tuple[RequiredName, ...], Field(max_length=2), AfterValidator(_not_empty)]


class Points(Document):
    """What each result is worth in the standings."""

    smashing: ResultPoints = 3
    win: ResultPoints = 3
    draw: ResultPoints = 1
    loss: ResultPoints = 0


class Player(Document):
    id: RequiredName
    name: Name = ""
    dropped: Flag = False

    army: dict[str, object] | None = None  # an army file
    review: Literal["", "accepted", "sent-back"] = ""
    note: Notes = ""  # the organiser's, on the army


class Match(Document):
    """One game, or with one player a bye."""

    players: PlayerIds
    scores: Scores | None = None

    table: Annotated[int, between(1, MAX_PLAYERS)] | None = None
    # What each player says that the scores were, while they are not settled.
    reports: tuple[Scores | None, Scores | None] | None = None

    @property
    def is_bye(self) -> bool:
        return len(self.players) == 1

    @property
    def is_finished(self) -> bool:
        return self.is_bye or self.scores is not None


class Change(Document):
    """What an organiser did to a result. After a forfeit, the first of the players has a bye."""

    time: Moment
    kind: ChangeKind
    round: Annotated[int, between(1, MAX_ROUNDS)]
    players: PlayerIds
    before: Scores | None = None
    after: Scores | None = None
    reason: Name = ""


Matches = Annotated[tuple[Match, ...], Field(max_length=MAX_PLAYERS)]


class EventFile(Document):
    format: int = 1
    type: Literal["event"] = "event"
    name: Name = ""
    points: Points = Points()
    seed: Annotated[int, Strict()] = 0
    players: Annotated[tuple[Player, ...], Field(max_length=MAX_PLAYERS)]
    rounds: Annotated[tuple[Matches, ...], Field(max_length=MAX_ROUNDS)] = ()

    # The rest changes no standing and no pairing.
    game: Name = ""
    notes: Notes = ""
    date: Day | None = None
    time_zone: Name = "UTC"
    deadline: Moment | None = None
    planned_rounds: Annotated[int, between(1, MAX_ROUNDS)] | None = None
    round_minutes: Annotated[int, between(1, MAX_MINUTES)] | None = None
    armies_revealed: Flag = False
    points_limit: PointsLimit | None = None  # in place of the pack's
    # The pack is as an army file has it. That has no books, and carries any custom entry that it bans.
    rule_pack: dict[str, object] | None = None
    custom: dict[str, object] | None = None
    allowed_books: Annotated[tuple[AllowedBook, ...], Field(max_length=MAX_BOOKS)] = ()
    changes: Annotated[tuple[Change, ...], Field(max_length=MAX_CHANGES)] = ()

    def matches(self) -> Iterator[Match]:
        for matches in self.rounds:
            yield from matches


def read_event_file(data: bytes | str) -> EventFile:
    document = parse_json(data)
    check_format(document)
    if document.get("type") != "event" and "players" not in document:
        raise BadFile(Message('This is no event file. One has "type": "event", and its players.'))
    try:
        event = EventFile.model_validate(document)
    except ValidationError as error:
        raise BadFile(*validation_faults(error, EventFile)) from None
    faults = [*_repeated_ids(event), *_faults_of_rounds(event)]
    if faults:
        raise BadFile(*faults)
    return event


def _repeated_ids(event: EventFile) -> Iterator[Text]:
    seen = set()
    for index, player in enumerate(event.players):
        if player.id in seen:
            place = f"players[{index}].id"
            yield Message("%(place)s: an earlier player has the id %(id)s.", place=place, id=quoted(player.id))
        seen.add(player.id)


def _faults_of_rounds(event: EventFile) -> Iterator[Text]:
    known = {player.id for player in event.players}
    for round_index, matches in enumerate(event.rounds):
        seated = set()
        for index, match in enumerate(matches):
            game = f"rounds[{round_index}][{index}]"
            if match.is_bye and match.scores:
                yield Message("%(place)s: a bye has no scores.", place=f"{game}.scores")
            for side, player in enumerate(match.players):
                place = f"{game}.players[{side}]"
                if player not in known:
                    yield Message("%(place)s: no player has the id %(id)s.", place=place, id=quoted(player))
                elif player in seated:
                    yield Message("%(place)s: %(id)s plays twice in this round.", place=place, id=quoted(player))
                seated.add(player)
