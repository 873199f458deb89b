"""Writing rows quickly: thousands at once, or the few of every move.

The ORM builds its SQL afresh for each value, which costs more than the database's own work, and is done under the lock.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

Encoded = list[Any]
_AT_ONCE = 50


class Statement:
    """One statement, run for many rows. They can be encoded before the lock is taken."""

    def __init__(self, model: Any, sql: str, names: Sequence[str]) -> None:
        self.sql, self.fields = sql, [model._meta.get_field(name) for name in names]

    def encode(self, rows: Iterable[Sequence[Any]]) -> list[Encoded]:
        connection = connections[DEFAULT_DB_ALIAS]
        return [
            [field.get_db_prep_save(value, connection) for field, value in zip(self.fields, row, strict=True)]
            for row in rows
        ]

    def run(self, rows: list[Encoded]) -> None:
        if rows:
            with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
                cursor.executemany(self.sql, rows)


def _columns(model: Any, names: Iterable[str]) -> list[str]:
    return [f'"{model._meta.get_field(name).column}"' for name in names]


def inserting(model: type[Model], names: Sequence[str], replacing_by: Sequence[str] = ()) -> Statement:
    """No default is filled in. A row replaces the one that has the same values in `replacing_by`."""
    columns, blanks = ", ".join(_columns(model, names)), ", ".join(["%s"] * len(names))
    sql = f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({blanks})'
    if replacing_by:
        rest = _columns(model, [name for name in names if name not in replacing_by])
        sql += f" ON CONFLICT ({', '.join(_columns(model, replacing_by))}) DO UPDATE SET "
        sql += ", ".join(f"{column} = excluded.{column}" for column in rest)
    return Statement(model, sql, names)


def updating(model: type[Model], name: str) -> Statement:
    """Sets one field, from pairs of a value and a row's id."""
    sql = f'UPDATE "{model._meta.db_table}" SET {_columns(model, [name])[0]} = %s WHERE "id" = %s'
    return Statement(model, sql, [name, "id"])


def insert(model: type[Model], names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    statement = inserting(model, names)
    statement.run(statement.encode(rows))


def update(model: type[Model], name: str, values: Iterable[tuple[Any, int]]) -> None:
    statement = updating(model, name)
    statement.run(statement.encode(values))


@cache
def _new_rows(model: Any, count: int) -> Statement:
    names = [field.name for field in model._meta.concrete_fields if not field.primary_key]
    statement = inserting(model, names)
    statement.sql += f", ({', '.join(['%s'] * len(names))})" * (count - 1) + ' RETURNING "id"'
    return statement


def create(*rows: Model) -> None:
    """As `bulk_create` does: defaults and `pre_save` count, each row gets its id, and no signal is sent."""
    connection = connections[DEFAULT_DB_ALIAS]
    for first in range(0, len(rows), _AT_ONCE):
        batch = rows[first : first + _AT_ONCE]
        statement = _new_rows(type(batch[0]), len(batch))
        encoded = statement.encode([field.pre_save(row, True) for field in statement.fields] for row in batch)
        with connection.cursor() as cursor:
            cursor.execute(statement.sql, [value for values in encoded for value in values])
            for row, (id,) in zip(batch, sorted(cursor.fetchall()), strict=True):
                row.pk, row._state.adding, row._state.db = id, False, DEFAULT_DB_ALIAS
