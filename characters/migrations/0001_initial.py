import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Character",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("document", models.JSONField(help_text="`profile`, and the system's own `sheet`.")),
                (
                    "stage",
                    models.CharField(
                        blank=True, help_text="The section that a half-made character has reached.", max_length=30
                    ),
                ),
                ("is_away", models.BooleanField(default=False)),
                ("is_retired", models.BooleanField(default=False)),
                (
                    "dice",
                    models.CharField(
                        choices=[("auto", "Roll for me"), ("tap", "Tap to roll"), ("typed", "Type my own dice")],
                        default="tap",
                        max_length=10,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="characters", to="campaigns.campaign"
                    ),
                ),
                (
                    "lent_to",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="borrowed",
                        to="campaigns.member",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="characters",
                        to="campaigns.member",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Procedure",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=200)),
                ("state", models.BinaryField()),
                ("is_secret", models.BooleanField(default=False)),
                ("is_open", models.BooleanField(default=True)),
                ("is_taken_back", models.BooleanField(default=False)),
                ("began", models.PositiveBigIntegerField(help_text="The campaign's clock before it.")),
                ("sequel", models.JSONField(default=dict, help_text="What another app is to do with the result.")),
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
                        on_delete=django.db.models.deletion.CASCADE, related_name="procedures", to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Edit",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("cause", models.CharField(blank=True, max_length=200)),
                ("changes", models.JSONField(help_text="The old and the new value, by path.")),
                (
                    "by",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="campaigns.member"
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="edits", to="characters.character"
                    ),
                ),
                (
                    "procedure",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="edits",
                        to="characters.procedure",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="CatalogueEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=30)),
                ("slug", models.CharField(max_length=80)),
                ("name", models.CharField(max_length=60)),
                ("document", models.JSONField()),
                (
                    "is_starter",
                    models.BooleanField(default=False, help_text="Shipped with Steel Age, and not edited since."),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="catalogue", to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "catalogue entries",
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(models.F("campaign"), models.F("slug"), name="one_entry_a_slug")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="procedure",
            index=models.Index(fields=["campaign", "is_open"], name="characters__campaig_73f8b9_idx"),
        ),
    ]
