from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0009_edits_to_acts"),
    ]

    operations = [
        migrations.DeleteModel(
            name="Edit",
        ),
    ]
