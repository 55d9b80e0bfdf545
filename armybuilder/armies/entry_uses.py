"""Keeps the table of which unit uses which catalogue entry. The admin asks it before deleting an entry."""

from collections.abc import Collection, Iterable, Mapping

from django.db.models import Q

from armybuilder.games.registry import GAMES
from armybuilder.models import Army, EntryUse, Unit
from rules.engine.books import INVENTION_KEY, Inventions
from rules.usage import MOST_COUNTED


def uses_of(army: Army, document: Mapping[str, object] | None) -> set[tuple[str, str]]:
    """The group and key of each entry that a unit with this document uses.

    What a player has chosen counts. So does any mention of an entry that an admin could delete.
    """
    if not document:
        return set()
    game = GAMES[army.game]
    design = game.unit_model.model_validate(document)
    shipped = game.catalogue(None)
    deletable = {(group, key) for group, key in design.entries() if key not in getattr(shipped, group)}
    if army.owner_id is None:  # a starter book, or an edition
        return deletable
    return deletable | set(design.chosen())


def add_uses(army: Army, new_units: Iterable[Unit]) -> None:
    EntryUse.objects.bulk_create(
        EntryUse(unit=unit, group=group, key=key) for unit in new_units for group, key in uses_of(army, unit.document)
    )


def update_uses(unit: Unit, before: set[tuple[str, str]], after: set[tuple[str, str]]) -> None:
    dropped = Q()
    for group, key in before - after:
        dropped |= Q(group=group, key=key)
    if dropped:
        EntryUse.objects.filter(dropped, unit=unit).delete()
    EntryUse.objects.bulk_create(EntryUse(unit=unit, group=group, key=key) for group, key in after - before)


def note_uses_of_inventions(army: Army, inventions: Inventions) -> None:
    """Only of entries that an admin could delete."""
    shipped = GAMES[army.game].catalogue(None)
    named = {reference for invention in inventions.values() for reference in invention.references()}
    army.uses_of_inventions.all().delete()
    EntryUse.objects.bulk_create(
        EntryUse(army=army, group=group, key=key)
        for group, key in named
        if key not in getattr(shipped, group) and not INVENTION_KEY.match(key)
    )


def count_uses(group: str, keys: Collection[str]) -> int:
    return EntryUse.objects.filter(group=group, key__in=keys).values("key")[:MOST_COUNTED].count()
