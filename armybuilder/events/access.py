"""Who may open what of an event. As in core/access.py, a stranger gets 404."""

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from armybuilder.core.access import is_visitor, own_armies
from armybuilder.models import Army, Entrant, Event, Match


def organised_events(request: HttpRequest) -> QuerySet[Event]:
    return Event.objects.filter(is_visitor(request, "organisers"))


def organised_event(request: HttpRequest, slug: str) -> Event:
    return get_object_or_404(organised_events(request), slug=slug)


def own_entrants(request: HttpRequest) -> QuerySet[Entrant]:
    """The visitor's places in events. Their snapshots are read only when they are asked for."""
    return Entrant.objects.filter(is_visitor(request, "holders")).select_related("event").defer("snapshot")


def own_entrant(request: HttpRequest, slug: str) -> Entrant:
    return get_object_or_404(own_entrants(request), slug=slug)


def army_of(request: HttpRequest, entrant: Entrant) -> Army | None:
    """The army that this player is working on, if the visitor can edit it."""
    return own_armies(request).filter(pk=entrant.army_id).first() if entrant.army_id else None


def entrant_in(event: Event, slug: str) -> Entrant:
    return get_object_or_404(event.entrants.defer("snapshot"), slug=slug)


def published_games(event: Event) -> QuerySet[Match]:
    """Byes are left out."""
    games = Match.objects.filter(round__event=event, round__is_published=True, second__isnull=False)
    return games.select_related("round", "first", "second").defer("first__snapshot", "second__snapshot")


def entrant_with_a_visible_army(request: HttpRequest, event: Event, slug: str) -> Entrant:
    """Until armies are revealed, only its player and the organisers can see one."""
    entrant = get_object_or_404(event.entrants, slug=slug, handed_in__isnull=False)
    is_visible = (
        event.armies_revealed
        or own_entrants(request).filter(pk=entrant.pk).exists()
        or organised_events(request).filter(pk=event.pk).exists()
    )
    if not is_visible:
        raise Http404
    return entrant


# Links. Whoever has the token is let in.


def public_event(token: str) -> Event:
    """Behind the public link, /t/TOKEN/."""
    return get_object_or_404(Event, share_token=token)


def event_to_join(token: str) -> Event:
    """Behind the link for joining, /join/TOKEN/."""
    return get_object_or_404(Event, join_token=token)


def event_of_organisers_link(token: str) -> Event:
    """Behind /organiser/TOKEN/."""
    return get_object_or_404(Event, organiser_token=token)


def entrant_of_private_link(token: str) -> Entrant:
    """Behind /player/TOKEN/."""
    return get_object_or_404(Entrant.objects.select_related("event").defer("snapshot"), token=token)
