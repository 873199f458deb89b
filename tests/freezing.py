"""Freezes today's stored formats for later versions to open: python -m tests.freezing NUMBER

Run it when a format changes. It adds files, and never replaces one.
"""

import gzip
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import django

TESTS = Path(__file__).parent


def keep(path, content):
    (TESTS / path).parent.mkdir(exist_ok=True)
    with (TESTS / path).open("xb") as file:
        file.write(content)


def freeze(number):
    from django.conf import settings
    from django.contrib.sessions.models import Session
    from django.core.management import call_command

    from campaigns.models import Member
    from rules.registry import SYSTEMS
    from tests.files.lived_in import archive_of, lived_in

    settings.ALLOWED_HOSTS.append("testserver")
    call_command("migrate", verbosity=0)
    for id, system in SYSTEMS.items():
        home = lived_in(system, moves=14)
        home.gm.command("new-table", name="Weather", paste="01-60 Rain\n61-00 Sun")
        hero = home.player.member.characters.get()
        keep(f"files/frozen/campaign-{number}-{id}.zip", archive_of(home.gm))
        keep(f"files/frozen/character-{number}-{id}.json", home.player.visit("export-character", hero.pk).content)
    # One GM for them all, so that one sign-in opens every fight.
    Member.objects.filter(role="gm").update(account=Member.objects.first().account)
    Session.objects.all().delete()
    with closing(sqlite3.connect(settings.DATABASES["default"]["NAME"])) as database:
        keep(f"steelage/frozen/{number}.sql.gz", gzip.compress("\n".join(database.iterdump()).encode(), mtime=0))


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    freeze(int(sys.argv[1]))
