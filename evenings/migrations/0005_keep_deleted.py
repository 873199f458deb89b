"""What a GM prepares is only marked when it is deleted, and has a key for the act."""

import django.db.models.manager
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("evenings", "0004_unsent_messages"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="scene",
            options={"default_manager_name": "standing", "ordering": ["-pk"]},
        ),
        migrations.AlterModelOptions(
            name="sceneperson",
            options={"default_manager_name": "standing", "ordering": ["pk"], "verbose_name_plural": "people in scenes"},
        ),
        migrations.AlterModelManagers(
            name="scene",
            managers=[
                ("standing", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AlterModelManagers(
            name="sceneperson",
            managers=[
                ("standing", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AddField(
            model_name="scene",
            name="is_deleted",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="sceneperson",
            name="is_deleted",
            field=models.BooleanField(default=False),
        ),
    ]
