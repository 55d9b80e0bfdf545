from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def note_what_is_whose(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The edit links that guests have kept are their only way back. Recovery links are made when first shown."""
    database = schema_editor.connection.alias
    armies = apps.get_model("armybuilder", "Army").objects.using(database)
    frozen = apps.get_model("armybuilder", "FrozenRoster").objects.using(database)
    armies.filter(owner__isnull=False, owner__user=None).update(edit_link_recovers=True)
    frozen.update(army_owner=models.Subquery(armies.filter(pk=models.OuterRef("army")).values("owner")))


class Migration(migrations.Migration):
    dependencies = [
        ("armybuilder", "0003_ownership"),
    ]

    operations = [
        migrations.RunPython(note_what_is_whose, migrations.RunPython.noop),
    ]
