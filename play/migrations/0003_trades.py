from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0002_acts_replace_undo"),
    ]

    operations = [
        migrations.AddField(
            model_name="revision",
            name="trader",
            field=models.CharField(
                blank=True, help_text="The piece whose things it changed from outside.", max_length=20
            ),
        ),
    ]
