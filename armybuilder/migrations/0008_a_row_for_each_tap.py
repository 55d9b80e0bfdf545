"""By itself, since PostgreSQL cannot change a table in the transaction that has changed its rows."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from armybuilder.models import new_token


def give_each_tap_a_row(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    battles = apps.get_model("armybuilder", "Battle").objects.using(database)
    stored_tap = apps.get_model("armybuilder", "StoredTap")
    for key in list(battles.values_list("pk", flat=True)):
        taps = battles.values_list("listed_taps", flat=True).get(pk=key)
        stored_tap.objects.using(database).bulk_create(
            stored_tap(battle_id=key, place=place, document={"id": f"first-{place}", **tap})
            for place, tap in enumerate(taps)
        )
        battles.filter(pk=key).update(join_token=new_token(), tap_count=len(taps))


class Migration(migrations.Migration):
    dependencies = [
        ("armybuilder", "0007_two_phones"),
    ]

    operations = [
        migrations.RunPython(give_each_tap_a_row),
    ]
