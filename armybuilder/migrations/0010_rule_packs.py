import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import armybuilder.models


class Migration(migrations.Migration):
    dependencies = [
        ("armybuilder", "0009_no_list_of_taps"),
    ]

    operations = [
        migrations.CreateModel(
            name="Pack",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.CharField(default=armybuilder.models.new_slug, max_length=12, unique=True)),
                ("token", models.CharField(default=armybuilder.models.new_token, max_length=26, unique=True)),
                ("document", models.JSONField()),
                ("version", models.PositiveIntegerField(default=1)),
                ("updated", models.DateTimeField(default=django.utils.timezone.now)),
                ("armies", models.ManyToManyField(related_name="+", to="armybuilder.army")),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="packs",
                        to="armybuilder.owner",
                    ),
                ),
            ],
        ),
    ]
