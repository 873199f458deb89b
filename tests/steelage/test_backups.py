"""`steelage backup` and `restore`, as real processes."""

import sqlite3
from contextlib import closing
from zipfile import ZipFile

import httpx

from tests.files.lived_in import packed, parts_of
from tests.server import Server


def campaigns_in(folder):
    with closing(sqlite3.connect(folder / "steelage.sqlite3")) as database:
        return database.execute("SELECT count(*) FROM campaigns_campaign").fetchone()[0]


def test_a_backup_of_a_running_server_is_restored(tmp_path):
    backup, data, elsewhere = tmp_path / "my backup.zip", tmp_path / "data", tmp_path / "elsewhere"
    with Server(tmp_path) as server:
        link = server.demo()["gm"]
        (data / "uploads" / "pictures").mkdir(parents=True)
        (data / "uploads" / "pictures" / "map.webp").write_bytes(b"pixels")
        assert server.run("backup", backup).returncode == 0
        assert backup.stat().st_mode & 0o077 == 0
        server.demo()
        assert httpx.get(server.url + link, trust_env=False).status_code == 200
        assert "Stop it first" in server.run("restore", backup, "--overwrite").stderr

    refused = server.run("restore", backup)
    assert (refused.returncode, "--overwrite" in refused.stderr, campaigns_in(data)) == (1, True, 2)
    assert server.run("restore", backup, "--data", elsewhere).returncode == 0
    assert (campaigns_in(elsewhere), (elsewhere / "uploads/pictures/map.webp").read_bytes()) == (1, b"pixels")
    assert (elsewhere / "secret-key").read_text() == (data / "secret-key").read_text()

    (cut := tmp_path / "cut.zip").write_bytes(backup.read_bytes()[:-500])
    assert "cut off" in server.run("restore", cut, "--overwrite").stderr
    with closing(sqlite3.connect(elsewhere / "steelage.sqlite3")) as database, database:
        database.execute("INSERT INTO django_migrations (app, name, applied) VALUES ('campaigns', '9999_later', 0)")
    later = {"steelage.sqlite3": (elsewhere / "steelage.sqlite3").read_bytes()}
    (newer := tmp_path / "newer.zip").write_bytes(packed(parts_of(backup.read_bytes()) | later))
    assert "newer Steel Age" in server.run("restore", newer, "--overwrite").stderr
    assert campaigns_in(data) == 2

    assert server.run("restore", backup, "--overwrite").returncode == 0
    assert campaigns_in(data) == 1
    with ZipFile(next((data / "backups").glob("*-before-restore.zip"))) as kept:
        kept.extractall(tmp_path / "kept")
    assert campaigns_in(tmp_path / "kept") == 2
