"""Procedures move to the play app. Their table is renamed here, and play takes it over as it is."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("characters", "0005_fold_foes"), ("holdings", "0002_ledger_procedure")]

    operations = [
        migrations.RenameIndex("procedure", new_name="waiting_procedures", old_name="characters__campaig_73f8b9_idx"),
        migrations.AlterModelTable("procedure", "play_procedure"),
    ]
