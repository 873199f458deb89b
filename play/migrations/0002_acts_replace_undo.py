import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0013_act_titles"),
        ("play", "0001_initial"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="procedure",
            name="began",
        ),
        migrations.RemoveField(
            model_name="procedure",
            name="is_taken_back",
        ),
        migrations.RemoveField(
            model_name="procedure",
            name="minutes",
        ),
        migrations.AddField(
            model_name="fight",
            name="act",
            field=models.ForeignKey(
                help_text="That began it.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="fights",
                to="campaigns.act",
            ),
        ),
        migrations.AddField(
            model_name="procedure",
            name="act",
            field=models.ForeignKey(
                help_text="That it adds to.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="procedures",
                to="campaigns.act",
            ),
        ),
        migrations.AddField(
            model_name="procedure",
            name="has_changed",
            field=models.BooleanField(default=False, help_text="If so, cancelling it is taking its act back."),
        ),
    ]
