from typing import Any

from django.db import migrations

from characters.models import USUAL_GRADE
from rules.common.folding import fold


def fold_foes(apps: Any, schema_editor: Any) -> None:
    foes = apps.get_model("characters", "CatalogueEntry").objects.filter(kind="foe")
    for id in list(foes.values_list("pk", flat=True)):
        name, foe = foes.values_list("name", "document").get(pk=id)
        foes.filter(pk=id).update(folded_text=fold(f"{name} {foe.get('text', '')} {foe.get('grade', USUAL_GRADE)}"))


class Migration(migrations.Migration):
    dependencies = [("characters", "0004_folded_foes"), ("campaigns", "0005_folded_names_and_log")]

    operations = [migrations.RunPython(fold_foes, migrations.RunPython.noop)]
