"""Who plays: joining, dropping out, and a player's private link."""

from collections.abc import Sequence

from armybuilder.core.errors import Refused
from armybuilder.events.services.armies import takes_armies
from armybuilder.events.services.changing import afresh, changing
from armybuilder.events.services.rounds import matches_of, redraw_draft
from armybuilder.models import Entrant, Event, Owner, new_token
from rules.engine.events.documents import MAX_PLAYERS
from rules.engine.messages import Message, plural
from rules.engine.text import fold


def takes_sign_ups(event: Event) -> bool:
    """Once the first round is drawn, only an organiser adds players."""
    return not event.rounds.exists()


def join(event: Event, name: str, player: Owner) -> Entrant:
    """Joining twice under one name is joining once."""
    with changing(event.pk) as event:
        namesake = _named(event, name)
        if namesake and namesake.holders.contains(player):
            return namesake
        if not takes_sign_ups(event):
            raise Refused(Message("The first round has been drawn. Ask the organiser to add you."))
        if namesake:
            raise Refused(
                Message("Somebody has joined under that name. Add an initial, or if it was you, ask for your link.")
            )
        entrant = _add(event, name, joined_by_link=True)
        entrant.holders.add(player)
        return entrant


def add_players(event: Event, names: Sequence[str]) -> list[Entrant]:
    """By an organiser, at any time: all of them, or none. A late player starts with no points."""
    with changing(event.pk) as event:
        is_late = not takes_armies(event)
        added = []
        for name in names:
            _check_name_is_free(event, name)
            added.append(_add(event, name, may_be_late=is_late))
        redraw_draft(event)
        return added


def _add(event: Event, name: str, **fields: bool) -> Entrant:
    if event.entrants.count() >= MAX_PLAYERS:
        raise Refused(
            plural("An event holds at most %(count)s player.", "An event holds at most %(count)s players.", MAX_PLAYERS)
        )
    return event.entrants.create(name=name, **fields)


def _named(event: Event, name: str) -> Entrant | None:
    entrants = event.entrants.defer("snapshot", "summary")
    return next((entrant for entrant in entrants if fold(entrant.name) == fold(name)), None)


def _check_name_is_free(event: Event, name: str, but_for: Entrant | None = None) -> None:
    if _named(event, name) not in (None, but_for):
        raise Refused(Message("This event has a player called %(name)s already.", name=name))


def rename(entrant: Entrant, name: str) -> None:
    with changing(entrant.event_id) as event:
        _check_name_is_free(event, name, but_for=entrant)
        event.entrants.filter(pk=entrant.pk).update(name=name)


def set_dropped(entrant: Entrant, dropped: bool) -> None:
    """Their results stand, and so does a game that they are in the middle of."""
    with changing(entrant.event_id) as event:
        if event.entrants.filter(pk=entrant.pk, dropped=not dropped).update(dropped=dropped):
            redraw_draft(event)


def has_been_paired(entrant: Entrant) -> bool:
    return matches_of(entrant).filter(round__is_published=True).exists()


def remove(entrant: Entrant) -> None:
    with changing(entrant.event_id) as event:
        if has_been_paired(entrant):
            raise Refused(Message("%(player)s has been paired, and so can only be dropped.", player=entrant.name))
        matches_of(entrant).delete()
        event.entrants.filter(pk=entrant.pk).delete()
        redraw_draft(event)


def add_holder(entrant: Entrant, player: Owner) -> None:
    with changing(entrant.event_id) as event:
        afresh(event.entrants.defer("snapshot"), entrant.pk).holders.add(player)


def renew_link(entrant: Entrant) -> None:
    """Every device that had their page loses it, and its seat at their battles."""
    with changing(entrant.event_id) as event:
        event.entrants.filter(pk=entrant.pk).update(token=new_token())
        entrant.holders.clear()
        for match in matches_of(entrant):
            seat = "owner" if match.first_id == entrant.pk else "opponent"
            event.battles.filter(slug=match.battle_slug).update(**{seat: None})


def forget_account(account: Owner) -> None:
    """For an account that is being deleted. Everybody's results stay as they are."""
    for entrant in _own_places(account):
        if has_been_paired(entrant):
            _make_anonymous(entrant)
        else:
            remove(entrant)
    account.entered.clear()


def _own_places(account: Owner) -> list[Entrant]:
    """One for each event. An account can also hold a friend's, who shared its phone, or as an organiser anybody's."""
    places: dict[int, Entrant] = {}
    for entrant in account.entered.defer("snapshot").order_by("pk"):
        has_another_account = entrant.holders.exclude(pk=account.pk).filter(user__isnull=False).exists()
        was_added_by_them = not entrant.joined_by_link and entrant.event.organisers.contains(account)
        if not has_another_account and not was_added_by_them:
            places.setdefault(entrant.event_id, entrant)
    return list(places.values())


def _make_anonymous(entrant: Entrant) -> None:
    with changing(entrant.event_id) as event:
        number = event.entrants.filter(pk__lte=entrant.pk).count()
        event.entrants.filter(pk=entrant.pk).update(
            name=f"Former player {number}",  # for everyone, and in files, so not in the leaver's language
            token=new_token(),
            dropped=True,
            army=None,
            snapshot=None,
            summary=None,
            handed_in=None,
            review=Entrant.Review.NONE,
            note="",
        )
        entrant.holders.clear()
        redraw_draft(event)
