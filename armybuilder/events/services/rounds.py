"""Drawing a round, swapping its pairs, publishing it, timing it and taking it back."""

from contextlib import suppress
from datetime import timedelta
from itertools import zip_longest

from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from armybuilder.core.errors import Gone, Refused
from armybuilder.events.rows import EventRows
from armybuilder.events.services.changing import afresh, changing
from armybuilder.events.services.record import put_on_record
from armybuilder.models import Entrant, Event, Match, Round
from rules.engine.events.swiss import next_round, tables_for
from rules.engine.messages import Message

DRAWN_AGAIN = Message("A player or a result has changed, so the round was drawn again. Look at it first.")


def matches_of(entrant: Entrant) -> QuerySet[Match]:
    return Match.objects.filter(Q(first=entrant) | Q(second=entrant))


def draw_round(event: Event, number: int) -> Round:
    """The page says which round it means, so that two clicks make one."""
    with changing(event.pk) as event:
        if drawn := event.rounds.filter(number=number).first():
            return drawn
        if number != event.rounds.filter(is_published=True).count() + 1:
            raise Refused(Message("Round %(number)s is not the next one.", number=number))
        if number > event.planned_rounds:
            raise Refused(Message("Every round has been played. To play another, change the event's settings."))
        return _draw(event)


def redraw_draft(event: Event) -> None:
    """A draft is always of the players and results as they stand. If they allow no round, it goes."""
    deleted, _by_model = event.rounds.filter(is_published=False).delete()
    if deleted:
        with suppress(Refused):
            _draw(event)


def _draw(event: Event) -> Round:
    rows = EventRows.of(event)
    played = rows.as_file()
    pairs = next_round(played)
    if pairs is None:
        raise Refused(Message("A game has no result yet. Settle it, and then draw the next round."))
    if not pairs:
        raise Refused(Message("A round needs at least two players."))

    tables = tables_for([pair for pair in pairs if len(pair) == 2], played)
    by_key = {entrant.key: entrant for entrant in rows.entrants.values()}
    drawn = event.rounds.create(number=len(played.rounds) + 1)
    Match.objects.bulk_create(
        Match(round=drawn, table=table, first=by_key[pair[0]], second=by_key[pair[1]] if table else None)
        for pair, table in zip_longest(pairs, tables)  # the bye is last, and has no table
    )
    return drawn


def _draft(event: Event, slug: str) -> Round:
    draft = event.rounds.filter(slug=slug).first()
    if draft is None:
        raise Refused(DRAWN_AGAIN)
    return draft


def pair_together(event: Event, round_slug: str, one: Entrant, other: Entrant | None) -> None:
    """These two play each other, and so do the two whom they leave. With no `other`, the one has the bye.

    Unlike "swap these two", it does nothing the second time.
    """
    with changing(event.pk) as event:
        draft = _draft(event, round_slug)
        if draft.is_published:
            raise Refused(Message("This round has been published. Take it back to change its pairs."))
        other_id = other.pk if other else None
        match, left_by_one = _seat_of(one.pk, draft)
        if left_by_one == other_id:
            return
        others_match, left_by_other = _seat_of(other_id, draft)
        # A table belongs to a game, so it stays with whichever pair is no bye.
        tables = [table for table in (match.table, others_match.table) if table]
        for row, pair in ((match, (one.pk, other_id)), (others_match, (left_by_one, left_by_other))):
            row.first_id, *opponent = (pk for pk in pair if pk is not None)
            row.second_id = opponent[0] if opponent else None
            row.table = tables.pop(0) if opponent else None
            row.save()


def _seat_of(entrant_id: int | None, draft: Round) -> tuple[Match, int | None]:
    """Their match and their opponent. Nobody, who is the opponent in a bye, has a seat too."""
    match = draft.matches.filter(Q(first_id=entrant_id) | Q(second_id=entrant_id)).first()
    if match is None:
        raise Gone
    return match, match.second_id if match.first_id == entrant_id else match.first_id


def publish(event: Event, round_slug: str, *, reveals_armies: bool) -> None:
    """Its clock starts."""
    with changing(event.pk) as event:
        draft = _draft(event, round_slug)
        if draft.is_published:
            return
        draft.is_published = True
        if event.round_minutes:
            draft.ends = timezone.now() + timedelta(minutes=event.round_minutes)
        draft.save()
        if reveals_armies:
            event.armies_revealed = True
            event.save(update_fields=["armies_revealed"])


def set_clock(played: Round, minutes_left: int) -> None:
    with changing(played.event_id) as event:
        event.rounds.filter(pk=played.pk).update(ends=timezone.now() + timedelta(minutes=minutes_left))


def take_back(played: Round) -> None:
    """The last round goes, with any draft after it. The record keeps its results."""
    with changing(played.event_id) as event:
        played = afresh(event.rounds.all(), played.pk)
        if event.rounds.filter(number__gt=played.number, is_published=True).exists():
            raise Refused(Message("A later round has been published. Take that one back first."))
        if played.is_published:
            for match in played.matches.exclude(second=None).select_related("round", "first", "second"):
                if match.scores:
                    put_on_record(event, match, "taken-back", after=None)
        event.rounds.filter(number__gte=played.number).delete()


def waiting_bye(entrant: Entrant) -> Match | None:
    """A bye in the round that is being played, if this player is not in that round and could take it up."""
    current = entrant.event.rounds.last()
    if entrant.dropped or current is None or not current.is_published:
        return None
    if matches_of(entrant).filter(round=current).exists():
        return None
    return current.matches.filter(second=None, first__dropped=False).select_related("first").first()


def take_up_the_bye(entrant: Entrant) -> None:
    """For a player who comes late."""
    with changing(entrant.event_id) as event:
        bye = waiting_bye(afresh(event.entrants.defer("snapshot"), entrant.pk))
        if bye is None:
            return
        last_table = bye.round.matches.aggregate(last=Max("table"))["last"] or 0
        bye.second = entrant
        bye.table = last_table + 1
        bye.save()
