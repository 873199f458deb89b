import shutil

import pytest
from django.conf import settings
from django.db import connection

from tests.cluster.hosts import host
from tests.cluster.services import Redis
from tests.faults.remotes import Group, Remote


@pytest.fixture(scope="module")
def redis():
    """Not the suite's, since tests stop it."""
    with Redis() as redis:
        yield redis


@pytest.fixture(scope="module")
def hosts(django_db_setup, redis, tmp_path_factory):
    """Two, with data folders of their own, on the test's database."""
    folder = tmp_path_factory.mktemp("hosts")
    database = "postgres://{USER}:{PASSWORD}@{HOST}:{PORT}/{NAME}".format(**connection.settings_dict)
    one, two = (
        host(folder / name, DATABASE_URL=database, REDIS_URL=redis.url, STEELAGE_UPLOADS=str(folder / "uploads"))
        for name in ("one", "two")
    )
    for server in (one, two):
        (server.folder / "data").mkdir()
        shutil.copy(settings.DATA / "secret-key", server.folder / "data")
    with one, two:
        yield one, two


@pytest.fixture
def group(transactional_db, hosts):
    """All on the first host."""
    with Group(hosts[0].port) as group:
        yield group


@pytest.fixture
def far(group, hosts):
    """The same people in the same sessions, GM first, on the second host."""
    remotes = [Remote(near.member, hosts[1].port) for near in group.everyone]
    for remote, near in zip(remotes, group.everyone, strict=True):
        remote.cookie = remote.headers["Cookie"] = near.cookie
    yield remotes
    for remote in remotes:
        remote.close()
