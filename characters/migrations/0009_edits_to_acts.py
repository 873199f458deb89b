"""Each edit in a sheet's history becomes an act. It is only to be read, since its other halves aren't known."""

from itertools import islice
from typing import Any

from django.db import migrations

AT_ONCE = 500


def edits_to_acts(apps: Any, schema_editor: Any) -> None:
    Act, Change = apps.get_model("campaigns", "Act"), apps.get_model("campaigns", "Change")
    columns = "character__campaign", "character__piece", "by", "by__name", "created", "cause", "procedure__is_secret"
    edits = apps.get_model("characters", "Edit").objects.order_by("pk").values(*columns, "changes").iterator()
    while batch := list(islice(edits, AT_ONCE)):
        acts = Act.objects.bulk_create(
            Act(
                campaign_id=edit["character__campaign"],
                by_id=edit["by"],
                person=edit["by__name"] or "",
                created=edit["created"],
                day=0,
                title=edit["cause"],
                is_secret=bool(edit["procedure__is_secret"]),
                is_final=True,
            )
            for edit in batch
        )
        Change.objects.bulk_create(
            Change(
                campaign_id=act.campaign_id,
                act=act,
                kind="character",
                record=edit["character__piece"],
                values=edit["changes"],
            )
            for act, edit in zip(acts, batch, strict=True)
        )


class Migration(migrations.Migration):
    dependencies = [("characters", "0008_holders"), ("campaigns", "0013_act_titles")]

    operations = [migrations.RunPython(edits_to_acts)]
