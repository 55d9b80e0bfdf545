"""Fills an empty database as the release that wrote a backup had it, with no later migration.

python -m tests.config.old_site BACKUP
"""

import sys
from pathlib import Path

import django
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from tests.stored import migrations_in, tables_in


def build(backup):
    last_of_each_app = dict(sorted(migrations_in(backup)))
    old_apps = MigrationExecutor(connection).migrate(list(last_of_each_app.items())).apps
    tables = {old_apps.get_model(name): rows for name, rows in tables_in(backup).items()}
    with transaction.atomic(), connection.cursor() as cursor:
        for model, rows in tables.items():
            cursor.execute(f'DELETE FROM "{model._meta.db_table}"')  # a migration may have put rows in it
            model._base_manager.bulk_create(model(**row) for row in rows)
        for statement in connection.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)


if __name__ == "__main__":
    django.setup()
    build(Path(sys.argv[1]))
