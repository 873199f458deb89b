from django.db import migrations, models

import campaigns.models.campaign


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="picture",
            name="key",
            field=models.CharField(default=campaigns.models.campaign.new_token, max_length=32),
        ),
        migrations.AddConstraint(
            model_name="picture",
            constraint=models.UniqueConstraint(models.F("campaign"), models.F("key"), name="one_picture_a_key"),
        ),
    ]
