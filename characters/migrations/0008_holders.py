import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0012_acts"),
        ("characters", "0007_procedure_in_play"),
    ]

    operations = [
        migrations.CreateModel(
            name="Holder",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(help_text="Its account in the ledger, on any server.", max_length=30)),
                ("kind", models.CharField(max_length=20)),
                ("document", models.JSONField(help_text="Its `Contents`.")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="holders", to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(models.F("campaign"), models.F("key"), name="one_holder_a_key")
                ],
            },
        ),
    ]
