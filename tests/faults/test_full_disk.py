"""A limit on the size of the server's files stands in for a full disk."""

import resource
from contextlib import contextmanager
from io import BytesIO
from random import Random

import pytest
from django.conf import settings
from django.db import OperationalError, connection
from PIL import Image

from campaigns import log
from campaigns.models import Picture
from campaigns.web import errors
from tests.faults.remotes import hears

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="the database's files aren't the server's")
pytestmark = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit another process")


@contextmanager
def no_room(server):
    """Enough is left for a few lines of output, but not for one page of the database."""
    before = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (4000, before[1]))
    yield
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, before)


def noise(side):
    Image.frombytes("RGB", (side, side), Random(1).randbytes(side * side * 3)).save(file := BytesIO(), "BMP")
    Image.open(file).save(file := BytesIO(), "PNG", compress_level=0)
    return file.getvalue()


def stored_files():
    return {path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()}


@on_sqlite
def test_a_move_is_refused_with_the_cause_and_counts_once_there_is_room(server, group):
    assert group.next_move()().status_code == 204
    move, lines = group.next_move(), group.campaign.log.count()
    with no_room(server), group.players[0].watch(group.screen) as screen:
        response = move()
        assert (response.status_code, response.text) == (507, errors.NO_ROOM.text)
        assert "The server's disk is full" in server.output.read_text()
        assert hears(screen, "data-round")
        assert group.gm.get(group.gm.url("table", group.fight_id)).status_code == 200
    assert (group.moves, group.campaign.log.count()) == (1, lines)
    with group.players[0].watch(group.screen) as screen:
        assert [move().status_code, move().status_code, group.moves] == [204, 204, 2]
        group.gm.command("chat", text="There is room again")
        assert hears(screen, "There is room again")
    group.assert_sheets_agree()


@pytest.mark.parametrize("side", [200, 1000], ids=["as it is stored", "as it arrives"])
def test_an_upload_is_refused_with_the_cause_and_leaves_nothing_behind(server, group, side):
    form = {"data": {"title": "The map", "audience": "shared"}, "files": {"picture": ("map.png", noise(side))}}
    files = stored_files()
    with no_room(server):
        response = group.gm.post(group.gm.url("new-page"), **form)
    assert response.status_code == 507
    assert "disk is full</h1>" in response.text
    assert (group.campaign.pages.count(), stored_files()) == (0, files)
    assert group.gm.post(group.gm.url("new-page"), **form).status_code == 302
    assert Image.open(BytesIO(group.gm.get(Picture.objects.get().get_absolute_url()).content)).size == (side, side)


@on_sqlite
def test_what_sqlite_says_of_a_disk_that_is_really_full_is_understood(transactional_db, campaign):
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA max_page_count = 1")
    with pytest.raises(OperationalError, match="disk is full") as raised:
        log.note(campaign, "x" * 20_000_000)
    connection.close()
    assert errors.known_failure_behind(raised.value) == errors.NO_ROOM
