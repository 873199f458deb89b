"""The table stays, as the play app's."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0006_table_for_play"), ("holdings", "0003_procedure_in_play")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "edit",
                    "procedure",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="edits",
                        to="play.procedure",
                    ),
                ),
                migrations.DeleteModel("Procedure"),
            ]
        )
    ]
