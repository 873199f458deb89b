from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0004_roll_tables"),
    ]

    operations = [
        migrations.AddField(
            model_name="account",
            name="folded_name",
            field=models.TextField(db_index=True, default="", editable=False),
        ),
        migrations.AddField(
            model_name="logentry",
            name="between_players",
            field=models.BooleanField(default=False, help_text="A whisper that had no GM at either end."),
        ),
        migrations.AddField(
            model_name="logentry",
            name="folded_for_gm",
            field=models.TextField(default="", editable=False),
        ),
        migrations.AddField(
            model_name="logentry",
            name="folded_for_players",
            field=models.TextField(default="", editable=False),
        ),
    ]
