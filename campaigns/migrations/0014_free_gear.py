from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0013_act_titles"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="free_gear",
            field=models.BooleanField(
                default=False,
                help_text="Otherwise, once a character is made, its gear comes from a purchase, a gift, loot or the GM.",
                verbose_name="Players can take gear freely",
            ),
        ),
    ]
