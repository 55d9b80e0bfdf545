"""The seats at an event's battle. Each belongs to one of the match's players, on whichever device they last used."""

from collections.abc import Callable

from django.db import transaction
from django.http import Http404, HttpRequest

from armybuilder.battles.loading import log_of
from armybuilder.battles.services import checked_name, locked, note_second_phone, summarise
from armybuilder.core.access import Seat, is_visitor, owner_of, seat_at
from armybuilder.core.errors import Refused
from armybuilder.models import Battle, Event, Match, Owner
from armybuilder.sharing.snapshots import Snapshot
from rules.engine.legions.play.state import other_side
from rules.engine.messages import Message

SEATS = ("owner_id", "opponent_id")  # a Battle's, by side


def events_battle(event: Event, slug: str, armies: Callable[[], list[Snapshot]]) -> Battle:
    """Whoever comes first begins it, with both seats empty."""
    if begun := event.battles.filter(slug=slug).first():
        return begun
    snapshots = armies()
    fields = {"event": event, "title": Battle.stored_title(*map(checked_name, snapshots)), "armies": snapshots}
    with transaction.atomic():
        battle, is_new = Battle.objects.get_or_create(slug=slug, defaults=fields)
        if battle.event_id != event.pk:
            raise Refused(Message("Another battle has this one's address. Type the score in."))
        if is_new:
            summarise(battle)
    return battle


@transaction.atomic
def take_seat(battle: Battle, side: int, player: Owner, *, played_alone: bool = False) -> Battle:
    """A phone that began with no signal has `played_alone`, and may have sealed both sides' figures.

    It stays the only phone if the other has done no more than look, until that one comes back.
    """
    battle = locked(battle)
    theirs = SEATS[other_side(side)]
    with log_of(battle) as log:
        other_has_played = any(entry.tap.by != side for entry in log.entries)
        if played_alone and not other_has_played and not log.has_two_phones:
            setattr(battle, theirs, None)
        other = getattr(battle, theirs)
        setattr(battle, SEATS[side], player.pk)
        battle.save(update_fields=["owner", "opponent"])
        # An empty seat counts if it was played from, since its sealed figures must stay hidden.
        if other != player.pk and (other or other_has_played):
            note_second_phone(battle, log, side)
    return battle


def seat_or_events_seat(request: HttpRequest, slug: str) -> Seat:
    """A player whose seat is empty, or is with another of their devices, gets it back."""
    try:
        return seat_at(request, slug)
    except Http404:
        matches = Match.objects.filter(battle_slug=slug, second__isnull=False)
        for side, link in enumerate(("first__holders", "second__holders")):
            events = matches.filter(is_visitor(request, link)).values("round__event")
            if battle := Battle.objects.filter(slug=slug, event__in=events).defer("armies").first():
                return Seat(take_seat(battle, side, owner_of(request)), side)
        raise
