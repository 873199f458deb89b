"""Copying a whole database to a file and back, in each database's own way."""

import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from django.apps import apps
from django.db import connection
from django.db.backends.postgresql.client import DatabaseClient

from rules.engine.errors import Refused

Migrations = set[tuple[str, str]]


class Sqlite:
    title, part = "SQLite", "steelage.sqlite3"

    def __init__(self) -> None:
        self.file = Path(connection.settings_dict["NAME"])

    @staticmethod
    def _copy(source: Path, copy: Path) -> None:
        """SQLite's own way, which takes one moment of a database that is being written to."""
        with closing(sqlite3.connect(source, timeout=20)) as one, closing(sqlite3.connect(copy, timeout=20)) as twin:
            one.backup(twin)

    def exists(self) -> bool:
        return self.file.exists()

    def holds_anything(self) -> bool:
        """It raises `sqlite3.DatabaseError` if the file is ruined."""
        if not self.exists():
            return False
        with closing(sqlite3.connect(self.file)) as opened:
            has_table = opened.execute("SELECT 1 FROM sqlite_master WHERE name = 'campaigns_account'").fetchone()
            return bool(has_table and opened.execute("SELECT 1 FROM campaigns_account").fetchone())

    def dump(self, copy: Path) -> None:
        self._copy(self.file, copy)

    def migrations_in(self, copy: Path) -> Migrations:
        with closing(sqlite3.connect(copy)) as database:
            if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise sqlite3.DatabaseError
            return set(database.execute("SELECT app, name FROM django_migrations"))

    def load(self, copy: Path) -> None:
        self._copy(copy, self.file)


def _run(program: str, *arguments: str | Path, connects: bool = True) -> str:
    # The password goes in the environment, where other users can't read it.
    words, secrets = DatabaseClient.settings_to_cmd_args_env(connection.settings_dict, ["--no-password", "--dbname"])
    command = [program, *arguments, *(words[1:] if connects else ())]
    try:
        ran = subprocess.run(command, env=os.environ | (secrets or {}), capture_output=True, text=True, check=False)
    except FileNotFoundError as error:
        raise Refused(
            f"Backups of PostgreSQL need {program}, which isn't on the PATH. Install its client programs "
            "(postgresql-client on Debian), in the database's version. Nothing was changed."
        ) from error
    if ran.returncode:
        raise Refused(f"{program} failed, and nothing was changed:\n{ran.stderr.strip()}")
    return ran.stdout


class Postgres:
    """Tables that aren't Steel Age's are neither copied nor touched."""

    title, part = "PostgreSQL", "steelage.pgdump"

    def _tables(self) -> list[str]:
        ours = ("django_", *[f"{app.label}_" for app in apps.get_app_configs()])
        tables = connection.introspection.table_names()
        return [connection.ops.quote_name(table) for table in tables if table.startswith(ours)]

    def exists(self) -> bool:
        return bool(self._tables())

    def holds_anything(self) -> bool:
        has_table = '"campaigns_account"' in self._tables()
        return has_table and apps.get_model("campaigns", "Account").objects.exists()

    def dump(self, copy: Path) -> None:
        _run("pg_dump", "--format=custom", "--file", copy, *[f"--table={table}" for table in self._tables()])

    def migrations_in(self, copy: Path) -> Migrations:
        script = _run("pg_restore", "--data-only", "--table=django_migrations", "--file=-", copy, connects=False)
        rows = [line.split("\t") for line in script.splitlines()]
        return {(row[1], row[2]) for row in rows if len(row) == 4}

    def load(self, copy: Path) -> None:
        """In one transaction. pg_restore's own --clean would trip over the tables that a later version has added."""
        script = copy.with_suffix(".sql")
        _run("pg_restore", "--no-owner", "--no-privileges", "--file", script, copy, connects=False)
        clearing = [f"--command=DROP TABLE {', '.join(tables)} CASCADE"] if (tables := self._tables()) else []
        _run("psql", "--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", *clearing, "--file", script)


def database() -> Sqlite | Postgres:
    return Sqlite() if connection.vendor == "sqlite" else Postgres()
