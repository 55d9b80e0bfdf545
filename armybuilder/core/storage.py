"""Telling a full or unwritable disk from a fault of Muster's own."""

import errno
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.cache import cache
from django.db import DatabaseError, transaction

_SQLITE_FAULTS = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN}
_PRIMARY_CODE = 0xFF  # SQLite keeps its detail in the higher bits
_POSTGRESQL_FAULTS = {"53100", "25006"}  # the disk is full; the database is read-only
_SYSTEM_FAULTS = {errno.ENOSPC, errno.EDQUOT, errno.EROFS}

REMEMBERED_SECONDS = 60
_KEY = "storage-fault"

logger = logging.getLogger(__name__)


def is_storage_fault(error: BaseException) -> bool:
    cause = error.__cause__ or error  # Django wraps the driver's error
    if isinstance(cause, sqlite3.Error):
        return getattr(cause, "sqlite_errorcode", 0) & _PRIMARY_CODE in _SQLITE_FAULTS
    if isinstance(cause, OSError):
        return cause.errno in _SYSTEM_FAULTS
    return getattr(cause, "sqlstate", None) in _POSTGRESQL_FAULTS


def is_busy(error: BaseException) -> bool:
    """SQLite's writers wait in no order, so on an overloaded machine one can be passed over until it gives up."""
    return getattr(error.__cause__, "sqlite_errorcode", 0) & _PRIMARY_CODE == sqlite3.SQLITE_BUSY


def note_fault(error: BaseException) -> None:
    """It is logged once a minute, since each open builder keeps trying."""
    if cache.add(_KEY, str(error), timeout=REMEMBERED_SECONDS):
        logger.error("Cannot write to the database, or to the data folder %s: %s", settings.DATA_DIR, error)


def recent_fault() -> str:
    fault: str = cache.get(_KEY, "")
    return fault


@contextmanager
def if_there_is_room() -> Iterator[None]:
    """For a write that only saves work later, so that pages can still be read when the disk is full."""
    try:
        with transaction.atomic():
            yield
    except DatabaseError as error:
        if not is_storage_fault(error):
            raise
        note_fault(error)
