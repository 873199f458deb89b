"""What a GM prepares is only marked when it is deleted, and has a key for the act."""

import django.db.models.manager
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("encounters", "0006_one_encounter_a_key"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="encounter",
            options={"default_manager_name": "standing", "ordering": ["-pk"]},
        ),
        migrations.AlterModelManagers(
            name="encounter",
            managers=[
                ("standing", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AddField(
            model_name="encounter",
            name="is_deleted",
            field=models.BooleanField(default=False),
        ),
    ]
