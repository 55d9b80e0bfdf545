from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def note_who_has_books(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    owners = apps.get_model("armybuilder", "Owner").objects.using(schema_editor.connection.alias)
    owners.filter(held__game__endswith="/list").update(has_books=True)


class Migration(migrations.Migration):
    dependencies = [
        ("armybuilder", "0005_books"),
    ]

    operations = [
        migrations.RunPython(note_who_has_books, migrations.RunPython.noop),
    ]
