"""A database as an earlier version left it must open whole, and its fight must play on."""

import gzip
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from rules.registry import SYSTEMS
from tests.files.lived_in import parts_of
from tests.server import Server

DUMPS = sorted((Path(__file__).parent / "frozen").glob("*.sql.gz"))
_FIGHTS = """SELECT f.campaign_id, f.id, min(c.id), min(e.id) FROM play_fight f
    JOIN characters_character c USING (campaign_id) JOIN encounters_encounter e USING (campaign_id)
    WHERE f.is_open GROUP BY f.id"""
PAGES = [
    "",
    "characters/{character}/",
    "characters/{character}/history/",
    "encounters/{encounter}/",
    "holdings/",
    "holdings/treasury/",
    "log/",
    "catalogue/",
]


@pytest.mark.sweep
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
        with closing(sqlite3.connect(tmp_path / "data" / "steelage.sqlite3")) as database:
            fights = database.execute(_FIGHTS).fetchall()
        for campaign, fight, character, encounter in fights:
            pages = [page.format(character=character, encounter=encounter) for page in PAGES]
            assert {page: gm.get(f"/campaigns/{campaign}/{page}").status_code for page in pages} == dict.fromkeys(
                pages, 200
            )
            table = f"/campaigns/{campaign}/fights/{fight}/"
            stamp = re.search(r'name="stamp" value="([^"]+)"', gm.get(table).text)[1]
            assert post(f"{table}undo/", stamp=stamp).status_code == 204
            for _ in range(10):
                token = re.search(rf'(?s){table}answer/".*?name="token" value="(\w+)"', gm.get(table).text)[1]
                assert post(f"{table}answer/", token=token).status_code == 204
    assert fights
    if dump == DUMPS[0]:
        (backup,) = (tmp_path / "data" / "backups").iterdir()
        assert backup.name.endswith("before-upgrade.zip")
        assert b"one_character_a_piece" not in parts_of(backup.read_bytes())["steelage.sqlite3"]


def test_each_system_has_a_fight_under_way_in_a_frozen_database():
    systems = set()
    for dump in DUMPS:
        with closing(sqlite3.connect(":memory:")) as database:
            database.executescript(gzip.decompress(dump.read_bytes()).decode())
            playing = """SELECT system_id FROM campaigns_campaign
                WHERE id IN (SELECT campaign_id FROM encounters_fight WHERE is_open)"""
            if database.execute("SELECT 1 FROM sqlite_master WHERE name = 'play_fight'").fetchone():
                playing = playing.replace("encounters_fight", "play_fight")
            systems |= {system for (system,) in database.execute(playing)}
    assert systems == SYSTEMS.keys()
