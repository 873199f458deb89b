"""A database as an earlier version left it must open whole, and its fight must play on."""

import gzip
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from tests.server import Server

DUMPS = sorted((Path(__file__).parent / "frozen").glob("*.sql.gz"))
PAGES = [
    "",
    "characters/1/",
    "characters/1/history/",
    "encounters/1/",
    "holdings/",
    "holdings/treasury/",
    "log/",
    "catalogue/",
]


def test_there_is_a_frozen_database():
    assert DUMPS


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.name)
def test_a_frozen_database_opens_and_its_fight_plays_on(dump, tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / "steelage.sqlite3")) as database:
        database.executescript(gzip.decompress(dump.read_bytes()).decode())
    with (
        Server(tmp_path) as server,
        httpx.Client(base_url=server.url, trust_env=False, follow_redirects=True, timeout=30) as gm,
    ):

        def post(url, **data):
            return gm.post(url, data=data, headers={"X-CSRFToken": gm.cookies["steelage_csrf"]})

        gm.get(link := server.run("login", "GM").stdout.strip())
        post(link)
        assert {page: gm.get(f"/campaigns/1/{page}").status_code for page in PAGES} == dict.fromkeys(PAGES, 200)
        table = "/campaigns/1/fights/1/"
        stamp = re.search(r'name="stamp" value="([^"]+)"', gm.get(table).text)[1]
        assert post(f"{table}undo/", stamp=stamp).status_code == 204
        for _ in range(10):
            token = re.search(r'name="token" value="(\w+)"', gm.get(table).text)[1]
            assert post(f"{table}answer/", token=token).status_code == 204
