import os
import socket
import threading
from contextlib import ExitStack
from random import Random

import pytest
import uvicorn
from django.core.cache import cache
from django.db import connection
from websockets.sync.client import connect

from campaigns.creation import create_campaign
from campaigns.models import Account
from steelage.commands.serve import server_config
from tests.campaigns.visitors import PASSWORD, Visitor, joined

collect_ignore = [] if "STEELAGE_TEST_POSTGRES" in os.environ else ["cluster"]


def drop_other_connections():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """The server's threads keep their connections, and PostgreSQL won't drop a database that has any."""
    yield
    if connection.vendor == "postgresql":
        with django_db_blocker.unblock():
            drop_other_connections()


@pytest.fixture(autouse=True)
def _fresh_allowances():
    cache.clear()


@pytest.fixture
def seeded(monkeypatch):
    monkeypatch.setattr("play.fights.resolver.DICE", Random(7))


@pytest.fixture
def owner(db):
    return Account.objects.create_superuser("Mara", password=PASSWORD)


@pytest.fixture
def gm(owner):
    return Visitor(create_campaign("The Salt Road", "steel-age", owner))


@pytest.fixture
def campaign(gm):
    return gm.member.campaign


@pytest.fixture
def invitation(campaign):
    return campaign.invitations.first().get_absolute_url()


@pytest.fixture
def player(invitation):
    return joined(invitation, "Pip")


@pytest.fixture
def friend(invitation):
    return joined(invitation, "Quill")


@pytest.fixture
def spectator(campaign):
    return joined(campaign.invitations.create(role="spectator").get_absolute_url(), "Sam")


@pytest.fixture
def other_gm(db):
    """Of another campaign."""
    account = Account.objects.create_user("Odo", password=PASSWORD, may_start_campaigns=True)
    return Visitor(create_campaign("Elsewhere", "steel-age", account))


@pytest.fixture(scope="module")
def port():
    """The real server on a thread, so that it shares the test's database and its notifications."""
    listener = socket.create_server(("127.0.0.1", 0))
    server = uvicorn.Server(server_config())
    thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
    thread.start()
    yield listener.getsockname()[1]
    server.should_exit = True
    thread.join(20)


@pytest.fixture
def watch(transactional_db, port, campaign):
    """Opens a visitor's socket. `host` is only a header: the connection is always to the server above."""
    with ExitStack() as sockets:

        def watch(visitor, screen="home", host="localhost", origin="http://localhost", campaign_id=campaign.pk):
            cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in visitor.cookies.items())
            # As on a laptop, where the party's page and a place have the log open beside them.
            query = "?tab=chat" if screen.partition(":")[0] in ("home", "place") else ""
            opening = connect(
                f"ws://{host}/ws/{campaign_id}/{screen}/{query}",
                sock=socket.create_connection(("127.0.0.1", port)),
                origin=origin,
                additional_headers={"Cookie": cookies} if cookies else {},
            )
            return sockets.enter_context(opening)

        yield watch
