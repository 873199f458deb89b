from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("encounters", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="fight",
            name="stored_backdrop",
            field=models.JSONField(default=dict, help_text="Empty if the map has no picture."),
        ),
        migrations.AddField(
            model_name="revision",
            name="stored_shroud",
            field=models.JSONField(default=dict, help_text="The fog, and the foes under it."),
        ),
    ]
