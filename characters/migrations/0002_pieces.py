from typing import Any

from django.db import migrations, models
from django.db.models.functions import Cast, Concat

import characters.models


def keep_the_pieces_that_fights_know(apps: Any, schema_editor: Any) -> None:
    apps.get_model("characters", "Character").objects.update(
        piece=Concat(models.Value("c"), Cast("pk", models.CharField()))
    )


class Migration(migrations.Migration):
    dependencies = [("characters", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="character",
            name="piece",
            field=models.CharField(
                default=characters.models.new_piece, help_text="Its id on a board, on any server.", max_length=20
            ),
        ),
        migrations.RunPython(keep_the_pieces_that_fights_know, migrations.RunPython.noop),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.UniqueConstraint(models.F("campaign"), models.F("piece"), name="one_character_a_piece"),
        ),
    ]
