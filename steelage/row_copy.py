"""Copying tables from one kind of database to the other.

The tables are as the source's own migrations left them, so data that an earlier version stored is copied as it is and
upgraded afterwards. `dumpdata` and `loaddata` know only today's models.
"""

import json
import re
import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from django.core.management.color import no_style
from django.db import DatabaseError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Field, JSONField, Model, TextField
from django.db.models.functions import Cast
from django.db.utils import ConnectionHandler

from rules.engine.errors import Refused

Migrations = set[tuple[str, str]]
Rows = Callable[[type[Model]], Iterable[Sequence[Any]]]
"""Gives a model's rows, each in the order of `columns_of`."""
_BATCH = 200
_NUL = re.compile(r"(?<!\\)((?:\\\\)*)\\u0000")


def columns_of(model: type[Model]) -> "list[Field[Any, Any]]":
    return [field for field in model._meta.concrete_fields if not field.generated]


@contextmanager
def sqlite_file(file: Path) -> Iterator[BaseDatabaseWrapper]:
    """A second connection, to a working copy that needn't survive a crash."""
    options = {"init_command": "PRAGMA synchronous=OFF"}
    settings = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": file, "OPTIONS": options}}
    with closing(ConnectionHandler(settings)["default"]) as opened:
        opened.alias = f"copy-{secrets.token_hex(4)}"
        connections[opened.alias] = opened
        try:
            yield opened
        finally:
            del connections[opened.alias]


def _models_after(applied: Migrations) -> list[type[Model]]:
    graph = MigrationLoader(None).graph
    state = graph.make_state([migration for migration in graph.nodes if migration in applied])
    return [MigrationRecorder.Migration, *state.apps.get_models(include_auto_created=True)]


def _parsed(text: str | None) -> Any:
    """SQLite can hold a NUL in JSON and PostgreSQL can't, so it becomes a replacement character."""
    if text is None:
        return None
    return json.loads(_NUL.sub(r"\1\\ufffd", text) if r"\u0000" in text else text)


def _stored_rows(source: BaseDatabaseWrapper, model: type[Model]) -> Iterable[Sequence[Any]]:
    """JSON is read as text, since version 0.1 kept it in a type of column that Django can't read."""
    columns = columns_of(model)
    read = [Cast(one.attname, TextField()) if isinstance(one, JSONField) else one.attname for one in columns]
    for row in model._base_manager.using(source.alias).order_by("pk").values_list(*read).iterator(_BATCH):
        yield [_parsed(cell) if isinstance(one, JSONField) else cell for one, cell in zip(columns, row, strict=True)]


def _insert(target: BaseDatabaseWrapper, model: type[Model], rows: Iterable[Sequence[Any]]) -> None:
    """Insert rows as they are. `bulk_create` would stamp each with today's date."""
    columns, quoted = columns_of(model), target.ops.quote_name
    names, blanks = ", ".join(quoted(str(column.column)) for column in columns), ", ".join(["%s"] * len(columns))
    values = (
        [column.get_db_prep_save(value, target) for column, value in zip(columns, row, strict=True)] for row in rows
    )
    with target.cursor() as cursor:
        while batch := list(islice(values, _BATCH)):
            try:
                cursor.executemany(f"INSERT INTO {quoted(model._meta.db_table)} ({names}) VALUES ({blanks})", batch)
            except DatabaseError as error:
                why = str(error).partition("\n")[0]
                raise Refused(
                    f"The {model._meta.verbose_name_plural} can't be copied to {target.display_name}: {why}. "
                    "Nothing was changed."
                ) from error


def fill(target: BaseDatabaseWrapper, applied: Migrations, rows: Rows, replacing: Sequence[str] = ()) -> None:
    """Fill the tables in one transaction. Foreign keys are checked as it ends, so their order doesn't matter."""
    models = _models_after(applied)
    with target.schema_editor() as editor:
        for table in replacing:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
        for model in models:
            if not model._meta.auto_created:
                editor.create_model(model)
        # Otherwise SQLite would check half the rows after a failure, and report that in place of the cause.
        with transaction.atomic(target.alias):
            for model in models:
                _insert(target, model, rows(model))
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            editor.execute(statement)


def copy(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper, replacing: Sequence[str] = ()) -> None:
    fill(target, set(MigrationRecorder(source).applied_migrations()), partial(_stored_rows, source), replacing)
