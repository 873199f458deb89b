from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0010_record_signed_in_devices"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="stored_versions",
            field=models.JSONField(default=dict, help_text="How many of the rules' upgrades its rows have had."),
        ),
    ]
