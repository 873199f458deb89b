"""The nginx configuration in docs/hosting.md, on loopback with a certificate of our own."""

import re
import ssl
import subprocess

import httpx
import pytest
from websockets.sync.client import connect

from tests.cluster.hosts import host, png
from tests.cluster.services import Service, free_port
from tests.server import ROOT

MB = 2**20


def write_configuration(folder, site):
    spools = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    whole = f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {spools}\n{site} }}"
    (folder / "nginx.conf").write_text(whole)


class Nginx(Service):
    def prepare(self):
        self.plain_port, self.upstream_port = free_port(), free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        making = (
            "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -days 1 -subj /CN=test"
        )
        naming = ["-addext", "subjectAltName=IP:127.0.0.1"]
        subprocess.run([*making.split(), *naming], cwd=self.folder, check=True, capture_output=True)
        self.trust = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        site = re.search(r"```nginx\n(.*?)```", (ROOT / "docs" / "hosting.md").read_text(), re.DOTALL)[1]
        for theirs, ours in {
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "127.0.0.1:8000;": f"127.0.0.1:{self.upstream_port};",
            "/etc/letsencrypt/live/table.example.org": str(self.folder),
            "https://table.example.org": self.url,
        }.items():
            assert theirs in site
            site = site.replace(theirs, ours)
        write_configuration(self.folder, site)

    def command(self):
        return ["nginx", "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]


@pytest.fixture(scope="module")
def nginx():
    with Nginx() as nginx:
        yield nginx


@pytest.fixture(scope="module")
def server(nginx, tmp_path_factory):
    server = host(tmp_path_factory.mktemp("hosted"), "--workers", "2", "--public-url", nginx.url, "--https-only")
    server.port = nginx.upstream_port
    with server:
        yield server


@pytest.fixture
def gm(nginx, server):
    headers = {"Origin": nginx.url}
    with httpx.Client(base_url=nginx.url, verify=nginx.trust, trust_env=False, headers=headers, timeout=60) as gm:
        links = server.demo()
        gm.get(links["gm"])
        assert gm.post(links["gm"], headers={"X-CSRFToken": gm.cookies["steelage_csrf"]}).status_code == 302
        gm.headers["X-CSRFToken"] = gm.cookies["steelage_csrf"]
        gm.table, gm.home = links["table"], re.match(r"/campaigns/\d+/", links["table"])[0]
        yield gm


def test_pages_moves_and_sockets_pass(nginx, gm):
    page = gm.get(gm.table)
    assert "max-age" in page.headers["Strict-Transport-Security"]
    assert {cookie.secure for cookie in gm.cookies.jar} == {True}
    path = re.search(r'hx-ws:connect="([^"]+)"', page.text)[1]
    cookie = {"Cookie": f"steelage_session={gm.cookies['steelage_session']}"}
    address = f"wss://127.0.0.1:{nginx.port}{path}"
    with connect(address, ssl=nginx.trust, origin=nginx.url, additional_headers=cookie, proxy=None) as screen:
        assert "regions" in screen.recv(15)
        token = re.search(r'name="token" value="(\w+)"', page.text)[1]
        assert gm.post(f"{gm.table}answer/", data={"token": token}, headers={"HX-Request": "true"}).status_code == 204
        assert "regions" in screen.recv(15)


def test_a_large_upload_passes_and_one_too_large_is_told_so(gm):
    encounter = re.search(rf"{gm.home}encounters/\d+/", gm.get(f"{gm.home}encounters/").text)[0]
    assert gm.post(f"{encounter}map/upload/", files={"file": ("map.png", png() + bytes(40 * MB))}).status_code < 400
    assert ".webp" in gm.get(encounter).text
    refused = gm.post(f"{gm.home}chat/", content=bytes(26 * MB))
    assert (refused.status_code, "25 MB" in refused.text) == (413, True)


def test_plain_http_is_sent_to_https(nginx, server):
    for port in (nginx.plain_port, server.port):
        moved = httpx.get(f"http://127.0.0.1:{port}/sign-in/", trust_env=False)
        assert moved.headers["Location"] == f"{nginx.url}/sign-in/"


class SortingNginx(Service):
    """The manual's upstream, before two stand-ins that answer with their ports."""

    def prepare(self):
        site = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs" / "hosting.md").read_text(), re.DOTALL)[1]
        for theirs in ("127.0.0.1:8001", "127.0.0.1:8002"):
            ours = f"127.0.0.1:{free_port()}"
            site = site.replace(theirs, ours) + f"server {{ listen {ours}; return 200 $server_port; }}"
        site += f"server {{ listen 127.0.0.1:{self.port}; location / {{ proxy_pass http://steelage; }} }}"
        write_configuration(self.folder, site)

    command = Nginx.command


def test_a_campaigns_commands_and_sockets_go_to_one_process():
    with SortingNginx() as nginx, httpx.Client(base_url=f"http://127.0.0.1:{nginx.port}", trust_env=False) as client:
        paths = ["/campaigns/{}/", "/campaigns/{}/fights/7/answer/", "/ws/{}/table:7/"]
        reached = [{client.get(path.format(id)).text for path in paths} for id in range(1, 41)]
    assert {len(ports) for ports in reached} == {1}
    assert len(set.union(*reached)) == 2
