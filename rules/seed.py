"""Puts the entries that Muster ships into the database, and corrects them. An admin's edits survive every upgrade.

With nothing to do it writes nothing, so a site whose disk is full can still start.
"""

from collections.abc import Sequence

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.dispatch import Signal

from rules.catalogue import mark_changed
from rules.corrections import CORRECTIONS, Correction, EntryCorrection
from rules.engine import mathain
from rules.engine.entry_rows import Row
from rules.engine.legions.catalogue import book_rows
from rules.models import ALL_MODELS, Entry, Revision

seeded = Signal()  # for whatever needs the catalogue to be there. It is given the `corrections` that are due.

_NOT_EDITS = ("retired", "former_names")


def fully_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


@transaction.atomic
def seed() -> None:
    revision = Revision.objects.first()
    due = CORRECTIONS[revision.corrections_had :] if revision else CORRECTIONS
    added = 0
    for section, rows in {**book_rows(), **mathain.shipped_rows()}.items():
        added += _add_missing(section, rows)
        _correct(section, rows, due)
    if added or due:
        mark_changed()
        Revision.objects.update(corrections_had=len(CORRECTIONS))
    seeded.send(sender=None, corrections=due)


def _as_shipped(section: str, row: Row) -> Entry:
    return ALL_MODELS[section].from_row({**row, "custom": False})


def _add_missing(section: str, rows: Sequence[Row]) -> int:
    entries = ALL_MODELS[section]._default_manager
    held = set(entries.values_list("key", flat=True))
    return len(entries.bulk_create(_as_shipped(section, row) for row in rows if row["key"] not in held))


def _correct(section: str, rows: Sequence[Row], due: Sequence[Correction]) -> None:
    corrections = [fix for fix in due if isinstance(fix, EntryCorrection) and fix.section == section]
    if not corrections:
        return
    entries = ALL_MODELS[section]._default_manager
    held = {entry.key: entry for entry in entries.all()}
    for row in rows:
        was: dict[str, object] = {}
        for correction in reversed(corrections):  # the oldest says what this site was given
            if not correction.keys or row["key"] in correction.keys:
                was |= correction.was
        entry = held[str(row["key"])]
        if was and _editable_fields(entry) == _editable_fields(_as_shipped(section, {**row, **was})):
            today = _as_shipped(section, row).row()
            entries.filter(pk=entry.pk).update(**{field: today[field] for field in was})


def _editable_fields(entry: Entry) -> Row:
    return {field: value for field, value in entry.row().items() if field not in _NOT_EDITS}


def seed_after_migrate(**_signal: object) -> None:
    """Migrating only part of the way can leave tables that today's entries do not fit."""
    if fully_migrated():
        seed()
