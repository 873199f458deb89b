"""Copying the whole database to a file and back. The file is SQLite's, whichever database the server uses."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.apps import apps
from django.db import connection

from files.snapshot import snapshot
from steelage import row_copy


def migrations_in(copy: Path) -> row_copy.Migrations:
    """The migrations applied in a copy. It raises `sqlite3.DatabaseError` if the file is damaged."""
    with closing(sqlite3.connect(copy)) as database:
        if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise sqlite3.DatabaseError
        return set(database.execute("SELECT app, name FROM django_migrations"))


class Sqlite:
    def __init__(self) -> None:
        self.file = Path(connection.settings_dict["NAME"])

    @staticmethod
    def _copy(source: Path, copy: Path) -> None:
        """Copy with SQLite's backup API, which takes one moment of a database that is being written to."""
        with closing(sqlite3.connect(source, timeout=20)) as one, closing(sqlite3.connect(copy, timeout=20)) as twin:
            one.backup(twin)

    def exists(self) -> bool:
        return self.file.exists()

    def holds_anything(self) -> bool:
        """Whether the database has any data. It raises `sqlite3.DatabaseError` if the file is ruined."""
        if not self.exists():
            return False
        with closing(sqlite3.connect(self.file)) as opened:
            has_table = opened.execute("SELECT 1 FROM sqlite_master WHERE name = 'campaigns_account'").fetchone()
            return bool(has_table and opened.execute("SELECT 1 FROM campaigns_account").fetchone())

    def dump(self, copy: Path) -> None:
        self._copy(self.file, copy)

    def load(self, copy: Path) -> None:
        self._copy(copy, self.file)


class Postgres:
    """Dumps and loads a PostgreSQL database. Tables that aren't Steel Age's are neither copied nor touched."""

    def _tables(self) -> list[str]:
        ours = ("django_", *[f"{app.label}_" for app in apps.get_app_configs()])
        return [table for table in connection.introspection.table_names() if table.startswith(ours)]

    def exists(self) -> bool:
        return bool(self._tables())

    def holds_anything(self) -> bool:
        return "campaigns_account" in self._tables() and apps.get_model("campaigns", "Account").objects.exists()

    def dump(self, copy: Path) -> None:
        with snapshot(), row_copy.sqlite_file(copy) as target:
            row_copy.copy(connection, target)

    def load(self, copy: Path) -> None:
        with row_copy.sqlite_file(copy) as source:
            row_copy.copy(source, connection, replacing=self._tables())


def database() -> Sqlite | Postgres:
    return Sqlite() if connection.vendor == "sqlite" else Postgres()
