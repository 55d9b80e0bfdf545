"""Statements of every click, written out: the ORM takes longer to build them than the database does to run them."""

from django.db import connection

from armybuilder.models import Army, Unit


def locked_army(pk: int) -> Army | None:
    """PostgreSQL locks the row. SQLite has locked the database, on beginning the transaction."""
    lock = " FOR UPDATE" if connection.features.has_select_for_update else ""
    return next(iter(Army.objects.raw(f"SELECT * FROM armybuilder_army WHERE id = %s{lock}", [pk])), None)


def units_of(army: Army) -> list[Unit]:
    sql = "SELECT * FROM armybuilder_unit WHERE army_id = %s AND NOT removed ORDER BY position, id"
    return list(Unit.with_removed.raw(sql, [army.pk]))


def drop_steps(army: Army, up_to: int) -> None:
    """Those that are undone go too."""
    with connection.cursor() as cursor:
        sql = "DELETE FROM armybuilder_step WHERE army_id = %s AND (undone IS NOT NULL OR number <= %s)"
        cursor.execute(sql, [army.pk, up_to])
