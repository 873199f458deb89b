"""PostgreSQL and Redis of our own, on free loopback ports, with their data in a folder that is thrown away."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

PACKAGES = {"initdb": "postgresql", "pg_dump": "postgresql", "redis-server": "redis-server", "nginx": "nginx-light"}
"""Debian's, by a program that each brings."""


def search_path():
    """Debian keeps PostgreSQL's server off the PATH, and nginx off an ordinary user's."""
    newest_first = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda bin: -float(bin.parent.name))
    return os.pathsep.join([os.environ["PATH"], *map(str, newest_first), "/usr/sbin"])


def install():
    def missing():
        return sorted({package for name, package in PACKAGES.items() if not shutil.which(name, path=search_path())})

    if missing() and shutil.which("apt-get"):
        print("Installing", *missing(), flush=True)
        root = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
        apt = [*root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        for words in (["update"], ["install", "--yes", "--no-install-recommends", *missing()]):
            subprocess.run([*apt, *words], check=False, stdout=subprocess.DEVNULL)
    if missing():
        sys.exit(
            f"These tests need {', '.join(missing())}. Install that with your package manager, and run them again."
        )


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Service:
    stopped_by = signal.SIGTERM
    user = None

    def __enter__(self):
        # Another user may not be able to reach our own temporary folder.
        self.port, self._folder = free_port(), TemporaryDirectory(prefix="steelage-", dir="/tmp" if self.user else None)
        self.folder = Path(self._folder.name)
        self.prepare()
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        self._folder.cleanup()

    def prepare(self):
        pass

    def is_ready(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True

    def start(self):
        with (output := self.folder / "output").open("w") as file:
            self.process = subprocess.Popen(self.command(), stdout=file, stderr=file, cwd=self.folder, user=self.user)
        deadline = time.monotonic() + 60
        while not self.is_ready():
            assert self.process.poll() is None, output.read_text()
            assert time.monotonic() < deadline, output.read_text()
            time.sleep(0.05)

    def stop(self, kill=False):
        self.process.send_signal(signal.SIGKILL if kill else self.stopped_by)
        self.process.wait(60)


class Redis(Service):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    def command(self):
        return ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]


class Postgres(Service):
    stopped_by = signal.SIGINT

    def __init__(self, durable=True):
        self.durable, self.password = durable, secrets.token_hex(12)
        # It refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None

    @property
    def url(self):
        return f"postgres://steelage:{self.password}@127.0.0.1:{self.port}"

    def prepare(self):
        (self.folder / "password").write_text(self.password)
        for path in (self.folder, self.folder / "password") if self.user else ():
            shutil.chown(path, self.user)
        locale = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
        options = [
            "--username=steelage",
            "--pwfile=password",
            "--auth=scram-sha-256",
            f"--locale={locale}",
            "--no-sync",
        ]
        subprocess.run(
            ["initdb", *options, "data"], cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL
        )

    def command(self):
        options = ["--unix_socket_directories=", "--max_connections=200", f"--fsync={self.durable}"]
        return ["postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), *options]

    def is_ready(self):
        import psycopg

        with suppress(psycopg.OperationalError), psycopg.connect(f"{self.url}/postgres"):
            return True


def new_database(server=None):
    import psycopg

    server, name = server or os.environ["STEELAGE_TEST_POSTGRES"], f"steelage_{secrets.token_hex(6)}"
    with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server}/{name}"
