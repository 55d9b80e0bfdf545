import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("armybuilder", "0002_commands"),
    ]

    operations = [
        migrations.AddField(
            model_name="army",
            name="recovery_token",
            field=models.CharField(blank=True, max_length=26, null=True, unique=True),
        ),
        migrations.AddField(
            model_name="army",
            name="edit_link_recovers",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="frozenroster",
            name="army_owner",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="frozen_of_own_armies",
                to="armybuilder.owner",
            ),
        ),
        migrations.AddField(
            model_name="frozenroster",
            name="summary",
            field=models.JSONField(default=dict),
        ),
    ]
