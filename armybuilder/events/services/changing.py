"""The only way to change an event or its rows."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.db import transaction
from django.db.models import Model, QuerySet

from armybuilder.core.errors import Gone
from armybuilder.models import Event, new_slug

RowT = TypeVar("RowT", bound=Model)


@contextmanager
def changing(event_id: int) -> Iterator[Event]:
    """The event, read afresh and locked, so that changes take turns. It ends with a revision that pages will notice."""
    with transaction.atomic():
        event = afresh(Event.objects.select_for_update(), event_id)
        yield event
        Event.objects.filter(pk=event_id).update(revision=new_slug())


def afresh(rows: QuerySet[RowT], pk: int) -> RowT:
    """What a view read before the lock may have changed, or gone."""
    row = rows.filter(pk=pk).first()
    if row is None:
        raise Gone
    return row
