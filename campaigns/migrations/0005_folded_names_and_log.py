from typing import Any

from django.db import migrations, models

JSON_COLUMNS = """SELECT table_name, column_name FROM information_schema.columns
    WHERE table_schema = current_schema() AND data_type = 'json'"""


def json_to_jsonb(apps: Any, editor: Any) -> None:
    """Version 0.1 made `json` columns on PostgreSQL. Django can't read those, so this precedes all that reads rows."""
    if editor.connection.vendor != "postgresql":
        return
    with editor.connection.cursor() as cursor:
        cursor.execute(JSON_COLUMNS)
        columns = cursor.fetchall()
    for table, column in columns:
        if table.startswith(("campaigns_", "characters_", "encounters_", "holdings_")):
            editor.execute(f"ALTER TABLE {editor.quote_name(table)} ALTER {editor.quote_name(column)} TYPE jsonb")


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0004_roll_tables"),
    ]

    operations = [
        migrations.RunPython(json_to_jsonb, migrations.RunPython.noop),
        migrations.AddField(
            model_name="account",
            name="folded_name",
            field=models.TextField(db_index=True, default="", editable=False),
        ),
        migrations.AddField(
            model_name="logentry",
            name="between_players",
            field=models.BooleanField(default=False, help_text="A whisper that had no GM at either end."),
        ),
        migrations.AddField(
            model_name="logentry",
            name="folded_for_gm",
            field=models.TextField(default="", editable=False),
        ),
        migrations.AddField(
            model_name="logentry",
            name="folded_for_players",
            field=models.TextField(default="", editable=False),
        ),
    ]
