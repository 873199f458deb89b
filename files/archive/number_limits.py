"""The range of every number in an archive. Sheets and entries state narrower ones of their own."""

from typing import Any

from django.db import models

from rules.common.clock import DAY, MAX_CLOCK
from rules.common.holdings.records import MAX_COINS
from rules.common.wording import with_article
from rules.engine.errors import Malformed

MAX_NUMBER, MAX_ID = 2**31 - 1, 2**63 - 1
_COLUMNS = {"clock": MAX_CLOCK, "mark": MAX_ID, "log_start": MAX_ID}
"""Any other stops at `MAX_COINS`, which leaves a counter room to rise on either database."""
_ANY_SIZE = {"ahead", "for_gm", "for_players"}
"""Columns of ids, and of lines that are only shown."""
_LOOPED_OVER = {"ap": 9999, "days": 9999, "minutes": 9999 * DAY}
"""The rules do some work for each one of these."""


def _check(number: Any, least: int, most: int, what: str) -> None:
    if not least <= number <= most:
        raise Malformed(f"{what} is {number!s:.30}, and must be from {least:,} to {most:,}.")


def check_column(column: "models.Field[Any, Any]", value: Any) -> None:
    what = f"{with_article(str(column.model._meta.verbose_name))}'s {column.verbose_name}"
    if isinstance(column, models.IntegerField):
        if type(value) is not int:
            raise Malformed(f"{what} isn't a whole number.")
        _check(value, 0, _COLUMNS.get(column.name, MAX_COINS), what)
    elif isinstance(column, models.DateTimeField):
        _check(column.to_python(value).year, 1970, 3000, f"the year of {what}")
    elif isinstance(column, models.JSONField) and column.name not in _ANY_SIZE:
        check_document(value, what, column.name)


def check_document(value: Any, what: str, key: str = "") -> None:
    if isinstance(value, dict):
        for name, inner in value.items():
            check_document(inner, what, name)
    elif isinstance(value, list):
        for inner in value:
            check_document(inner, what, key)
    elif isinstance(value, int | float) and abs(value) > (most := _LOOPED_OVER.get(key, MAX_NUMBER)):
        _check(value, -most, most, f"“{key:.40}” in {what}")
