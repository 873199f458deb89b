"""Real servers that start in a moment: one process imports everything, and forks each of them.

They serve the test's own database, so a test can set the table and check the books with the ORM.
"""

import json
import os
import select
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from importlib import import_module

from tests.server import ROOT


class Nursery:
    def __init__(self, output, data, database):
        self.output, self.pid, self.port = output, None, 0
        environment = os.environ | {"DJANGO_SETTINGS_MODULE": "steelage.settings", "STEELAGE_DATA": str(data)}
        command, pipes = [sys.executable, "-um", __name__, json.dumps(database)], {"stdin": -1, "stdout": -1}
        with output.open("a") as errors:
            self.process = subprocess.Popen(command, env=environment, cwd=ROOT, text=True, stderr=errors, **pipes)

    def _ask(self, order):
        print(json.dumps(order), file=self.process.stdin, flush=True)
        assert select.select([self.process.stdout], [], [], 60)[0], self.output.read_text()
        return json.loads(self.process.stdout.readline() or "null")

    def start(self, constants=None):
        """On the same port as last time. `constants` gives other values to limits, by their dotted names."""
        started = self._ask({"port": self.port, "constants": constants or {}})
        assert started, self.output.read_text()
        self.pid, self.port = started
        return self

    def kill(self):
        if self.pid:
            self._end(self.pid)
            self.pid = None

    def _end(self, pid):
        os.kill(pid, signal.SIGKILL)
        assert self._ask({"bury": pid}) == -signal.SIGKILL

    @contextmanager
    def twin(self):
        """The port of a second server on the same database."""
        pid, port = self._ask({"port": 0, "constants": {}})
        try:
            yield port
        finally:
            self._end(pid)

    def close(self):
        self.kill()
        self.process.communicate(timeout=20)


def _load(database):
    from django.conf import settings

    settings.DATABASES["default"] = json.loads(database)
    import_module("steelage.asgi")
    from django.template.loader import get_template

    from steelage.commands.serve import server_config

    for folder in ("campaigns", "characters", "encounters"):
        for path in (ROOT / "templates" / folder).glob("*.html"):
            get_template(f"{folder}/{path.name}")
    config = server_config()
    config.load()
    return config


def _serve(config, listener, constants):
    import uvicorn

    try:
        for path, value in constants.items():
            module, _, name = path.rpartition(".")
            assert hasattr(import_module(module), name), path
            setattr(import_module(module), name, value)
        uvicorn.Server(config).run([listener])
    finally:
        os._exit(1)


def _fork(config, port, constants):
    with socket.create_server(("127.0.0.1", port)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # As on a real network. Loopback would take in megabytes for a page that isn't reading.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 64 * 1024)
        if not (pid := os.fork()):
            _serve(config, listener, constants)
        return pid, listener.getsockname()[1]


def main():
    config, living = _load(sys.argv[1]), set()
    for order in map(json.loads, sys.stdin):
        if "bury" in order:
            living.remove(order["bury"])
            reply = os.waitstatus_to_exitcode(os.waitpid(order["bury"], 0)[1])
        else:
            reply = _fork(config, **order)
            living.add(reply[0])
        print(json.dumps(reply))
    for pid in living:
        os.kill(pid, signal.SIGKILL)


if __name__ == "__main__":
    main()
