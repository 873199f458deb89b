import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import campaigns.models.keys


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0011_stored_versions"),
    ]

    operations = [
        migrations.CreateModel(
            name="Act",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "key",
                    models.CharField(
                        default=campaigns.models.keys.new_key,
                        help_text="For pages, where a gap in the ids would betray a secret.",
                        max_length=12,
                    ),
                ),
                ("person", models.CharField(blank=True, max_length=60)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("day", models.PositiveIntegerField()),
                ("title", models.CharField(max_length=200)),
                (
                    "is_secret",
                    models.BooleanField(default=False, help_text="Only the GMs and whoever did it read its title."),
                ),
                (
                    "is_dated",
                    models.BooleanField(default=True, help_text="It happened on its day, and goes if that day does."),
                ),
                (
                    "needs_gm",
                    models.BooleanField(default=False, help_text="Dice were rolled, or someone else had a part in it."),
                ),
                (
                    "is_final",
                    models.BooleanField(
                        default=False, help_text="Only part of it is known, so it can't be taken back."
                    ),
                ),
                ("is_taken_back", models.BooleanField(default=False)),
                (
                    "by",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="campaigns.member"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="acts", to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="logentry",
            name="act",
            field=models.ForeignKey(
                help_text="On its first line.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="log",
                to="campaigns.act",
            ),
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(help_text="The name of a `RecordKind`.", max_length=20)),
                ("record", models.CharField(help_text="Its key, which is the same on any server.", max_length=80)),
                (
                    "values",
                    models.JSONField(help_text="Before and after, by path. The empty path is the whole record."),
                ),
                (
                    "act",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="changes", to="campaigns.act"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddConstraint(
            model_name="act",
            constraint=models.UniqueConstraint(models.F("campaign"), models.F("key"), name="one_act_a_key"),
        ),
        migrations.AddIndex(
            model_name="change",
            index=models.Index(fields=["campaign", "kind", "record", "id"], name="changes_of_a_record"),
        ),
    ]
