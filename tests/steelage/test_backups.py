"""`steelage backup` and `restore`, as real processes."""

import errno
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import httpx
import pytest

from steelage import scratch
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


def killed_at(server, function, *arguments):
    """Run a command that is killed when it reaches the function."""
    module, _, name = function.rpartition(".")
    script = f"""import os, sys, steelage.cli
setattr(sys.modules[{module!r}], {name!r}, lambda *_, **__: os._exit(9))
steelage.cli.main()"""
    assert subprocess.run([sys.executable, "-c", script, *arguments], env=server.environment).returncode == 9


def test_a_killed_backup_or_restore_leaves_nothing_outside_the_data_folder_and_is_swept(tmp_path):
    server, data, backup = Server(tmp_path), tmp_path / "data", tmp_path / "shared" / "backup.zip"
    backup.parent.mkdir()
    server.environment["TMPDIR"] = str(backup.parent)
    server.demo()
    assert server.run("backup", backup).returncode == 0
    earlier = backup.read_bytes()
    killed_at(server, "steelage.scratch.put_in_place", "backup", backup)
    (left,) = data.glob("scratch/*/")
    killed_at(server, "steelage.backups.keep_a_copy", "restore", backup, "--overwrite")
    assert not left.exists()
    assert [file.name for file in data.glob("scratch/*/*")] == ["steelage.sqlite3"]
    assert [file.read_bytes() for file in backup.parent.iterdir()] == [earlier]
    assert server.run("login", "GM").returncode == 0
    assert list(data.glob("scratch/*")) == []


def test_a_sweep_spares_a_folder_in_use():
    with scratch.folder() as folder:
        scratch.sweep()
        assert folder.is_dir()
    assert not folder.exists()


def test_a_file_on_another_disk_is_replaced_whole_or_not_at_all(tmp_path, monkeypatch):
    def replace(source, target):
        if Path(source).parent != Path(target).parent:
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        os.replace(source, target)  # noqa: PTH105

    def put(content):
        with scratch.folder() as folder:
            (folder / "made").write_text(content)
            scratch.put_in_place(folder / "made", file)

    def fill_the_disk(source, target):
        raise OSError(errno.ENOSPC, "No space left on device")

    file = tmp_path / "backup.zip"
    monkeypatch.setattr(Path, "replace", replace)
    put("first")
    monkeypatch.setattr(scratch.shutil, "copyfile", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        put("second")
    assert (list(tmp_path.iterdir()), file.read_text(), file.stat().st_mode & 0o077) == ([file], "first", 0)
    assert list(scratch.data_folder().glob("scratch/*")) == []
