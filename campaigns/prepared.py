"""Queries that every move makes, turned into SQL once.

Building a queryset costs several times what SQLite takes to answer it, and a move and its push make about twenty.
"""

from collections.abc import Callable
from functools import cache
from inspect import signature
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)
_STAND_IN = 2**30 + 12345
"""The arguments are this and the numbers after it, while the SQL is being made."""


def _compiler(build: Callable[..., Any], count: int = 0) -> Callable[..., tuple[Any, str, list[Any]]]:
    stand_ins = range(_STAND_IN, _STAND_IN + (count or len(signature(build).parameters)))

    @cache
    def compiled() -> tuple[Any, str, tuple[Any, ...]]:
        rows = build(*stand_ins)
        return rows.model, *rows.query.sql_with_params()

    def bound(*arguments: object) -> tuple[Any, str, list[Any]]:
        model, sql, parameters = compiled()
        given = {str(stand_in): argument for stand_in, argument in zip(stand_ins, arguments, strict=True)}
        return model, sql, [given.get(str(parameter), parameter) for parameter in parameters]

    return bound


def prepared(build: "Callable[..., QuerySet[M]]", count: int = 0) -> Callable[..., list[M]]:
    """`build` takes numbers or words, and only compares columns with them. It can't use `select_related`."""
    bound = _compiler(build, count)

    def rows(*arguments: object) -> list[M]:
        model, sql, parameters = bound(*arguments)
        return list(model.objects.raw(sql, parameters))

    return rows


def prepared_values(build: Callable[..., Any]) -> Callable[..., list[tuple[Any, ...]]]:
    """The same for a `values_list` of numbers and words."""
    bound = _compiler(build)

    def rows(*arguments: object) -> list[tuple[Any, ...]]:
        with connection.cursor() as cursor:
            cursor.execute(*bound(*arguments)[1:])
            return list(cursor.fetchall())

    return rows


def within(campaign: Any, rows: list[M]) -> list[M]:
    """As a related manager would, so that no row fetches its campaign again."""
    for row in rows:
        row.campaign = campaign  # type: ignore[attr-defined]
    return rows
