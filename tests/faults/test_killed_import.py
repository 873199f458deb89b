"""Pictures' files follow their rows, wherever the server is killed."""

import subprocess
import sys

from tests.server import ROOT, Server

_IMPORT = """import os, sys, django
os.environ["DJANGO_SETTINGS_MODULE"] = "steelage.settings"
django.setup()
from campaigns.models import Account
from files.archive import unpacking, vetting

def bring():
    with open(sys.argv[1], "rb") as archive:
        unpacking.unpack(archive, Account.objects.first())

def die(*_):
    os._exit(9)

bring()
{patch}
bring()
"""
BEFORE_COMMITTING = "vetting.vet_campaign = die"
AFTER_COMMITTING = "vetting.vet_campaign = lambda gm: django.db.connection.run_on_commit.insert(0, (set(), die, False))"


def test_the_next_start_removes_a_killed_imports_pictures_and_no_others(tmp_path):
    server, archive = Server(tmp_path), ROOT / "tests/files/frozen/campaign-2-position.zip"
    server.demo()
    (pictures := tmp_path / "data/uploads/pictures").mkdir(parents=True, exist_ok=True)
    (pictures / "of-another-database.webp").touch()
    before = len(list(pictures.iterdir()))
    for patch in (BEFORE_COMMITTING, AFTER_COMMITTING):
        command = [sys.executable, "-c", _IMPORT.format(patch=patch), archive]
        assert subprocess.run(command, env=server.environment, cwd=ROOT).returncode == 9
    assert len(list(pictures.iterdir())) == before + 4
    with server:
        assert len(list(pictures.iterdir())) == before + 3
    assert (pictures / "of-another-database.webp").exists()
    assert list((tmp_path / "data/unsettled").iterdir()) == []
