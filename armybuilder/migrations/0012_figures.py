import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("armybuilder", "0011_events"),
    ]

    operations = [
        migrations.AddField(
            model_name="owner",
            name="has_figures",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="OwnedFigures",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("book_key", models.CharField(max_length=64)),
                ("troop_key", models.CharField(max_length=64)),
                ("book_name", models.CharField(max_length=120)),
                ("troop_name", models.CharField(max_length=120)),
                ("owned", models.PositiveIntegerField()),
                ("painted", models.PositiveIntegerField()),
                ("per_stand", models.PositiveIntegerField()),
                ("updated", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "owner",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="figures",
                        to="armybuilder.owner",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("owner", "book_key", "troop_key"), name="one_count_a_troop_type")
                ],
            },
        ),
    ]
