"""The tables exist already: the apps that had these models have just renamed them."""

import django.db.models.deletion
from django.db import migrations, models

import campaigns.models.campaign


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0011_stored_versions"),
        ("characters", "0006_table_for_play"),
        ("encounters", "0003_tables_for_play"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Fight",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("name", models.CharField(max_length=80)),
                        (
                            "stored_map",
                            models.TextField(help_text="JSON. It never changes, so revisions leave it out."),
                        ),
                        (
                            "stored_backdrop",
                            models.JSONField(default=dict, help_text="Empty if the map has no picture."),
                        ),
                        ("is_mapless", models.BooleanField(default=False)),
                        ("is_open", models.BooleanField(default=True)),
                        (
                            "log_start",
                            models.PositiveBigIntegerField(
                                default=0, help_text="The last entry of the log before it began."
                            ),
                        ),
                        (
                            "salt",
                            models.CharField(
                                default=campaigns.models.campaign.new_token,
                                help_text="Changed by undo, which renews every token.",
                                max_length=32,
                            ),
                        ),
                        (
                            "ahead",
                            models.JSONField(default=list, help_text="Undone revisions, the next to redo first."),
                        ),
                        (
                            "is_paused",
                            models.BooleanField(
                                default=False, help_text="After an undo, nothing rolls or plays by itself."
                            ),
                        ),
                        ("kept_dice", models.JSONField(default=list, help_text="Dice that are to come up again.")),
                        (
                            "kept_until",
                            models.PositiveIntegerField(default=0, help_text="The last round in which they do."),
                        ),
                        ("gm_types_dice", models.BooleanField(default=False, help_text="For the foes and allies.")),
                        ("piloted", models.JSONField(default=list, help_text="Pieces, `unit:NAME` and `foes`.")),
                        ("habits", models.JSONField(default=list, help_text="Pieces whose standing answers are on.")),
                        ("ping", models.JSONField(default=dict)),
                        (
                            "campaign",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="fights",
                                to="campaigns.campaign",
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
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("compressed", models.BinaryField()),
                        (
                            "dice",
                            models.JSONField(
                                default=list, help_text="The command's rolls, each as owner and purpose, then faces."
                            ),
                        ),
                        ("stored_shroud", models.JSONField(default=dict, help_text="The fog, and the foes under it.")),
                        (
                            "fight",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE, related_name="revisions", to="play.fight"
                            ),
                        ),
                        (
                            "parent",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.DO_NOTHING,
                                related_name="children",
                                to="play.revision",
                            ),
                        ),
                    ],
                ),
                migrations.AddField(
                    model_name="fight",
                    name="head",
                    field=models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="play.revision"
                    ),
                ),
                migrations.CreateModel(
                    name="Procedure",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("title", models.CharField(max_length=200)),
                        ("state", models.BinaryField()),
                        ("is_secret", models.BooleanField(default=False)),
                        ("is_open", models.BooleanField(default=True)),
                        ("is_taken_back", models.BooleanField(default=False)),
                        ("began", models.PositiveBigIntegerField(help_text="The campaign's clock before it.")),
                        (
                            "sequel",
                            models.JSONField(default=dict, help_text="What another app is to do with the result."),
                        ),
                        ("minutes", models.PositiveIntegerField(default=0)),
                        (
                            "by",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.member"
                            ),
                        ),
                        (
                            "campaign",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="procedures",
                                to="campaigns.campaign",
                            ),
                        ),
                    ],
                    options={
                        "ordering": ["pk"],
                        "indexes": [models.Index(fields=["campaign", "is_open"], name="waiting_procedures")],
                    },
                ),
            ]
        )
    ]
