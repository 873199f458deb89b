import pytest
from django.conf import settings
from django.db import connection

from tests.faults.nursery import Nursery
from tests.faults.remotes import Group


@pytest.fixture(scope="session")
def nursery(django_db_setup, tmp_path_factory):
    nursery = Nursery(tmp_path_factory.mktemp("nursery") / "output", settings.DATA, connection.settings_dict)
    yield nursery
    nursery.close()


@pytest.fixture
def server(request, transactional_db, nursery):
    """A process of its own. An indirect parameter gives it other limits."""
    nursery.output.write_text("")
    nursery.port = 0
    yield nursery.start(getattr(request, "param", None))
    nursery.kill()
    assert "Traceback" not in nursery.output.read_text(), nursery.output.read_text()


@pytest.fixture
def group(server):
    with Group(server.port) as group:
        yield group
