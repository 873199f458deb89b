"""Gives each page a key of its own. Adding the column gave them all the same one."""

from typing import Any

from django.db import migrations

from campaigns.models.keys import new_key


def fill(apps: Any, schema_editor: Any) -> None:
    pages = apps.get_model("campaigns", "Page").objects.using(schema_editor.connection.alias)
    for pk in list(pages.values_list("pk", flat=True)):
        pages.filter(pk=pk).update(key=new_key())


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0016_scenes")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
