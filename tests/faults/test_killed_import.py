"""A killed import leaves nothing behind, and pictures' files follow their rows, wherever the server is killed."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.server import ROOT, Server

_IMPORT = """import os, sys, django
os.environ["DJANGO_SETTINGS_MODULE"] = "steelage.settings"
django.setup()
from campaigns.models import Account
from campaigns.pictures import picture_files
from files.archive import importing, validation

def die(*_):
    os._exit(9)

{patch}
with open(sys.argv[1], "rb") as archive:
    importing.import_campaign(archive, Account.objects.first())
"""
BEFORE_A_PICTURES_ROW = "picture_files.keep = die"
AFTER_A_PICTURES_ROW = "picture_files.keep = lambda name: django.db.transaction.on_commit(die)"
AT_THE_LAST_STEP = "validation.validate_campaign = die"


def row_counts(data):
    with closing(sqlite3.connect(data / "steelage.sqlite3")) as database:
        tables = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        ours = [name for name in tables if name != "sqlite_sequence" and name != "campaigns_link"]
        return {name: database.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in ours}


@pytest.mark.sweep
def test_the_next_start_removes_what_killed_imports_stored_and_nothing_else(tmp_path):
    server, archive = Server(tmp_path), ROOT / "tests/files/frozen/campaign-2-position.zip"

    def bring(patch):
        command = [sys.executable, "-c", _IMPORT.format(patch=patch), archive]
        return subprocess.run(command, env=server.environment, cwd=ROOT).returncode

    server.demo()
    assert bring("") == 0
    (pictures := tmp_path / "data/uploads/pictures").mkdir(parents=True, exist_ok=True)
    (pictures / "of-another-database.webp").touch()
    files, rows = set(pictures.iterdir()), row_counts(tmp_path / "data")
    assert [bring(patch) for patch in (BEFORE_A_PICTURES_ROW, AFTER_A_PICTURES_ROW, AT_THE_LAST_STEP)] == [9] * 3
    assert len(set(pictures.iterdir()) - files) == 3
    assert row_counts(tmp_path / "data")["campaigns_campaign"] == rows["campaigns_campaign"] + 3
    with server:
        assert (set(pictures.iterdir()), row_counts(tmp_path / "data")) == (files, rows)
    assert list((tmp_path / "data/unsettled").iterdir()) == []
