import django.db.models.deletion
from django.db import migrations, models

import campaigns.models.campaign


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
        ("characters", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Encounter",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=80)),
                ("stored_plan", models.JSONField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="encounters", to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("stored_plan", models.JSONField()),
                ("is_ahead", models.BooleanField(default=False)),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="drafts", to="encounters.encounter"
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Fight",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=80)),
                ("stored_map", models.TextField(help_text="JSON. It never changes, so revisions leave it out.")),
                ("is_mapless", models.BooleanField(default=False)),
                ("is_open", models.BooleanField(default=True)),
                (
                    "log_start",
                    models.PositiveBigIntegerField(default=0, help_text="The last entry of the log before it began."),
                ),
                (
                    "salt",
                    models.CharField(
                        default=campaigns.models.campaign.new_token,
                        help_text="Changed by undo, which renews every token.",
                        max_length=32,
                    ),
                ),
                ("ahead", models.JSONField(default=list, help_text="Undone revisions, the next to redo first.")),
                (
                    "is_paused",
                    models.BooleanField(default=False, help_text="After an undo, nothing rolls or plays by itself."),
                ),
                ("kept_dice", models.JSONField(default=list, help_text="Dice that are to come up again.")),
                ("kept_until", models.PositiveIntegerField(default=0, help_text="The last round in which they do.")),
                ("gm_types_dice", models.BooleanField(default=False, help_text="For the foes and allies.")),
                ("piloted", models.JSONField(default=list, help_text="Pieces, `unit:NAME` and `foes`.")),
                ("habits", models.JSONField(default=list, help_text="Pieces whose standing answers are on.")),
                ("ping", models.JSONField(default=dict)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="fights", to="campaigns.campaign"
                    ),
                ),
                ("characters", models.ManyToManyField(related_name="fights", to="characters.character")),
                (
                    "encounter",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="fights",
                        to="encounters.encounter",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("compressed", models.BinaryField()),
                (
                    "dice",
                    models.JSONField(
                        default=list, help_text="The command's rolls, each as owner and purpose, then faces."
                    ),
                ),
                (
                    "fight",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="revisions", to="encounters.fight"
                    ),
                ),
                (
                    "parent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="children",
                        to="encounters.revision",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="fight",
            name="head",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="encounters.revision"
            ),
        ),
    ]
