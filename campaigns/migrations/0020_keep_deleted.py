"""What a GM prepares is only marked when it is deleted, and has a key for the act."""

from typing import Any

from django.db import migrations, models

import campaigns.models.keys


def fill_keys(apps: Any, schema_editor: Any) -> None:
    """Adding the column gave every row the same one."""
    rows = apps.get_model("campaigns", "RollTable")._base_manager.using(schema_editor.connection.alias)
    for pk in list(rows.values_list("pk", flat=True)):
        rows.filter(pk=pk).update(key=campaigns.models.keys.new_key())


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0019_starters_seen"),
    ]

    operations = [
        migrations.AddField(
            model_name="rolltable",
            name="key",
            field=models.CharField(
                default=campaigns.models.keys.new_key,
                editable=False,
                help_text="Names it on any server.",
                max_length=12,
            ),
        ),
        migrations.RunPython(fill_keys, migrations.RunPython.noop),
    ]
