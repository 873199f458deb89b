"""`steelage` itself on PostgreSQL: workers, what it refuses, and backups."""

import os
import shutil
import signal
import socket
from contextlib import suppress

import psycopg
import pytest

from tests.cluster.hosts import children_of, host
from tests.cluster.services import free_port
from tests.faults.remotes import until
from tests.files.lived_in import packed, parts_of
from tests.steelage.test_cli import Device

DATABASE = "steelage.sqlite3"


def sql(server, statement):
    with psycopg.connect(server.environment["DATABASE_URL"]) as database:
        cursor = database.execute(statement)
        return cursor.fetchone()[0] if cursor.description else None


def campaigns(server):
    return sql(server, "SELECT count(*) FROM campaigns_campaign")


def refusal(server, *arguments):
    failed = server.run(*arguments)
    assert (failed.returncode, "Traceback" in failed.stderr) == (1, False), failed.stderr
    return failed.stderr


def workers_of(server):
    def is_worker(pid):
        with suppress(FileNotFoundError), open(f"/proc/{pid}/maps") as maps:  # noqa: PTH123
            return "uvloop" in maps.read()

    return set(filter(is_worker, children_of(server.process.pid)))


def test_a_worker_that_dies_is_replaced_and_none_outlives_the_server(tmp_path):
    with host(tmp_path, "--workers", "2") as server:
        links, gm = server.demo(), Device(server)
        gm.submit(links["gm"])
        until(lambda: len(workers_of(server)) == 2)
        os.kill(killed := workers_of(server).pop(), signal.SIGKILL)
        until(lambda: len(workers_of(server) - {killed}) == 2)
        assert all("regions" in gm.first_push(links["table"]) for _ in range(6))
        server.stop(kill=True)

        def is_free():
            with suppress(OSError), socket.create_server(("127.0.0.1", server.port)):
                return True

        until(is_free)


@pytest.mark.parametrize(
    ("environment", "workers", "why"),
    [
        ({"REDIS_URL": ""}, 2, "need Redis"),
        ({"DATABASE_URL": "sqlite://:memory:"}, 2, "need PostgreSQL"),
        ({}, 64, "max_connections"),
        ({"REDIS_URL": "localhost"}, 1, "REDIS_URL must begin"),
        ({"DATABASE_URL": "postgres://nobody@127.0.0.1:{unused}/none"}, 1, "DATABASE_URL can't be used"),
    ],
)
def test_a_set_up_that_would_not_work_is_refused(tmp_path, environment, workers, why):
    server = host(tmp_path, **{name: value.format(unused=free_port()) for name, value in environment.items()})
    assert why in refusal(server, "serve", "--port", "0", "--workers", str(workers))


def test_a_host_that_would_split_the_table_is_refused(tmp_path):
    with host(tmp_path / "one") as one:
        two = host(tmp_path / "two", DATABASE_URL=one.environment["DATABASE_URL"])
        assert "another secret key" in refusal(two, "serve", "--port", "0")
        shutil.copy(one.folder / "data" / "secret-key", two.folder / "data")
        two.environment["REDIS_URL"] = ""
        assert "REDIS_URL" in refusal(two, "serve", "--port", "0")
        assert "Stop it first" in refusal(two, "restore", tmp_path / "any.zip", "--overwrite")
        sql(one, "DELETE FROM django_migrations WHERE app = 'axes'")
        assert "Stop it on every host" in refusal(two, "serve", "--port", "0")


def test_a_backup_of_a_running_server_is_restored(tmp_path):
    backup = tmp_path / "backup.zip"
    with host(tmp_path / "one") as one:
        links, gm = one.demo(), Device(one)
        gm.submit(links["gm"])
        assert one.run("backup", backup).returncode == 0
        one.demo()
    sql(one, "CREATE TABLE holdings_later (campaign bigint REFERENCES campaigns_campaign); CREATE TABLE recipes ()")
    assert "--overwrite" in refusal(one, "restore", backup)
    parts = parts_of(backup.read_bytes())
    (cut := tmp_path / "cut.zip").write_bytes(packed(parts | {DATABASE: parts[DATABASE][:-20000]}))
    assert "Nothing was changed" in refusal(one, "restore", cut, "--overwrite")
    assert campaigns(one) == 2
    assert one.run("restore", backup, "--overwrite").returncode == 0
    assert (campaigns(one), sql(one, "SELECT count(*) FROM recipes")) == (1, 0)

    two = host(tmp_path / "two")
    assert two.run("restore", backup).returncode == 0
    with two:
        gm.server = two
        assert "data-round" in gm.request(links["table"]).text
        two.demo()
    sql(two, "INSERT INTO django_migrations (app, name, applied) VALUES ('campaigns', '9999_later', now())")
    assert two.run("backup", backup).returncode == 0
    assert "newer Steel Age" in refusal(one, "restore", backup, "--overwrite")


def test_no_upgrade_is_made_without_a_backup(tmp_path):
    server = host(tmp_path)
    server.demo()
    tables = sql(server, "SELECT string_agg(tablename, ', ') FROM pg_tables WHERE tablename LIKE 'axes%'")
    sql(server, f"DROP TABLE {tables}; DELETE FROM django_migrations WHERE app = 'axes'")
    (obstacle := tmp_path / "data" / "backups").touch()
    assert "can't be used" in refusal(server, "demo")
    obstacle.unlink()
    server.demo()
    (backup,) = (tmp_path / "data" / "backups").iterdir()
    assert server.run("restore", backup, "--overwrite").returncode == 0
    assert (campaigns(server), sql(server, "SELECT to_regclass('axes_accessattempt')")) == (1, None)
