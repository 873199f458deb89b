"""A server outlives a restart of PostgreSQL."""

from websockets.sync.client import connect

from tests.cluster.hosts import host
from tests.cluster.services import Postgres, new_database
from tests.cluster.test_two_hosts import hears
from tests.faults.remotes import until
from tests.steelage.test_cli import Device


def test_an_open_page_goes_on_after_postgres_has_been_away(tmp_path):
    with Postgres(durable=False) as postgres:
        server = host(tmp_path, DATABASE_URL=new_database(postgres.url))
        server.start()
        try:
            links, player = server.demo(), Device(server)
            player.submit(links["players"][0])
            player.headers["X-CSRFToken"] = player.cookies["steelage_csrf"]
            home = links["table"].partition("fights/")[0]
            cookie = {"Cookie": f"steelage_session={player.cookies['steelage_session']}"}

            def say(text):
                return player.request(f"{home}chat/", "POST", data={"text": text})

            address = f"ws://127.0.0.1:{server.port}/ws/1/home/?tab=chat"
            with connect(address, origin=server.url, additional_headers=cookie, proxy=None) as page:
                assert say("Before").is_success
                hears(page, lambda content: "Before" in content)
                postgres.stop()
                try:
                    refused = say("Meanwhile")
                finally:
                    postgres.start()
                assert refused.status_code == 503
                assert "All that was saved is safe" in refused.text
                until(lambda: say("Afterwards").is_success)
                hears(page, lambda content: "Afterwards" in content, patience=30)
        finally:
            server.stop()
