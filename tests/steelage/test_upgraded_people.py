"""Sign-ins, names and whispers from before devices and folded columns were stored."""

import gzip
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import httpx
from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore

from campaigns.models import Account
from tests.server import Server

WHISPER = "Between ourselves"
_WHISPERER = """SELECT m.campaign_id, m.id, a.id, a.password FROM campaigns_logentry l
    JOIN campaigns_member m ON m.id = l.sender_id JOIN campaigns_account a ON a.id = m.account_id
    WHERE l.for_gm LIKE ?"""


def add_session(database, key, account, password):
    data = {
        auth.SESSION_KEY: str(account),
        auth.BACKEND_SESSION_KEY: "django.contrib.auth.backends.ModelBackend",
        auth.HASH_SESSION_KEY: Account(password=password).get_session_auth_hash(),
    }
    database.execute("INSERT INTO django_session VALUES (?, ?, '2999-01-01 00:00')", [key, SessionStore().encode(data)])


def submit(client, url, **data):
    return client.post(url, data=data, headers={"X-CSRFToken": client.cookies["steelage_csrf"]})


def test_a_signed_in_phone_keeps_its_seat_and_its_whispers_and_a_new_one_gets_none(tmp_path):
    (folder := tmp_path / "data").mkdir()
    (folder / "secret-key").write_text(settings.SECRET_KEY)
    with closing(sqlite3.connect(folder / "steelage.sqlite3")) as database, database:
        database.executescript(gzip.decompress((Path(__file__).parent / "frozen/2.sql.gz").read_bytes()).decode())
        campaign, member, account, password = database.execute(_WHISPERER, [f"%{WHISPER}%"]).fetchone()
        add_session(database, "the-old-phone", account, password)
        add_session(database, "before-a-new-password", account, "!another")
        database.execute("UPDATE campaigns_account SET username = 'émile' WHERE id = ?", [account])
    with Server(tmp_path) as server:
        options = {"base_url": server.url, "trust_env": False, "follow_redirects": True, "timeout": 30}
        with (
            httpx.Client(cookies={"steelage_session": "the-old-phone"}, **options) as old,
            httpx.Client(**options) as gm,
            httpx.Client(**options) as new,
        ):
            assert "signs in as émile" in server.run("login", "EMILE").stderr
            gm.get(link := server.run("login", "GM").stdout.strip())
            submit(gm, link)
            seat = f"/campaigns/{campaign}/people/{member}/"
            assert gm.get(f"{seat}devices/").text.count("Sign out</button>") == 1
            new.get(link := re.search(r"/sign-in/[\w-]+/", submit(gm, f"{seat}link/").text)[0])
            submit(new, link)
            found = [one.get(f"/campaigns/{campaign}/log/", params={"q": "OURSÉLVES"}).text for one in (old, new)]
            assert [WHISPER in page for page in found] == [True, False]
            assert "Nothing matches" in found[1]
