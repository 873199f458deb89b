from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0003_kept_for"),
    ]

    operations = [
        migrations.AddField(
            model_name="catalogueentry",
            name="folded_text",
            field=models.TextField(default="", editable=False),
        ),
    ]
