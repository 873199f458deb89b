"""What it takes for several processes to be one server. PostgreSQL's advisory locks let them see each other."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from zlib import crc32

from django.conf import settings
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper

from campaigns.live import redis_client
from rules.engine.errors import Refused

_MIGRATING, _SERVING = 0x57EE1, 0x57EE2
_OTHERS = """SELECT objid FROM pg_locks WHERE locktype = 'advisory' AND classid = %s AND pid <> pg_backend_pid()
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"""


def _is_postgres() -> bool:
    return connection.vendor == "postgresql"


def _outside_the_pool() -> closing[BaseDatabaseWrapper]:
    own = connection.copy()
    del own.settings_dict["OPTIONS"]["pool"]
    return closing(own)


def check_database() -> None:
    """Raise the reason why PostgreSQL can't be reached. The pool would say only that it had timed out."""
    if _is_postgres():
        with _outside_the_pool() as own:
            own.ensure_connection()


def check(workers: int) -> None:
    if workers > 1 and not redis_client.is_shared():
        raise Refused(
            "Several workers need Redis, or a move made through one wouldn't reach the players on another. "
            "Set REDIS_URL and DATABASE_URL, or leave out --workers."
        )
    if workers > 1 and not _is_postgres():
        raise Refused(
            "Several workers need PostgreSQL. SQLite has one writer at a time, so they would only wait for each other. "
            "Set DATABASE_URL, or leave out --workers."
        )
    if _is_postgres():
        with connection.cursor() as cursor:
            cursor.execute("SHOW max_connections")
            most = int(cursor.fetchone()[0])
        if workers > 1 and (wanted := workers * settings.MAX_CONNECTIONS) >= most:
            raise Refused(
                f"{workers} workers may open {wanted} connections, and PostgreSQL allows {most} in all. "
                "Raise its max_connections, or use fewer workers."
            )
    redis_client.attempt(lambda: redis_client.client().ping(), lambda: None)


@contextmanager
def _holding(lock: str, *numbers: int) -> Iterator[set[int]]:
    """Hold an advisory lock.

    On a connection of its own, so PostgreSQL lets go however we end. It gives the other servers' marks.
    """
    if not _is_postgres():
        yield set()
        return
    with _outside_the_pool() as own, own.cursor() as cursor:
        cursor.execute(f"SELECT {lock}(%s, %s)", numbers)
        cursor.execute(_OTHERS, [_SERVING])
        yield {mark for (mark,) in cursor.fetchall()}


@contextmanager
def migrating() -> Iterator[bool]:
    """Hold the lock that lets one host migrate at a time, and yield whether any is serving."""
    with _holding("pg_advisory_lock", _MIGRATING, 0) as others:
        yield bool(others)


@contextmanager
def serving() -> Iterator[None]:
    """Hold this server's lock for as long as it runs.

    Each server's lock carries a mark of its secret key, or 0 if it has no Redis and so must be alone.
    """
    mark = crc32(settings.REDIS_PREFIX.encode()) // 2 if redis_client.is_shared() else 0
    with _holding("pg_advisory_lock_shared", _SERVING, mark) as others:
        if others and 0 in {mark, *others}:
            raise Refused(
                "Another server is using this database. To serve together, both need the same REDIS_URL, "
                "or a move made through one wouldn't reach the players on the other."
            )
        if others - {mark}:
            raise Refused(
                "Another server is using this database with another secret key, so each would sign out the other's "
                f"players. Copy its secret-key file to {settings.DATA}."
            )
        yield
