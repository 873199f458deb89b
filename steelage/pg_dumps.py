"""Reading the `pg_dump` file that version 0.1 put in a backup of PostgreSQL."""

import json
import re
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from django.db.models import BinaryField, Field, JSONField, Model

from rules.engine.errors import Malformed, Refused
from steelage import row_copy

PART = "steelage.pgdump"
_ESCAPES = dict(zip("bfnrtv", "\b\f\n\r\t\v", strict=True))


def _unescaped(cell: str) -> str | None:
    r"""One value of PostgreSQL's COPY text.

    >>> _unescaped(r"a\tb\\n"), _unescaped(r"\N")
    ('a\tb\\n', None)
    """
    return None if cell == r"\N" else re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), cell)


def _table(dump: Path, table: str) -> Iterator[dict[str, str | None]]:
    with TemporaryFile("w+", encoding="utf-8", newline="\n", dir=dump.parent) as script:
        command = ["pg_restore", "--data-only", f"--table={table}", "--file=-", str(dump)]
        try:
            ran = subprocess.run(command, stdout=script, stderr=subprocess.PIPE, text=True, check=False)
        except FileNotFoundError as error:
            raise Refused(
                "That backup was taken with pg_dump, and reading it needs pg_restore, which isn't on the PATH. "
                "Install PostgreSQL's client programs (postgresql-client on Debian). Nothing was changed."
            ) from error
        if ran.returncode:
            raise Refused(f"pg_restore failed, and nothing was changed:\n{ran.stderr.strip()}")
        script.seek(0)
        lines = (line.rstrip("\r\n") for line in script)
        if not (heading := next((line for line in lines if line.startswith("COPY ")), None)):
            raise Malformed(f"That backup is damaged: it has no table {table}. Nothing was changed.")
        names = re.findall(r"\w+", heading[heading.rindex("(") : heading.rindex(")")])
        for line in iter(partial(next, lines), r"\."):
            yield dict(zip(names, map(_unescaped, line.split("\t")), strict=True))


def _value(column: "Field[Any, Any]", text: str | None) -> Any:
    if text is None:
        return None
    if isinstance(column, BinaryField):
        return bytes.fromhex(text.removeprefix(r"\x"))
    return json.loads(text) if isinstance(column, JSONField) else column.to_python(text)


def _rows(dump: Path, model: type[Model]) -> Iterator[list[Any]]:
    columns = row_copy.columns_of(model)
    for row in _table(dump, model._meta.db_table):
        yield [_value(column, row[str(column.column)]) for column in columns]


def to_sqlite(dump: Path, file: Path) -> None:
    applied = {(str(row["app"]), str(row["name"])) for row in _table(dump, "django_migrations")}
    with row_copy.sqlite_file(file) as target:
        row_copy.fill(target, applied, partial(_rows, dump))
