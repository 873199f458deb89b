from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0014_free_gear"),
    ]

    operations = [
        migrations.AddField(
            model_name="act",
            name="is_minor",
            field=models.BooleanField(default=False, help_text="Such as a step on a map. No list of acts shows it."),
        ),
        migrations.AddField(
            model_name="campaign",
            name="stage",
            field=models.CharField(blank=True, help_text="What every screen shows, as `kind:key`.", max_length=40),
        ),
    ]
