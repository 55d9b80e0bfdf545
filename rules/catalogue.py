"""The live catalogue. Each process holds it in memory, and one query tells whether an admin has changed it."""

import secrets
from functools import lru_cache
from typing import Any

from rules.engine import mathain
from rules.engine.legions.catalogue import Catalogue, book, freeze
from rules.models import MATHAIN_MODELS, MODELS, Entry, Revision


def current_revision() -> str:
    return Revision.objects.values_list("token", flat=True).get()


def current_catalogue() -> Catalogue:
    return catalogue_at(current_revision())


def catalogue_at(revision: str | None) -> Catalogue:
    """None stands for the book's own, which needs no database."""
    return book() if revision is None else _load(revision)


@lru_cache(maxsize=1)
def _load(revision: str) -> Catalogue:
    return freeze(_rows(MODELS))


@lru_cache(maxsize=2)
def mathain_at(revision: str | None) -> mathain.Catalogue:
    return mathain.freeze(mathain.shipped_rows() if revision is None else _rows(MATHAIN_MODELS))


def _rows(models: dict[str, type[Entry]]) -> dict[str, list[dict[str, Any]]]:
    return {section: [entry.row() for entry in model._default_manager.all()] for section, model in models.items()}


def mark_changed(**_signal: Any) -> None:
    # A random token and not a counter, which would repeat itself after a rollback or a restored backup.
    Revision.objects.update_or_create(pk=1, defaults={"token": secrets.token_hex(16)})
