"""The tables stay, as the play app's."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("encounters", "0003_tables_for_play"), ("play", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RemoveField("fight", "head"),
                migrations.DeleteModel("Revision"),
                migrations.DeleteModel("Fight"),
            ]
        )
    ]
