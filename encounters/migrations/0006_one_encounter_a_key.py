from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0015_stage"),
        ("encounters", "0005_keys"),
    ]

    operations = [
        migrations.AddConstraint(
            model_name="encounter",
            constraint=models.UniqueConstraint(models.F("campaign"), models.F("key"), name="one_encounter_a_key"),
        ),
    ]
