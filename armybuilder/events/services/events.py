"""Making an event, changing its settings and deleting it."""

from collections.abc import Mapping
from hashlib import sha256

from django.db import transaction

from armybuilder.armies.services import SLUG_LENGTH
from armybuilder.core.errors import Refused
from armybuilder.events.rules import changed_pack, rules_of
from armybuilder.events.services.armies import check_all_again
from armybuilder.events.services.changing import changing
from armybuilder.events.services.rounds import redraw_draft
from armybuilder.models import Event, Owner, new_token
from rules.engine.messages import Message, plural

MAX_EVENTS = 200  # for one organiser


@transaction.atomic
def create_event_once(organiser: Owner, settings: Mapping[str, object], command_id: str) -> tuple[Event, bool]:
    """With whether it is new. A repeat of the command gives the same event, since the slug comes from its id."""
    Owner.objects.select_for_update().get(pk=organiser.pk)  # two taps take turns
    slug = sha256(f"{organiser.pk} event {command_id}".encode()).hexdigest()[:SLUG_LENGTH]
    if made := Event.objects.filter(slug=slug).first():
        return made, False
    _check_room(organiser)
    event = Event.objects.create(slug=slug, **settings)
    event.organisers.add(organiser)
    return event, True


def _check_room(organiser: Owner) -> None:
    if organiser.organised.count() >= MAX_EVENTS:
        raise Refused(
            plural(
                "You can keep %(count)s event. Delete an old one to make room.",
                "You can keep %(count)s events. Delete an old one to make room.",
                MAX_EVENTS,
            )
        )


def change_settings(event: Event, settings: Mapping[str, object]) -> None:
    """`settings` are fields of the Event."""
    with changing(event.pk) as event:
        rules, game, points = rules_of(event), event.game, event.points
        for field, value in settings.items():
            setattr(event, field, value)
        if event.game != game and event.entrants.filter(handed_in__isnull=False).exists():
            raise Refused(Message("Armies have been handed in, so the game cannot change."))
        if event.rounds.filter(is_published=True, number__gt=event.planned_rounds).exists():
            raise Refused(Message("More rounds than that have been published. Take one back first."))
        event.save()
        event.rounds.filter(number__gt=event.planned_rounds).delete()
        if rules_of(event) != rules:
            check_all_again(event)
        if event.points != points:
            redraw_draft(event)


def take_changed_pack(event: Event) -> None:
    if pack := changed_pack(event):
        change_settings(event, {"rule_pack": pack.rules.model_dump(mode="json")})


def reveal_armies(event: Event, is_revealed: bool) -> None:
    change_settings(event, {"armies_revealed": is_revealed})


def add_organiser(event: Event, organiser: Owner) -> None:
    if not event.organisers.contains(organiser):
        _check_room(organiser)
        event.organisers.add(organiser)


def renew_organisers_link(event: Event, organiser: Owner) -> None:
    """Everybody else who has opened the old one stops being an organiser."""
    with changing(event.pk) as event:
        event.organiser_token = new_token()
        event.save(update_fields=["organiser_token"])
        event.organisers.set([organiser])


def renew_joining_link(event: Event) -> None:
    change_settings(event, {"join_token": new_token()})


def delete_event(event: Event) -> None:
    """Its players keep their armies and their battles."""
    event.delete()
