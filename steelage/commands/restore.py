"""`steelage restore`: replace the server's data with a backup."""

import argparse
import sqlite3

from django.conf import settings
from django.db import DatabaseError

from rules.engine.errors import Refused
from steelage import backups, cluster, ports


def run(options: argparse.Namespace) -> None:
    if ports.is_served():
        raise Refused(f"A server is running on {settings.DATA}. Stop it first.")
    try:
        with cluster.migrating() as is_served:
            if is_served:
                raise Refused("A server on another host is using this database. Stop it first.")
            kept = backups.restore(options.file, options.overwrite)
    except OSError as error:
        raise Refused(f"{error.filename or options.file} can't be used: {error.strerror}.") from error
    except (DatabaseError, sqlite3.DatabaseError) as error:
        raise Refused(f"{options.file} can't be restored, and the database is as it was: {error}") from error
    print(f"{options.file} is restored to {settings.DATA}." + (f"\nWhat was there is kept in {kept}." if kept else ""))
