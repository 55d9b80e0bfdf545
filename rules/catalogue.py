"""The live catalogue. Each process holds it in memory, and one query tells whether an admin has changed it."""

import secrets
from collections.abc import Mapping
from functools import lru_cache

from django.db import connection

from rules.engine import mathain
from rules.engine.entry_rows import EntryRows
from rules.engine.legions.catalogue import Catalogue, book, freeze
from rules.models import LEGIONS_MODELS, MATHAIN_MODELS, Entry, Revision

_LOCK = 0x43617461  # any number that Muster's processes agree on


def current_revision() -> str:
    """A token that changes whenever any game's entries do."""
    return Revision.objects.values_list("token", flat=True).get()


def current_catalogue() -> Catalogue:
    """The catalogue of Legions of Battle."""
    return catalogue_at(current_revision())


def catalogue_at(revision: str | None) -> Catalogue:
    """The catalogue of Legions of Battle. None stands for the book's own, which needs no database."""
    return book() if revision is None else _stored_catalogue(revision)


@lru_cache(maxsize=1)
def _stored_catalogue(revision: str) -> Catalogue:
    """The revision is only the cache's key: a new one reads the database again."""
    return freeze(_stored_rows(LEGIONS_MODELS))


@lru_cache(maxsize=2)  # the shipped one and the site's
def mathain_at(revision: str | None) -> mathain.Catalogue:
    rows = mathain.shipped_rows() if revision is None else _stored_rows(MATHAIN_MODELS)
    return mathain.freeze(rows)


def _stored_rows(models: Mapping[str, type[Entry]]) -> EntryRows:
    return {section: [entry.row() for entry in model._default_manager.all()] for section, model in models.items()}


def hold_catalogue(*, to_change: bool = False) -> None:
    """Until the transaction ends. Whatever stores a key holds it, so no entry is deleted just as it comes into use.

    SQLite needs no more, since its writers take turns anyway.
    """
    if connection.vendor == "postgresql":
        function = "pg_advisory_xact_lock" if to_change else "pg_advisory_xact_lock_shared"
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s)", [_LOCK])


def mark_changed(**_signal: object) -> None:
    """Makes every process read the entries again. Saving or deleting one calls this through its signal."""
    # A random token and not a counter, which would repeat itself after a rollback or a restored backup.
    Revision.objects.update_or_create(pk=1, defaults={"token": secrets.token_hex(16)})
