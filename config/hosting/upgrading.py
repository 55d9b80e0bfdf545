"""Brings the database up to date, keeping a copy of an SQLite one first."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

_LOCK = 0x4D757374  # any number that Muster's processes agree on


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Several processes may start on one PostgreSQL database at the same moment."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_LOCK])
    try:
        yield
    finally:
        connection.close()


def dated_backup(stem: str, extension: str) -> Path:
    folder = settings.DATA_DIR / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"{stem}-{timezone.now():%Y%m%d-%H%M%S-%f}.{extension}"


def upgrade() -> Path | None:
    """Returns the copy, if it made one."""
    executor = MigrationExecutor(connection)
    applied = executor.loader.applied_migrations
    graph = executor.loader.graph
    if any(app in ("armybuilder", "rules") and (app, name) not in graph.nodes for app, name in applied):
        raise ImproperlyConfigured("this database is from a later Muster. Update Muster, or restore a backup.")
    will_change = applied and executor.migration_plan(graph.leaf_nodes())
    copy = _copy_sqlite_database() if will_change and connection.vendor == "sqlite" else None
    call_command("migrate", interactive=False, verbosity=0)
    return copy


def _copy_sqlite_database() -> Path:
    path = dated_backup("before-upgrade", "sqlite3")
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
    return path
