"""Run it at each release. It adds files, and never replaces one.

`python -m tests.cluster tests.freezing NUMBER` then adds a backup of PostgreSQL to the set.
"""

import gzip
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import django
import pytest

TESTS = Path(__file__).parent.parent
SEEDS = 40
ON_POSTGRES = "STEELAGE_TEST_POSTGRES" in os.environ


def frozen_states(number):
    from tests.freezing import random_play, rare_steps, states
    from tests.freezing.collector import Collector
    from tests.rules.samples import SAMPLES

    with (collector := Collector()).watching():
        for sample in SAMPLES.values():
            for seed in range(SEEDS):
                random_play.play_a_fight(sample, seed)
                random_play.play_between_fights(sample, seed)
        rare_steps.play()
        # The systems' own tests stage what chance seldom reaches.
        own_tests = [TESTS / "rules" / id.replace("-", "_") for id in SAMPLES] + [TESTS / "rules" / "test_cases.py"]
        if pytest.main(["--quiet", *map(str, own_tests)]):
            sys.exit("Nothing was frozen: the rules' tests must pass first.")
    for id, sample in SAMPLES.items():
        steps = sample.rules.codec.steps.keys()
        if missing := steps - states.steps_in(covering := collector.covering(id)):
            sys.exit(f"Nothing was frozen: no play in {id} reached {sorted(missing)}. Stage them in rare_steps.py.")
        yield f"rules/fixtures/states-{number}-{id}.json.xz", states.packed(steps, covering)


def frozen_campaigns(number):
    from django.conf import global_settings, settings
    from django.contrib.sessions.models import Session
    from django.core.management import call_command

    from campaigns.models import Account, Member
    from rules.registry import SYSTEMS
    from steelage.backups import back_up
    from tests.campaigns.visitors import PASSWORD
    from tests.files.lived_in import archive_of
    from tests.freezing.campaigns import well_played

    settings.ALLOWED_HOSTS.append("testserver")
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    call_command("migrate", verbosity=0)
    for id, system in SYSTEMS.items():
        home = well_played(system)
        yield f"files/frozen/archive-{number}-{id}.zip", archive_of(home.gm)
        yield f"files/frozen/character-{number}-{id}.json", home.player.visit("export-character", home.hero.pk).content
        exported = home.gm.visit("export-encounter", home.campaign.encounters.last().pk)
        yield f"files/frozen/encounter-{number}-{id}.json", exported.content
    # One GM for them all, so that one sign-in opens every fight.
    Member.objects.filter(role="gm").update(account=Account.objects.create_superuser("GM", password=PASSWORD))
    Session.objects.all().delete()
    back_up(backup := settings.DATA / "backup.zip")
    yield f"steelage/frozen/{'postgres' if ON_POSTGRES else 'backup'}-{number}.zip", backup.read_bytes()
    if not ON_POSTGRES:
        with closing(sqlite3.connect(settings.DATABASES["default"]["NAME"])) as database:
            yield f"steelage/frozen/{number}.sql.gz", gzip.compress("\n".join(database.iterdump()).encode(), mtime=0)


def freeze(number):
    # Nothing is written until all of it has been made.
    if ON_POSTGRES:
        files = [(path, content) for path, content in frozen_campaigns(number) if path.startswith("steelage/")]
    elif (TESTS / f"steelage/frozen/{number}.sql.gz").exists():
        sys.exit(f"There is a set number {number} already. Give the next number.")
    else:
        files = [*frozen_campaigns(number), *frozen_states(number)]
    for path, content in files:
        with (TESTS / path).open("xb") as file:
            file.write(content)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    freeze(int(sys.argv[1]))
