import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0003_map_pictures_and_fog"),
    ]

    operations = [
        migrations.CreateModel(
            name="RollTable",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=80)),
                ("paste", models.TextField(help_text="As the GM gave it, like `dice` and `is_list`, for editing.")),
                ("dice", models.CharField(blank=True, max_length=100)),
                ("is_list", models.BooleanField(default=False)),
                (
                    "document",
                    models.JSONField(
                        help_text="How it was read. A better reader mustn't change a table that is in use."
                    ),
                ),
                ("is_shared", models.BooleanField(default=False)),
                ("is_deleted", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="roll_tables", to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
