"""The `steelage` command, as real processes. Every connection is to loopback, whatever its Host header says."""

import json
import re
import socket
import subprocess
import sys
from importlib.util import find_spec
from urllib.parse import urlsplit

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.server import ROOT, Server

PUBLIC = "https://table.example"


class Device:
    """Keeps cookies by hand, as a browser on the far side of a proxy would, secure or not."""

    def __init__(self, server, host=None, origin=None, **headers):
        self.server, self.host, self.cookies = server, host or f"127.0.0.1:{server.port}", {}
        self.origin, self.headers = origin or f"http://{self.host}", headers

    def _headers(self):
        return {**self.headers, "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}

    def request(self, path, method="GET", **options):
        headers = {**self._headers(), "Host": self.host, "Origin": self.origin}
        with httpx.Client(trust_env=False, timeout=30) as client:
            response = client.request(method, self.server.url + path, headers=headers, **options)
        self.cookies |= {cookie.name: cookie.value for cookie in response.cookies.jar}
        return response

    def submit(self, path, **data):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.request(path).text)[1]
        return self.request(path, "POST", data={"csrfmiddlewaretoken": token, **data})

    def first_push(self, page):
        path = re.search(r'hx-ws:connect="([^"]+)"', self.request(page).text)[1]
        with (
            socket.create_connection(("127.0.0.1", self.server.port)) as wire,
            connect(f"ws://{self.host}{path}", sock=wire, origin=self.origin, additional_headers=self._headers()) as ws,
        ):
            return ws.recv(15)


def owner_link(server):
    return re.search(r"/welcome/\S+", server.output)[0]


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """Open to the room and to a tunnel at once."""
    with Server(tmp_path_factory.mktemp("shared"), "--lan", "--public-url", f"{PUBLIC}/") as server:
        server.links = server.demo()
        yield server


def test_a_first_start_and_a_restart(tmp_path):
    data = tmp_path / "my table ü%20"
    with Server(tmp_path, "--data", str(data)) as server:
        assert "Only this computer" in server.output
        assert {"steelage.sqlite3", "secret-key"} <= {file.name for file in data.iterdir()}
        assert (data / "secret-key").stat().st_mode & 0o077 == 0
        assert not (tmp_path / "data").exists(), "--data comes before STEELAGE_DATA"
        assert Device(server, socket.gethostname() + ".local").request("/healthz").status_code == 400
        owner = Device(server)
        assert "Nothing here" in owner.request("/no-such-page/").text, "DEBUG is off"
        assert owner.submit(owner_link(server), username="Mara", password="lantern-and-rope").status_code == 302

        server.stop()
        server.start()
        assert "/welcome/" not in server.output
        assert owner.request("/server/").status_code == 200

        printed = server.run("--data", str(data), "login", "mara")
        assert "the server's owner" in printed.stderr
        assert printed.stdout.startswith(f"{server.url}/sign-in/")
        phone = Device(server)
        phone.submit(urlsplit(printed.stdout.strip()).path)
        assert phone.request("/server/").status_code == 200


def test_a_port_in_use_gets_a_plain_message(shared):
    second = shared.run("serve", "--port", str(shared.port))
    assert second.returncode == 1
    assert re.fullmatch(f"Port {shared.port} is in use.*--port.\n", second.stderr)


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["serve", "--port", "70000"], "isn't a port"),
        (["serve", "--port", "0", "--public-url", "table.example"], "needs a scheme"),
        (["serve", "--port", "0"], "already running"),
        (["login", "Nobody"], "Nobody is called Nobody"),
        (["login", "GM", "--data", __file__], "data folder can't be used"),
    ],
)
def test_a_mistake_gets_a_plain_message(shared, arguments, why):
    failed = shared.run(*arguments)
    assert failed.returncode != 0
    assert why in failed.stderr
    assert "Traceback" not in failed.stderr


def test_the_demo_prints_paths_to_a_begun_fight(shared):
    assert (set(shared.links), len(set(shared.links["players"]))) == ({"gm", "players", "table"}, 4)
    gm = Device(shared)
    gm.submit(shared.links["gm"])
    assert "data-round" in gm.request(shared.links["table"]).text
    assert gm.request("/server/").status_code == 403


def test_the_room_is_given_an_address_that_serves_pages_and_sockets(shared):
    if printed := re.search(r"In the room: http://(\S+)/", shared.output):
        assert "█" in shared.output
    else:
        assert "on no network" in shared.output
    phone = Device(shared, printed[1] if printed else f"{socket.gethostname().lower()}:{shared.port}")
    signed_in = phone.submit(shared.links["players"][0])
    assert "Secure" not in signed_in.headers["Set-Cookie"]
    assert "regions" in phone.first_push(shared.links["table"])


def test_the_computers_name_is_offered_and_serves_pages_and_sockets(shared):
    name = f"{socket.gethostname().lower().partition('.')[0]}.local:{shared.port}"
    links, phone = shared.demo(), Device(shared, name)
    assert phone.submit(links["gm"]).status_code == 302
    assert "regions" in phone.first_push(links["table"])
    if "In the room" in shared.output:
        assert f"or http://{name}/" in shared.output
        phone.host = f"127.0.0.1:{shared.port}"
        assert f'value="http://{name}/' in phone.request(links["table"].partition("fights/")[0] + "people/").text


@pytest.mark.parametrize(("seat", "host"), [(1, "table.example"), (2, None)], ids=["keeps Host", "rewrites Host"])
def test_a_proxy_carries_forms_and_sockets(shared, seat, host):
    friend = Device(shared, host, PUBLIC, **{"X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.7"})
    signed_in = friend.submit(shared.links["players"][seat])
    assert signed_in.status_code == 302
    assert all("Secure" in cookie for cookie in signed_in.headers.get_list("Set-Cookie"))
    assert "regions" in friend.first_push(shared.links["table"])

    friend.origin = "https://other.example"
    assert friend.submit("/password/", username="Friend", password="lantern-and-rope").status_code == 403
    with pytest.raises(InvalidStatus, match="403"):
        friend.first_push(shared.links["table"])


def test_a_distant_owner_is_given_a_link_that_they_can_open(shared):
    assert PUBLIC + owner_link(shared) in shared.output


def test_other_hosts_are_turned_away(shared):
    assert Device(shared, "other.example").request("/healthz").status_code == 400


def test_manage_py_works(shared):
    command = [sys.executable, "manage.py", "check"]
    checked = subprocess.run(command, cwd=ROOT, env=shared.environment, capture_output=True, text=True)
    assert "no issues" in checked.stdout, checked.stderr


def test_a_wheel_serves_outside_the_checkout(tmp_path):
    site = tmp_path / "site"
    # pip builds a wheel and installs that. It fetches the build backend only if this environment lacks it.
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-compile", "--disable-pip-version-check"]
    offline = ["--no-build-isolation"] if find_spec("hatchling") else []
    installed = subprocess.run([*install, *offline, "--target", site, ROOT], capture_output=True, text=True)
    assert installed.returncode == 0, installed.stderr
    # An editable install could stand in for a package that the wheel lacks.
    packages = {file.parent.name for file in ROOT.glob("*/__init__.py")} - {"tests", "examples", "adventures"}
    assert packages == {file.parent.name for file in site.glob("*/__init__.py")}

    assert list(site.glob("steelage/**/the-drowned-bell.json"))

    server = Server(tmp_path, program=[site / "bin" / "steelage"], cwd=tmp_path)
    server.environment["PYTHONPATH"] = str(site)
    with server:
        links, gm = server.demo(), Device(server)
        gm.submit(links["gm"])
        assets = re.findall(r'"(/static/[^"#]+)', gm.request(links["table"]).text)
        assert {gm.request(asset).status_code for asset in set(assets)} == {200}
        assert "regions" in gm.first_push(links["table"])
        assert gm.request(re.match(r"/campaigns/\d+/", links["table"])[0] + "rules/").status_code == 200


def test_the_first_adventure_prints_paths_to_its_opening_scene(shared):
    links = json.loads(shared.run("demo", "--adventure", "--json").stdout)
    assert (set(links), len(set(links["players"]))) == ({"gm", "players", "table"}, 4)
    phone = Device(shared)
    phone.submit(links["players"][0])
    assert "The bell at Saltby" in phone.request(links["table"]).text
