"""Drawing a round, swapping its pairs, publishing it, timing it and taking it back."""

from contextlib import suppress
from datetime import timedelta
from hashlib import sha256
from itertools import zip_longest

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from armybuilder.armies.services import SLUG_LENGTH
from armybuilder.core.errors import Refused
from armybuilder.events.rows import EventRows
from armybuilder.events.services.changing import afresh, changing
from armybuilder.events.services.record import put_on_record
from armybuilder.models import Entrant, Event, Match, Round
from rules.engine.events.swiss import next_round, tables_for
from rules.engine.messages import Message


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
            _draw(event, was_drawn_again=True)


def _draw(event: Event, was_drawn_again: bool = False) -> Round:
    rows = EventRows.of(event)
    played = rows.as_file()
    pairs = next_round(played)
    if pairs is None:
        raise Refused(Message("A game has no result yet. Settle it, and then draw the next round."))
    if not pairs:
        raise Refused(Message("A round needs at least two players."))

    tables = tables_for([pair for pair in pairs if len(pair) == 2], played)
    by_key = {entrant.key: entrant for entrant in rows.entrants.values()}
    drawn = event.rounds.create(number=len(played.rounds) + 1, was_drawn_again=was_drawn_again)
    Match.objects.bulk_create(
        Match(round=drawn, table=table, first=by_key[pair[0]], second=by_key[pair[1]] if table else None)
        for pair, table in zip_longest(pairs, tables)  # the bye is last, and has no table
    )
    return drawn


def round_named(event: Event, slug: str) -> Round:
    found = event.rounds.filter(slug=slug).first()
    if found is None:
        raise Refused(Message("That round has been drawn again, or taken back. Look at it first."))
    return found


def pairs_stamp(drawn: Round) -> str:
    """Tells whether a round's pairs are still those that a page showed."""
    pairs = drawn.matches.order_by("slug").values_list("slug", "table")
    return sha256(repr(list(pairs)).encode()).hexdigest()[:16]


def publish(event: Event, round_slug: str, stamp_seen: str, *, reveals_armies: bool, starts_clock: bool) -> None:
    with changing(event.pk) as event:
        draft = round_named(event, round_slug)
        if draft.is_published:
            return
        if pairs_stamp(draft) != stamp_seen:
            raise Refused(Message("The pairs were changed elsewhere. Look at them first."))
        draft.is_published = True
        if starts_clock and event.round_minutes:
            draft.ends = timezone.now() + timedelta(minutes=event.round_minutes)
        draft.save()
        _take_up_unfinished_battles(event, draft)
        if reveals_armies:
            event.armies_revealed = True
            event.save(update_fields=["armies_revealed"])


def _take_up_unfinished_battles(event: Event, published: Round) -> None:
    """A round that is taken back and drawn again mostly has the same games, whose players are in mid-battle."""
    finished = set(event.battles.filter(is_finished=True).values_list("slug", flat=True))
    matches = list(published.matches.all())
    for match in matches:
        game = f"{event.slug} {published.number} {match.entrant_ids}"
        slug = salted_hmac("an event's battle", game).hexdigest()[:SLUG_LENGTH]
        if slug not in finished:
            match.battle_slug = slug
    Match.objects.bulk_update(matches, ["battle_slug"])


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


def round_without(entrant: Entrant) -> Round | None:
    """The last round, if it is published and this player, who has not dropped, is not in it."""
    last = entrant.event.rounds.last()
    if entrant.dropped or last is None or not last.is_published:
        return None
    return None if matches_of(entrant).filter(round=last).exists() else last
