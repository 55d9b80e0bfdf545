"""Writes a whole site to one file that any database can read. restoring.py reads it back.

The file is gzipped JSON, a value to a line: a header that names the migrations which its tables are at, then for each
table a heading and its rows, and last of all END.
"""

import gzip
import json
import tempfile
import zlib
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from django.apps.registry import Apps
from django.db import DEFAULT_DB_ALIAS, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

FORMAT = 1
END = {"end": True}
FIRST_BYTES = b'{"muster_backup"'
APPS_LEFT_OUT = ("sessions", "axes")  # their rows are not worth keeping
NO_SITE = "There is no site here yet. Start Muster once, or check MUSTER_DATA_DIR and DATABASE_URL."
FROM_A_LATER_MUSTER = "This is from a later Muster. Update Muster first."

Migration = tuple[str, str]  # its app's label and its name


class BadBackup(Exception):
    """A backup that cannot be written or restored, with the reason."""


def back_up(path: Path) -> None:
    if path.exists() and not _is_replaceable(path):
        raise BadBackup(f"{path} exists and is not a Muster backup, so it was left alone. Give another name.")
    # Written aside, where only this user can read it, and then moved: a failure leaves an older backup whole.
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        unfinished = Path(folder, "backup")
        with gzip.open(unfinished, "wt", compresslevel=6, encoding="utf-8") as file, _consistent_reads():
            for line in _lines():
                file.write(json.dumps(line, default=_date_as_text) + "\n")
        unfinished.chmod(0o600)
        unfinished.replace(path)


def _is_replaceable(path: Path) -> bool:
    """Whether it is an earlier backup, or an empty file such as mktemp makes."""
    if not path.is_file():
        return False
    if path.stat().st_size == 0:
        return True
    try:
        with gzip.open(path) as file:
            return file.read(len(FIRST_BYTES)) == FIRST_BYTES
    except (gzip.BadGzipFile, zlib.error, EOFError):
        return False


@contextmanager
def _consistent_reads() -> Iterator[None]:
    """Reads see the site as it was when this began, and no player has to wait."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield
            return
        cursor.execute("BEGIN DEFERRED")  # atomic() would take SQLite's write lock
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _lines() -> Iterator[object]:
    loader = MigrationLoader(connection)
    applied = sorted((app, name) for app, name in loader.applied_migrations if app not in APPS_LEFT_OUT)
    if not applied:
        raise BadBackup(NO_SITE)
    check_migrations(applied, known=loader.graph.nodes)
    yield {"muster_backup": FORMAT, "migrations": applied}
    # The models as the database has them, which is not as today's code does if an upgrade is still to come.
    for model in backed_up_models(loader.project_state(applied).apps):
        yield {"table": model._meta.label_lower, "columns": columns_of(model)}
        yield from rows_of(model, DEFAULT_DB_ALIAS)
    yield END


def _date_as_text(value: date) -> str:
    return value.isoformat()


def check_migrations(migrations: Iterable[Migration], known: Container[Migration]) -> None:
    if not all(migration in known for migration in migrations):
        raise BadBackup(FROM_A_LATER_MUSTER)


def backed_up_models(registry: Apps) -> list[type[Model]]:
    models = registry.get_models(include_auto_created=True)
    return [model for model in models if not model._meta.proxy and model._meta.app_label not in APPS_LEFT_OUT]


def columns_of(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


def rows_of(model: type[Model], database: str) -> Iterator[tuple[object, ...]]:
    return model._base_manager.using(database).order_by("pk").values_list(*columns_of(model)).iterator()


def site_name() -> str:
    """For messages, since a command run with the wrong settings finds another site."""
    name = connection.settings_dict["NAME"]
    return str(name) if connection.vendor == "sqlite" else f"the PostgreSQL database {name}"
