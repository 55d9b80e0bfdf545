"""Puts the entries that Muster ships into the database. It only adds, so an admin's edits survive every upgrade."""

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.dispatch import Signal

from rules.catalogue import mark_changed
from rules.engine import mathain
from rules.engine.legions.catalogue import book_rows
from rules.models import ALL_MODELS

seeded = Signal()  # for whatever needs the catalogue to be there


def fully_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


@transaction.atomic
def seed() -> None:
    shipped = {**book_rows(), **mathain.shipped_rows()}
    for section, rows in shipped.items():
        model = ALL_MODELS[section]
        held = set(model._default_manager.values_list("key", flat=True))
        missing = [model.from_row({**row, "custom": False}) for row in rows if row["key"] not in held]
        model._default_manager.bulk_create(missing)
    mark_changed()


def seed_after_migrate(**_signal: object) -> None:
    """Migrating only part of the way can leave tables that today's entries do not fit."""
    if fully_migrated():
        seed()
        seeded.send(sender=None)
