"""An event as its file, and a file as a new event. POST /api/event reads the same file and stores nothing."""

import json
from collections.abc import Iterator
from datetime import UTC, date, datetime
from itertools import count
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone

from armybuilder.core.errors import Refused
from armybuilder.events.handed_in import (
    CheckedArmy,
    army_file_of,
    checked,
    choices_handed_in,
    choices_of_file,
    compact_json,
)
from armybuilder.events.overview import settled_rows
from armybuilder.events.rows import changes_of
from armybuilder.events.rules import pack_copy_of, rules_of
from armybuilder.events.services.armies import check_is_an_army_for, check_room_for
from armybuilder.events.services.events import create_event_once
from armybuilder.events.settings import DEFAULT_ROUNDS, FIRST_YEAR, LAST_YEAR, event_games, time_zones
from armybuilder.games.army_file import read_army_document
from armybuilder.games.registry import DEFAULT
from armybuilder.models import Entrant, Event, Match, Owner, Round, ScoreChange
from armybuilder.packs.files import as_army_file
from rules.catalogue import current_revision
from rules.engine.events.documents import EventFile, Matches, Player, as_written, read_event_file
from rules.engine.events.standings import standings_of
from rules.engine.events.swiss import next_round
from rules.engine.files import FORMAT, MAX_BYTES, BadFile
from rules.engine.messages import Message, Text, any_of, text_of
from rules.engine.packs import RulePack, pack_of
from rules.engine.roster import labelled
from rules.engine.text import fold, quoted


def answer_to(data: bytes) -> dict[str, object]:
    """Of POST /api/event. Raises BadFile."""
    event = read_event_file(data)
    standings = [
        {
            "id": standing.id,
            "rank": standing.rank,
            "points": as_written(standing.points),
            "wins": standing.wins,
            "draws": standing.draws,
            "losses": standing.losses,
            "opponents_points": as_written(standing.opponents_points),
            "difference": as_written(standing.difference),
        }
        for standing in standings_of(event)
    ]
    return {"standings": standings, "next_round": next_round(event)}


# Writing


def write_event_file(event: Event) -> str:
    """For an organiser, since it holds the hidden armies. It holds no link, and no draft."""
    played = settled_rows(event).as_file()
    entrants = {entrant.key: entrant for entrant in event.entrants.all()}
    whole = played.changed(
        name=event.name,
        game=event.game,
        notes=event.notes,
        date=event.date,
        time_zone=event.time_zone,
        deadline=event.deadline and event.deadline.astimezone(ZoneInfo(event.time_zone)),
        planned_rounds=event.planned_rounds,
        round_minutes=event.round_minutes,
        armies_revealed=event.armies_revealed,
        points_limit=event.points_limit,
        **_pack_in_a_file(event),
        players=[_with_their_army(player, entrants.get(player.id)) for player in played.players],
        changes=changes_of(event),
    )
    always_written = {"format": FORMAT, "type": "event", "name": whole.name, "points": whole.points.model_dump()}
    document = {
        **always_written,
        "rounds": [],
        **whole.model_dump(mode="json", exclude_defaults=True, exclude={"points"}),
    }

    text = json.dumps(document, indent=2, ensure_ascii=False) + "\n"
    # The layout must not be what makes a file too large to import.
    return text if len(text.encode()) <= MAX_BYTES else compact_json(document)


def _pack_in_a_file(event: Event) -> dict[str, object]:
    pack = pack_copy_of(event)
    if pack is None:
        return {}
    empty_army = json.loads(as_army_file(pack))
    return {"rule_pack": empty_army["rule_pack"], "custom": empty_army.get("custom"), "allowed_books": pack.books}


def _with_their_army(player: Player, entrant: Entrant | None) -> Player:
    if entrant is None or entrant.snapshot is None:
        return player
    return player.changed(army=army_file_of(choices_handed_in(entrant)), review=entrant.review, note=entrant.note)


# Importing


def import_event(organiser: Owner, file: EventFile, command_id: str) -> Event:
    """As a new event, with new links. Its armies are priced and checked afresh. Raises BadFile."""
    settings = _settings_in(file)
    entrants = _entrants_in(file, Event(**settings))  # before any row is written, since pricing takes a while
    with transaction.atomic():
        event, is_new = create_event_once(organiser, settings, command_id)
        if is_new:
            _store_rows(event, entrants, file)
    return event


def _store_rows(event: Event, entrants: list[Entrant], file: EventFile) -> None:
    for entrant in entrants:
        entrant.event = event
    by_key = {entrant.key: entrant for entrant in Entrant.objects.bulk_create(entrants)}
    rounds = Round.objects.bulk_create(
        Round(event=event, number=number, is_published=True) for number in range(1, len(file.rounds) + 1)
    )
    Match.objects.bulk_create(
        row for played, matches in zip(rounds, file.rounds, strict=True) for row in _rows_of(matches, played, by_key)
    )
    ScoreChange.objects.bulk_create(
        ScoreChange(
            event=event,
            time=_in_utc(change.time, file.time_zone),
            document=change.model_dump(mode="json", exclude={"time"}),
        )
        for change in file.changes
    )


def _settings_in(file: EventFile) -> dict[str, object]:
    if faults := list(_faults_of_settings(file)):
        raise BadFile(*faults)
    pack = _pack_in(file)
    return {
        "name": file.name or str(Message("Unnamed event")),
        "notes": file.notes,
        "game": fold(file.game) or DEFAULT.key,
        "date": file.date or timezone.localdate(timezone=ZoneInfo(file.time_zone)),
        "time_zone": file.time_zone,
        "deadline": file.deadline and _in_utc(file.deadline, file.time_zone),
        "rule_pack": pack and pack.model_dump(mode="json"),
        "points_limit": file.points_limit,
        "planned_rounds": max(file.planned_rounds or DEFAULT_ROUNDS, len(file.rounds)),
        "round_minutes": file.round_minutes,
        "points": file.points.model_dump(),
        "seed": str(file.seed),
        "armies_revealed": file.armies_revealed,
    }


def _pack_in(file: EventFile) -> RulePack | None:
    """It is read as an empty army's, so that its bans are looked up by name as they are there."""
    if file.rule_pack is None and not file.allowed_books:
        return None
    empty_army: dict[str, object] = {"rule_pack": file.rule_pack or {}, "custom": file.custom or {}}
    pack = pack_of(read_army_document(empty_army, current_revision())) or RulePack()
    return pack.changed(books=file.allowed_books)


def _faults_of_settings(file: EventFile) -> Iterator[Text]:
    if file.game and fold(file.game) not in event_games():
        yield Message("%(place)s: must be %(choices)s.", place="game", choices=any_of(map(quoted, event_games())))
    if file.time_zone not in time_zones():
        yield Message(
            "%(place)s: must be a time zone, such as %(example)s.", place="time_zone", example="Europe/London"
        )
    dates: dict[str, date | None] = {"date": file.date, "deadline": file.deadline}
    dates |= {f"changes[{index}].time": change.time for index, change in enumerate(file.changes)}
    for place, day in dates.items():
        if day and not FIRST_YEAR <= day.year <= LAST_YEAR:
            yield Message(
                "%(place)s: must be in a year from %(first)s to %(last)s.",
                place=place,
                first=str(FIRST_YEAR),
                last=str(LAST_YEAR),
            )


def _in_utc(moment: datetime, time_zone: str) -> datetime:
    """A time that states no zone is in the event's."""
    return moment.replace(tzinfo=moment.tzinfo or ZoneInfo(time_zone)).astimezone(UTC)


def _entrants_in(file: EventFile, event: Event) -> list[Entrant]:
    """It stops at the first army that is refused, since pricing the rest could take long."""
    entrants = []
    bytes_of_armies = 0
    for index, player in enumerate(file.players):
        entrant = Entrant(key=player.id, name=player.name or player.id, dropped=player.dropped)
        entrants.append(entrant)
        if player.army is None:
            continue
        army = _checked_army(player.army, f"players[{index}].army", event, bytes_of_armies)
        bytes_of_armies += army.summary.file_bytes
        army.put_on(entrant)
        entrant.handed_in = timezone.now()
        entrant.review = player.review
        entrant.note = player.note
        entrant.may_be_late = player.review == Entrant.Review.SENT_BACK.value
    return entrants


def _checked_army(document: dict[str, object], place: str, event: Event, bytes_of_others: int) -> CheckedArmy:
    try:
        choices = choices_of_file(document)
        check_is_an_army_for(event, choices)
        army = checked(choices, rules_of(event))
        check_room_for(army.summary, bytes_of_others)
    except BadFile as refusal:
        raise BadFile(*(labelled(place, fault) for fault in refusal.faults)) from None
    except Refused as refusal:
        raise BadFile(labelled(place, text_of(refusal))) from None
    return army


def _rows_of(matches: Matches, played: Round, by_key: dict[str, Entrant]) -> Iterator[Match]:
    stated_tables = {match.table for match in matches}
    free_tables = (table for table in count(1) if table not in stated_tables)
    for match in matches:
        row = Match(round=played, first=by_key[match.players[0]], scores=match.scores)
        if not match.is_bye:
            row.second = by_key[match.players[1]]
            row.table = match.table or next(free_tables)
        if match.reports and not match.is_finished:
            row.first_report, row.second_report = match.reports
        yield row
