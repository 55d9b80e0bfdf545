"""An organiser's own pairs, in a draft or among the games of a published round that have no score."""

from itertools import count

from django.db.models import Q

from armybuilder.core.errors import Refused
from armybuilder.events.services.changing import afresh, changing
from armybuilder.events.services.record import put_on_record
from armybuilder.events.services.rounds import redraw_draft, round_named
from armybuilder.models import Entrant, Event, Match, Round
from rules.engine.messages import Message


def pair_together(event: Event, round_slug: str, one: Entrant, other: Entrant | None, table: int | None) -> None:
    """These two play each other, and so do the two whom they leave. With no `other`, the one has a bye.

    Either can be new to the round. Unlike "swap these two", it does nothing the second time.
    """
    with changing(event.pk) as event:
        played = round_named(event, round_slug)
        pair = [afresh(event.entrants.all(), player.pk).pk for player in (one, other) if player]
        matches = list(played.matches.filter(Q(first__in=pair) | Q(second__in=pair)).order_by("pk"))
        if [set(match.entrant_ids) for match in matches] == [set(pair)]:
            (match,) = matches
        else:
            match = _pair_again(event, played, pair, matches)
        if table and other:
            played.matches.filter(table=table).update(table=match.table)
            played.matches.filter(pk=match.pk).update(table=table)


def _pair_again(event: Event, played: Round, pair: list[int], matches: list[Match]) -> Match:
    if any(match.scores or match.first_report or match.second_report for match in matches):
        raise Refused(Message("One of them has a score in this round already. Clear it first."))
    if len(pair) == 1 and matches:  # the bye changes hands
        matches += played.matches.filter(second=None)[:1]
    left = [player for match in matches for player in match.entrant_ids if player not in pair]
    freed_tables = [match.table for match in matches if match.table]
    played.matches.filter(pk__in=[match.pk for match in matches]).delete()

    made = [_seat(played, players, freed_tables) for players in (pair, left) if players]
    if played.is_published:
        for match in made:
            put_on_record(event, match, "paired", after=None)
        redraw_draft(event)
    return made[0]


def _seat(played: Round, players: list[int], freed_tables: list[int]) -> Match:
    if len(players) == 1:
        return played.matches.create(first_id=players[0])
    in_use = set(played.matches.values_list("table", flat=True))
    table = freed_tables.pop(0) if freed_tables else next(table for table in count(1) if table not in in_use)
    return played.matches.create(first_id=players[0], second_id=players[1], table=table)
