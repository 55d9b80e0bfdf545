"""Reads what earlier releases stored, for the tests that it still opens whole."""

import gzip
import json
import sqlite3

from django.core.management import call_command
from django.db import connection

_restored_copies = {}  # by the backup's path


def holds(now, then):
    """A later release may add keys, and may change nothing."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def _lines_of(backup):
    return [json.loads(line) for line in gzip.decompress(backup.read_bytes()).splitlines()]


def migrations_in(backup):
    return [(app, name) for app, name in _lines_of(backup)[0]["migrations"]]


def tables_in(backup):
    """Each table's rows, oldest first, read without Muster. They follow the line that names their columns."""
    tables = {}
    for line in _lines_of(backup)[1:-1]:
        if isinstance(line, dict):
            columns = line["columns"]
            rows = tables[line["table"]] = []
        else:
            rows.append(dict(zip(columns, line, strict=True)))
    return tables


def restore_site(backup):
    """A restore takes seconds. On SQLite, later tests start from a copy of what the first one made."""
    if backup in _restored_copies:
        connection.ensure_connection()
        _restored_copies[backup].backup(connection.connection)
        return
    call_command("restore", backup)
    if connection.vendor == "sqlite":
        _restored_copies[backup] = sqlite3.connect(":memory:")
        connection.connection.backup(_restored_copies[backup])
