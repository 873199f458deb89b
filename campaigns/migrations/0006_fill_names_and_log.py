from typing import Any

from django.db import migrations

from rules.common.folding import fold


def fold_names(apps: Any, schema_editor: Any) -> None:
    for account in apps.get_model("campaigns", "Account").objects.all():
        account.folded_name = fold(account.username)
        account.save(update_fields=["folded_name"])


def fold_the_log(apps: Any, schema_editor: Any) -> None:
    entries, columns = apps.get_model("campaigns", "LogEntry").objects, ["folded_for_gm", "folded_for_players"]
    last = 0
    while batch := list(entries.filter(pk__gt=last).order_by("pk")[:2000]):
        for entry in batch:
            for_players = entry.for_gm if entry.sender_id else entry.for_players
            entry.folded_for_gm = fold(entry.for_gm["text"])
            entry.folded_for_players = fold(for_players["text"]) if for_players else ""
        # Several times quicker than bulk_update.
        entries.bulk_create(batch, update_conflicts=True, update_fields=columns, unique_fields=["id"])
        last = batch[-1].pk


def mark_whispers(apps: Any, schema_editor: Any) -> None:
    """Earlier roles weren't kept. Anyone but a campaign's first member may have been a player when they whispered."""
    for campaign in apps.get_model("campaigns", "Campaign").objects.all():
        founder = campaign.members.order_by("pk").first()
        whispers = campaign.log.filter(recipient__isnull=False)
        if founder and founder.role == "gm":
            whispers = whispers.exclude(sender=founder).exclude(recipient=founder)
        whispers.update(between_players=True)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0005_folded_names_and_log")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop) for step in (fold_names, fold_the_log, mark_whispers)
    ]
