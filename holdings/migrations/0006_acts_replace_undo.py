import django.db.models.deletion
import django.db.models.manager
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0013_act_titles"),
        ("holdings", "0005_acts"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="ledgerentry",
            name="passage",
        ),
        migrations.RemoveField(
            model_name="chronicleline",
            name="passage",
        ),
        migrations.AlterModelOptions(
            name="storedrecord",
            options={"default_manager_name": "standing", "ordering": ["pk"]},
        ),
        migrations.AlterModelManagers(
            name="storedrecord",
            managers=[
                ("standing", django.db.models.manager.Manager()),
            ],
        ),
        migrations.RemoveField(
            model_name="ledgerentry",
            name="balance",
        ),
        migrations.RemoveField(
            model_name="ledgerentry",
            name="procedure",
        ),
        migrations.RemoveField(
            model_name="ledgerentry",
            name="reverses",
        ),
        migrations.AddField(
            model_name="defence",
            name="outcome",
            field=models.ForeignKey(
                help_text="That confirmed it.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.act",
            ),
        ),
        migrations.AddField(
            model_name="storedrecord",
            name="is_struck_out",
            field=models.BooleanField(default=False, help_text="Kept with its note and map, in case it comes back."),
        ),
        migrations.DeleteModel(
            name="Passage",
        ),
    ]
