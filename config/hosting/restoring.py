"""Replaces a site with a backup. backups.py describes the file.

A restore builds the file's tables in a scratch database, migrates that, and only then replaces the site's rows, in
one transaction. So an old file works, and a bad one harms nothing.
"""

import gzip
import json
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TextIO

from django.apps import apps
from django.apps.registry import Apps
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.core.management.sql import emit_post_migrate_signal
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from config.hosting import backups
from config.hosting.backups import BadBackup

SCRATCH = "scratch"  # the database's alias
ROWS_AT_A_TIME = 2_000

# Whatever a file that is cut short, or is something else altogether, can raise while it is read.
_SIGNS_OF_DAMAGE = (
    gzip.BadGzipFile,
    zlib.error,
    EOFError,
    ValueError,
    LookupError,
    TypeError,
    ValidationError,
    DatabaseError,
)


@contextmanager
def in_scratch_database(path: Path) -> Iterator[None]:
    """Holds the backup, migrated to today's tables, in the scratch database."""
    with tempfile.TemporaryDirectory() as folder:
        sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": Path(folder, "scratch"), "OPTIONS": {}}
        connections[SCRATCH] = DatabaseWrapper({**connection.settings_dict, **sqlite}, SCRATCH)
        try:
            _load(path)
            executor = MigrationExecutor(connections[SCRATCH])
            executor.migrate(executor.loader.graph.leaf_nodes())
            yield
        finally:
            connections[SCRATCH].close()
            del connections[SCRATCH]


@transaction.atomic
def replace_site() -> None:
    """Replace every table's rows with those in the scratch database."""
    models = backups.backed_up_models(apps)
    tables = [connection.ops.quote_name(model._meta.db_table) for model in models]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(f"LOCK TABLE {', '.join(tables)} IN EXCLUSIVE MODE")
        for table in tables:
            cursor.execute(f"DELETE FROM {table}")
        for model in models:
            _insert(model, backups.columns_of(model), backups.rows_of(model, SCRATCH), DEFAULT_DB_ALIAS)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    # This adds the entries and starter lists that Muster has gained since, and renews the catalogue's revision.
    emit_post_migrate_signal(verbosity=0, interactive=False, db=DEFAULT_DB_ALIAS)


def _load(path: Path) -> None:
    try:
        with gzip.open(path, "rt", encoding="utf-8") as file:
            registry = _build_tables(file)
            with transaction.atomic(SCRATCH):
                _fill_tables(file, registry)
    except _SIGNS_OF_DAMAGE:
        raise BadBackup(f"{path} is not a whole Muster backup. Nothing was changed.") from None


def _build_tables(file: TextIO) -> Apps:
    """Migrates the scratch database as far as the file's header says, and returns the models as they were then."""
    header = json.loads(file.readline())
    if header["muster_backup"] > backups.FORMAT:
        raise BadBackup(backups.FROM_A_LATER_MUSTER)
    migrations = [(app, name) for app, name in header["migrations"]]
    executor = MigrationExecutor(connections[SCRATCH])
    backups.check_migrations(migrations, known=executor.loader.graph.nodes)
    last_of_each_app = dict(sorted(migrations))
    return executor.migrate(list(last_of_each_app.items())).apps


def _fill_tables(file: TextIO, registry: Apps) -> None:
    heading = json.loads(file.readline())

    def rows_until_the_next_heading() -> Iterator[Sequence[object]]:
        nonlocal heading
        line = json.loads(file.readline())
        while isinstance(line, list):
            yield line
            line = json.loads(file.readline())
        heading = line

    while heading != backups.END:
        model = registry.get_model(heading["table"])
        with connections[SCRATCH].cursor() as cursor:  # a migration may have put rows in it
            cursor.execute(f'DELETE FROM "{model._meta.db_table}"')
        _insert(model, heading["columns"], rows_until_the_next_heading(), SCRATCH)
    file.readline()  # reading to the end is what checks the file's checksum


def _insert(model: type[Model], columns: list[str], rows: Iterator[Sequence[object]], database: str) -> None:
    instances = (model(**dict(zip(columns, row, strict=True))) for row in rows)
    while batch := list(islice(instances, ROWS_AT_A_TIME)):
        model._base_manager.using(database).bulk_create(batch)
