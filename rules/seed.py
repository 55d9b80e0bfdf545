"""Puts the book's entries into the database. It only adds, so an admin's edits survive every upgrade."""

from typing import Any

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.dispatch import Signal

from rules.catalogue import mark_changed
from rules.engine import mathain
from rules.engine.legions.catalogue import book_rows
from rules.models import ALL_MODELS, from_row

seeded = Signal()  # for whatever needs the catalogue to be there


def fully_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


@transaction.atomic
def seed() -> None:
    for section, rows in {**book_rows(), **mathain.shipped_rows()}.items():
        manager = ALL_MODELS[section]._default_manager
        held = set(manager.values_list("key", flat=True))
        manager.bulk_create(from_row(section, {**row, "custom": False}) for row in rows if row["key"] not in held)
    mark_changed()


def seed_after_migrate(**_signal: Any) -> None:
    if fully_migrated():
        seed()
        seeded.send(sender=None)
