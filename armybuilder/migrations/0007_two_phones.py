import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("armybuilder", "0006_who_has_books"),
    ]

    operations = [
        migrations.RenameField("battle", "taps", "listed_taps"),
        migrations.AddField("battle", "join_token", models.CharField(max_length=26, null=True)),
        migrations.AddField(
            "battle",
            "opponent",
            models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="battles_joined",
                to="armybuilder.owner",
            ),
        ),
        migrations.AddField("battle", "tap_count", models.PositiveIntegerField(default=0)),
        migrations.AddField("battle", "tap_bytes", models.PositiveIntegerField(default=0)),
        migrations.AddField("battle", "turn", models.PositiveSmallIntegerField(default=1)),
        migrations.AddField("battle", "scores", models.JSONField(default=list)),
        migrations.AddField("battle", "is_finished", models.BooleanField(default=False)),
        migrations.CreateModel(
            name="StoredTap",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("place", models.PositiveIntegerField()),
                ("document", models.JSONField()),
                (
                    "battle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="taps", to="armybuilder.battle"
                    ),
                ),
            ],
            options={
                "ordering": ["place"],
                "constraints": [models.UniqueConstraint(fields=("battle", "place"), name="one_tap_in_each_place")],
            },
        ),
    ]
