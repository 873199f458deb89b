import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0012_acts"),
        ("holdings", "0004_chronicle_line"),
    ]

    operations = [
        migrations.AddField(
            model_name="chronicleline",
            name="act",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="chronicle", to="campaigns.act"
            ),
        ),
        migrations.AddField(
            model_name="ledgerentry",
            name="act",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="ledger", to="campaigns.act"
            ),
        ),
        migrations.AlterField(
            model_name="ledgerentry",
            name="balance",
            field=models.PositiveBigIntegerField(default=0, help_text="The party's purse afterwards."),
        ),
    ]
