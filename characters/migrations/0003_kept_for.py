import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_fill_names_and_log"),
        ("characters", "0002_pieces"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="kept_for",
            field=models.ForeignKey(
                blank=True,
                help_text="Its player, while they are a spectator.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="kept_characters",
                to="campaigns.member",
            ),
        ),
    ]
