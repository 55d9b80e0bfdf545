"""An invention that is in use is retired, and never lost."""

from armybuilder.models import Army, EntryUse, latest_editions
from rules.engine.books import Inventions


def is_in_use(book: Army, key: str, inventions: Inventions) -> bool:
    """By another of the book's inventions, by a troop type or a unit anywhere, or by a published edition."""
    names_for_it = set(inventions[key].references_to_it(key))
    if any(other.part_of != key and names_for_it.intersection(other.references()) for other in inventions.values()):
        return True
    groups, keys = zip(*names_for_it, strict=True)
    if EntryUse.objects.filter(group__in=groups, key__in=keys).exists():
        return True
    return latest_editions().filter(book__draft=book, rows__inventions__has_key=key).exists()
