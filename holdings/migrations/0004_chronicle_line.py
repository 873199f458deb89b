import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("holdings", "0003_procedure_in_play")]

    operations = [
        migrations.RenameModel("Deed", "ChronicleLine"),
        migrations.AlterField(
            "ChronicleLine",
            "campaign",
            models.ForeignKey("campaigns.campaign", django.db.models.deletion.CASCADE, related_name="chronicle"),
        ),
        migrations.AlterField(
            "ChronicleLine",
            "passage",
            models.ForeignKey(
                "holdings.passage", django.db.models.deletion.CASCADE, null=True, related_name="chronicle"
            ),
        ),
    ]
