from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_picture_keys"),
    ]

    operations = [
        migrations.AddField(
            model_name="picture",
            name="is_map",
            field=models.BooleanField(default=False),
        ),
    ]
