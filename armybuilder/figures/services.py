"""Recording figures, and handing a guest's to an account."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction

from armybuilder.core.errors import Refused
from armybuilder.figures.lines import Line
from armybuilder.models import OwnedFigures, Owner
from rules.engine.figures import Owned, TroopKey
from rules.engine.messages import Message, Text, plural

MOST_RECORDED = 2_000  # troop types, for one player


class Recount(NamedTuple):
    line: Line
    seen: Owned  # what the page showed
    typed: Owned


class CountRefused(Refused):
    def __init__(self, field: str, reason: Text) -> None:
        super().__init__(reason)
        self.field = field  # of Owned
        self.reason = reason


class ChangedElsewhere(CountRefused):
    """Another tab or device has put a different number in a box that this one changed too."""

    def __init__(self, field: str, stored: int) -> None:
        reason = Message("Another tab or device has made this %(number)s. Save again to keep yours.", number=stored)
        super().__init__(field, reason)
        self.stored = stored


@transaction.atomic
def record(owner: Owner, recounts: Sequence[Recount]) -> dict[TroopKey, CountRefused]:
    """Stores each that it can, and returns why it refused the others."""
    _note_that_they_count(owner)  # which also locks their row, so that two tabs take turns
    rows = {(row.book_key, row.troop_key): row for row in owner.figures.all()}
    room = MOST_RECORDED - len(rows)
    refusals = {}
    to_store, to_delete = [], []
    for line, seen, typed in recounts:
        row = rows.get(line.troop_type)
        stored = Owned(row.owned, row.painted, row.per_stand) if row else line.blank
        try:
            figures = _merged(seen, typed, stored)
        except CountRefused as refusal:
            refusals[line.troop_type] = refusal
            continue

        if row:
            to_delete.append(row.pk)
        if figures == line.blank:
            continue
        if row is None and room <= 0:
            refusals[line.troop_type] = CountRefused("owned", _no_room())
            continue
        if row is None:
            room -= 1
        to_store.append(_row_for(owner, line, figures))

    owner.figures.filter(pk__in=to_delete).delete()
    OwnedFigures.objects.bulk_create(to_store)
    return refusals


def hand_over(guest: Owner, account: Owner) -> None:
    """Where both have counted a troop type, the later count stands: they are the same figures, counted twice."""
    guests_rows = list(guest.figures.all())
    if not guests_rows:
        return
    _note_that_they_count(account)
    accounts_rows = {(row.book_key, row.troop_key): row for row in account.figures.all()}
    outdated = []
    for row in guests_rows:
        if other := accounts_rows.get((row.book_key, row.troop_key)):
            outdated.append(other.pk if other.updated <= row.updated else row.pk)
    OwnedFigures.objects.filter(pk__in=outdated).delete()
    guest.figures.update(owner=account)


def _merged(seen: Owned, typed: Owned, stored: Owned) -> Owned:
    """Only the boxes that the player changed are taken, so an old page undoes nothing that it never showed."""
    figures = stored
    for field, was, wanted, now in zip(Owned._fields, seen, typed, stored, strict=True):
        if wanted == was:
            continue
        if now not in (was, wanted):
            raise ChangedElsewhere(field, now)
        figures = figures._replace(**{field: wanted})

    if figures.painted > figures.owned:
        reason = Message(
            "You cannot have painted %(painted)s and own only %(owned)s.", painted=figures.painted, owned=figures.owned
        )
        raise CountRefused("owned" if typed.painted == seen.painted else "painted", reason)
    return figures


def _no_room() -> Text:
    return plural(
        "You can count at most %(count)s troop type. Clear another first.",
        "You can count at most %(count)s troop types. Clear another first.",
        MOST_RECORDED,
    )


def _row_for(owner: Owner, line: Line, figures: Owned) -> OwnedFigures:
    book_key, troop_key = line.troop_type
    return OwnedFigures(
        owner=owner,
        book_key=book_key,
        troop_key=troop_key,
        book_name=line.book_name,
        troop_name=line.name,
        **figures._asdict(),
    )


def _note_that_they_count(owner: Owner) -> None:
    owner.has_figures = True
    owner.save(update_fields=["has_figures"])
