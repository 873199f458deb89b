"""A backup taken on either database restores onto the other, whole."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress

import pytest

from tests.campaigns.visitors import PASSWORD
from tests.cluster.hosts import host
from tests.cluster.test_commands import DATABASE, campaigns, refusal, sql
from tests.files.lived_in import packed, parts_of
from tests.server import ROOT, Server
from tests.steelage.test_cli import Device, owner_link
from tests.steelage.test_frozen_campaigns import missing_words

FROZEN = ROOT / "tests/steelage/frozen"
WHISPER = "Zoë's \\N \\u0000 “secret” 🗡"


def run(server, *arguments):
    ran = server.run(*arguments)
    assert ran.returncode == 0, ran.stderr


def comparable(cell):
    """PostgreSQL keeps a JSON object's keys in an order of its own."""
    with suppress(ValueError):
        return json.loads(cell) if isinstance(cell, str) and cell.startswith(("{", "[")) else cell
    return cell


def rows_in(backup):
    with closing(sqlite3.connect(file := backup.with_suffix(".sqlite3"))) as database:
        file.write_bytes(parts_of(backup.read_bytes())[DATABASE])
        database.row_factory = lambda cursor, row: {
            one[0]: comparable(cell) for one, cell in zip(cursor.description, row, strict=True)
        }
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
        return {
            table["name"]: database.execute(f"SELECT * FROM {table['name']} ORDER BY 1").fetchall()
            for table in tables.fetchall()
        }


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("laptop")) as laptop:
        Device(laptop).submit(owner_link(laptop), username="Mara", password="lantern-and-rope")
        laptop.links, laptop.player = laptop.demo(), Device(laptop)
        laptop.player.submit(laptop.links["players"][0])
        laptop.home = laptop.links["table"].partition("fights/")[0]
        laptop.player.headers["X-CSRFToken"] = laptop.player.cookies["steelage_csrf"]
        assert laptop.player.request(f"{laptop.home}chat/", "POST", data={"text": f"/w GM {WHISPER}"}).is_success
    return laptop


def test_a_server_moves_to_postgres_and_back(laptop, tmp_path):
    there, back, server = tmp_path / "there.zip", tmp_path / "back.zip", host(tmp_path / "host")
    # No PostgreSQL program is needed.
    server.environment["PATH"] = ""
    run(laptop, "backup", there)
    run(server, "restore", there)
    run(server, "backup", back)
    assert rows_in(back) == rows_in(there)
    run(again := Server(tmp_path / "again"), "restore", back)
    for moved in (server, again):
        with moved:
            laptop.player.server = moved
            assert "“secret” 🗡" in laptop.player.request(f"{laptop.home}log/").text
            assert Device(moved).submit("/sign-in/", username="Mara", password="lantern-and-rope").status_code == 302
            assert moved.demo()["table"] != laptop.links["table"]


def test_what_postgres_cannot_hold_is_refused_by_name_and_changes_nothing(laptop, tmp_path):
    backup, other, server = tmp_path / "backup.zip", Server(tmp_path / "other"), host(tmp_path / "host")
    run(laptop, "backup", backup)
    run(other, "restore", backup)
    with closing(sqlite3.connect(other.folder / "data" / DATABASE)) as database, database:
        database.execute("UPDATE campaigns_campaign SET name = ?", ["x" * 500])
    run(other, "backup", backup)
    server.demo(), server.demo()
    assert "The campaigns can't be copied to PostgreSQL" in refusal(server, "restore", backup, "--overwrite")
    assert campaigns(server) == 2


def test_a_nul_in_sqlites_json_does_not_stop_a_move_to_postgres(laptop, tmp_path):
    backup, server, options = tmp_path / "backup.zip", host(tmp_path / "host"), {"text": "a\0\0b \\u0000 \\\0"}
    with closing(sqlite3.connect(laptop.folder / "data" / DATABASE, isolation_level=None)) as database:
        database.execute("UPDATE campaigns_campaign SET summons = ?", [json.dumps(options)])
        run(laptop, "backup", backup)
        database.execute("UPDATE campaigns_campaign SET summons = '{}'")
    run(server, "restore", backup)
    assert sql(server, "SELECT summons FROM campaigns_campaign") == {"text": "a\ufffd\ufffdb \\u0000 \\\ufffd"}


def load_the_first_releases_database(server):
    command = ["pg_restore", "--no-owner", "--dbname", server.environment["DATABASE_URL"]]
    subprocess.run(command, input=parts_of((FROZEN / "postgres-3.zip").read_bytes())["steelage.pgdump"], check=True)


def assert_the_frozen_campaigns_open(server):
    with server:
        gm = Device(server)
        assert gm.submit("/sign-in/", username="GM", password=PASSWORD).status_code == 302
        heroes = "SELECT campaign_id, min(id) AS id FROM characters_character GROUP BY 1"
        heroes = sql(server, f"SELECT json_object_agg(campaign_id, id) FROM ({heroes}) AS heroes")
        assert [missing_words(gm.request, campaign, hero) for campaign, hero in heroes.items()] == [[]] * 5


@pytest.mark.parametrize("name", ["backup-3.zip", "postgres-3.zip"])
def test_a_backup_by_the_first_release_restores_onto_postgres_and_is_upgraded(name, tmp_path):
    run(server := host(tmp_path), "restore", FROZEN / name)
    assert_the_frozen_campaigns_open(server)


def test_the_first_releases_json_columns_become_jsonb_and_lose_nothing(tmp_path):
    load_the_first_releases_database(server := host(tmp_path))
    columns = "SELECT count(*) FROM information_schema.columns WHERE table_schema = 'public' AND data_type = 'json'"
    stored = [
        f"SELECT json_agg({column} ORDER BY id) FROM {table}"
        for table, column in [("characters_character", "document"), ("campaigns_logentry", "for_gm")]
    ]
    before = [sql(server, query) for query in stored]
    assert sql(server, columns) > 20
    sql(server, "CREATE TABLE someone_elses AS SELECT '{}'::json AS kept")
    # Only as far as the conversion, since later migrations reshape the sheets.
    converting = [sys.executable, "manage.py", "migrate", "campaigns", "0005"]
    subprocess.run(converting, env=server.environment, cwd=ROOT, check=True)
    assert [sql(server, query) for query in stored] == before
    assert sql(server, columns) == 1
    assert_the_frozen_campaigns_open(server)


def test_the_first_releases_pg_dump_reads_as_postgres_itself_reads_it(tmp_path):
    frozen, server, laptop = FROZEN / "postgres-3.zip", host(tmp_path / "host"), Server(tmp_path / "laptop")
    parts = parts_of(frozen.read_bytes())
    load_the_first_releases_database(server)
    run(server, "backup", theirs := tmp_path / "theirs.zip")
    run(laptop, "restore", frozen)
    run(laptop, "backup", ours := tmp_path / "ours.zip")
    assert rows_in(ours) == rows_in(theirs)

    (cut := tmp_path / "cut.zip").write_bytes(packed(parts | {"steelage.pgdump": parts["steelage.pgdump"][:-20000]}))
    assert "nothing was changed" in refusal(laptop, "restore", cut, "--overwrite")
    laptop.environment["PATH"] = ""
    assert "needs pg_restore" in refusal(laptop, "restore", frozen, "--overwrite")
