"""What a GM prepares is only marked when it is deleted, and has a key for the act."""

import django.db.models.manager
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0010_acts_replace_undo"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="catalogueentry",
            options={
                "default_manager_name": "standing",
                "ordering": ["pk"],
                "verbose_name_plural": "catalogue entries",
            },
        ),
        migrations.AlterModelManagers(
            name="catalogueentry",
            managers=[
                ("standing", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AddField(
            model_name="catalogueentry",
            name="is_deleted",
            field=models.BooleanField(default=False),
        ),
    ]
