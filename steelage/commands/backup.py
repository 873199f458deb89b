"""`steelage backup`: write everything that the server stores to one file."""

import argparse
import errno
import sqlite3

from django.conf import settings
from django.db import DatabaseError

from rules.engine.errors import Refused
from steelage import backups


def run(options: argparse.Namespace) -> None:
    try:
        backups.back_up(options.file)
    except OSError as error:
        where = f" It is put together in {settings.DATA}, which needs room too." if error.errno == errno.ENOSPC else ""
        raise Refused(f"{options.file} can't be written: {error.strerror}.{where}") from error
    except (DatabaseError, sqlite3.DatabaseError) as error:
        raise Refused(f"The database can't be copied to {settings.DATA}, where a backup is made: {error}.") from error
    print(f"Everything is in {options.file}. It holds the means to sign in, so keep it private.")
