from django.db import migrations, models

import armybuilder.models


class Migration(migrations.Migration):
    dependencies = [
        ("armybuilder", "0008_a_row_for_each_tap"),
    ]

    operations = [
        migrations.RemoveField("battle", "listed_taps"),
        migrations.AlterField(
            "battle", "join_token", models.CharField(default=armybuilder.models.new_token, max_length=26, unique=True)
        ),
    ]
