from typing import Any

from django.db import migrations, models

import campaigns.models.keys


def give_each_its_own(apps: Any, schema_editor: Any) -> None:
    Encounter = apps.get_model("encounters", "Encounter")
    for pk in Encounter.objects.values_list("pk", flat=True):
        Encounter.objects.filter(pk=pk).update(key=campaigns.models.keys.new_key())


class Migration(migrations.Migration):
    dependencies = [
        ("encounters", "0004_fights_in_play"),
    ]

    operations = [
        migrations.AddField(
            model_name="encounter",
            name="key",
            field=models.CharField(
                default=campaigns.models.keys.new_key,
                help_text="Names it on any server, for exits and acts.",
                max_length=12,
            ),
        ),
        migrations.RunPython(give_each_its_own, migrations.RunPython.noop),
    ]
