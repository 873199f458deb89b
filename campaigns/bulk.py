"""Writing thousands of rows quickly. The ORM builds its SQL for each value, and would do so under the write lock."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model


def _execute(model: Any, sql: str, names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    fields = [model._meta.get_field(name) for name in names]
    values = [
        [field.get_db_prep_save(value, connection) for field, value in zip(fields, row, strict=True)] for row in rows
    ]
    if values:
        with connection.cursor() as cursor:
            cursor.executemany(sql, values)


def _column(model: Any, name: str) -> str:
    return f'"{model._meta.get_field(name).column}"'


def insert(model: type[Model], names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Each row has a value for each named field. No default is filled in."""
    columns, blanks = ", ".join(_column(model, name) for name in names), ", ".join(["%s"] * len(names))
    _execute(model, f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({blanks})', names, rows)


def update(model: type[Model], name: str, values: Iterable[tuple[Any, int]]) -> None:
    """Set one field, from pairs of a value and a row's id."""
    sql = f'UPDATE "{model._meta.db_table}" SET {_column(model, name)} = %s WHERE "id" = %s'
    _execute(model, sql, [name, "id"], values)
