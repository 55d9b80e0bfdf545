"""A whole site as one file that any database can read: gzipped JSON, a line for each table and then each row.

The file names the migrations that its tables are at. A restore builds those tables in a scratch database, migrates
that, and only then replaces the site's rows, in one transaction. So an old file works, and a bad one harms nothing.
"""

import gzip
import json
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.core.management.sql import emit_post_migrate_signal
from django.db import DatabaseError, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

FORMAT = 1
SCRATCH = "scratch"
PASSING = ("sessions", "axes")  # apps whose rows are not worth keeping
END = {"end": True}
NO_SITE = "There is no site here yet. Start Muster once, or check MUSTER_DATA_DIR and DATABASE_URL."


class BadBackup(Exception):
    pass


def _kept(registry: Any) -> list[type[Model]]:
    found = registry.get_models(include_auto_created=True)
    return [model for model in found if not model._meta.proxy and model._meta.app_label not in PASSING]


def _columns(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


def _rows(model: type[Model], database: str) -> Iterator[Any]:
    return model._base_manager.using(database).order_by("pk").values_list(*_columns(model)).iterator()


@contextmanager
def _one_moment() -> Iterator[None]:
    """Reads see the site as it was when this began, and no player has to wait."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield
            return
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _lines() -> Iterator[Any]:
    loader = MigrationExecutor(connection).loader
    if not (applied := sorted(key for key in loader.applied_migrations if key[0] not in PASSING)):
        raise BadBackup(NO_SITE)
    _check_known(applied, loader.graph.nodes)
    yield {"muster_backup": FORMAT, "migrations": applied}
    for model in _kept(loader.project_state(applied).apps):
        yield {"table": model._meta.label_lower, "columns": _columns(model)}
        yield from _rows(model, "default")
    yield END


def _check_known(migrations: Iterable[tuple[str, str]], known: Any) -> None:
    if not all(key in known for key in migrations):
        raise BadBackup("This is from a later Muster. Update Muster first.")


def site_name() -> str:
    """For messages, since a command run with the wrong settings finds another site."""
    name = connection.settings_dict["NAME"]
    return str(name) if connection.vendor == "sqlite" else f"the PostgreSQL database {name}"


def _is_replaceable(path: Path) -> bool:
    """An earlier backup, or an empty file such as mktemp makes."""
    if not path.is_file():
        return False
    try:
        with gzip.open(path) as file:
            return not path.stat().st_size or file.read(16) == b'{"muster_backup"'
    except (gzip.BadGzipFile, zlib.error, EOFError):
        return False


def back_up(path: Path) -> None:
    if path.exists() and not _is_replaceable(path):
        raise BadBackup(f"{path} exists and is not a Muster backup, so it was left alone. Give another name.")
    # Written aside, where only this user can read it, and then moved: a failure leaves an older backup whole.
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        with gzip.open(draft := Path(folder, "backup"), "wt", compresslevel=6, encoding="utf-8") as file, _one_moment():
            file.writelines(json.dumps(line, default=lambda moment: moment.isoformat()) + "\n" for line in _lines())
        draft.chmod(0o600)
        draft.replace(path)


@contextmanager
def staged(path: Path) -> Iterator[None]:
    """Holds the backup, migrated to today's tables, in the scratch database."""
    with tempfile.TemporaryDirectory() as folder:
        wanted = {"ENGINE": "django.db.backends.sqlite3", "NAME": Path(folder, "scratch"), "OPTIONS": {}}
        connections[SCRATCH] = DatabaseWrapper({**connection.settings_dict, **wanted}, SCRATCH)
        try:
            _load(path)
            executor = MigrationExecutor(connections[SCRATCH])
            executor.migrate(executor.loader.graph.leaf_nodes())
            yield
        finally:
            connections[SCRATCH].close()
            del connections[SCRATCH]


def _load(path: Path) -> None:
    try:
        with gzip.open(path, "rt", encoding="utf-8") as file:
            lines = map(json.loads, file)
            header, executor = next(lines), MigrationExecutor(connections[SCRATCH])
            if header["muster_backup"] > FORMAT:
                raise BadBackup("This is from a later Muster. Update Muster first.")
            _check_known(wanted := [(app, name) for app, name in header["migrations"]], executor.loader.graph.nodes)
            registry = executor.migrate(list(dict(sorted(wanted)).items())).apps  # to each app's last
            with transaction.atomic(SCRATCH):
                _load_tables(lines, registry)
    except (
        gzip.BadGzipFile,
        zlib.error,
        EOFError,
        StopIteration,
        ValueError,
        LookupError,
        TypeError,
        ValidationError,
        DatabaseError,
    ):
        raise BadBackup(f"{path} is not a whole Muster backup. Nothing was changed.") from None


def _load_tables(lines: Iterator[Any], registry: Any) -> None:
    heading = next(lines)

    def rows() -> Iterator[Any]:
        nonlocal heading
        while isinstance(line := next(lines, None), list):
            yield line
        heading = line

    while heading != END:
        model = registry.get_model(heading["table"])
        with connections[SCRATCH].cursor() as cursor:  # a migration may have put rows in it
            cursor.execute(f'DELETE FROM "{model._meta.db_table}"')
        _insert(model, heading["columns"], rows(), SCRATCH)
    next(lines, None)  # reading to the end is what checks the file's checksum


def _insert(model: type[Model], columns: list[str], rows: Iterator[Any], database: str) -> None:
    while batch := [model(**dict(zip(columns, row, strict=True))) for row in islice(rows, 2_000)]:
        model._base_manager.using(database).bulk_create(batch)


@transaction.atomic
def replace_site() -> None:
    """With what is staged."""
    models = _kept(apps)
    tables = [connection.ops.quote_name(model._meta.db_table) for model in models]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(f"LOCK TABLE {', '.join(tables)} IN EXCLUSIVE MODE")
        for table in tables:
            cursor.execute(f"DELETE FROM {table}")
        for model in models:
            _insert(model, _columns(model), _rows(model, SCRATCH), "default")
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    emit_post_migrate_signal(0, False, "default")  # adds what Muster has gained since, and renews the revision
