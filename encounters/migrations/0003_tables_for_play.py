"""Fights move to the play app. Their tables are renamed here, and play takes them over as they are."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("encounters", "0002_map_pictures_and_fog")]

    operations = [
        migrations.AlterModelTable("fight", "play_fight"),
        migrations.AlterModelTable("revision", "play_revision"),
    ]
