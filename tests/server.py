"""A real `steelage serve`, in a process and a data folder of its own."""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import httpx

ROOT = Path(__file__).parent.parent


class Server:
    def __init__(self, folder, *options, program=(sys.executable, "-m", "steelage"), cwd=ROOT):
        self.folder, self.options, self.program, self.cwd, self.port = Path(folder), options, program, cwd, 0
        self.folder.mkdir(exist_ok=True)
        self.environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
        self.environment["STEELAGE_DATA"] = str(self.folder / "data")

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        assert "Traceback" not in self.output, self.output

    @property
    def output(self):
        return (self.folder / "output").read_text()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        with (self.folder / "output").open("w") as output:
            command = [*self.program, "serve", "--port", str(self.port), *self.options]
            self.process = subprocess.Popen(command, env=self.environment, cwd=self.cwd, stdout=output, stderr=output)
        deadline = time.monotonic() + 60
        while not (printed := re.search(r"http://127\.0\.0\.1:(\d+)/", self.output)):
            assert self.process.poll() is None, self.output
            assert time.monotonic() < deadline, self.output
            time.sleep(0.05)
        self.port = int(printed[1])
        assert httpx.get(f"{self.url}/healthz", trust_env=False, timeout=30).status_code == 200

    def stop(self, kill=False):
        self.process.kill() if kill else self.process.terminate()
        self.process.wait(20)

    def run(self, *arguments):
        return subprocess.run(
            [*self.program, *arguments], env=self.environment, cwd=self.cwd, capture_output=True, text=True
        )

    def demo(self, system="steel-age"):
        made = self.run("demo", "--system", system, "--json")
        assert made.returncode == 0, made.stderr
        return json.loads(made.stdout)


class BusyServer(Server):
    """For many demos. One process runs `steelage demo` over and over, which spares starting Python for each."""

    _LOOP = (
        "import sys, steelage.cli\nfor id in sys.stdin: steelage.cli.main(['demo', '--json', '--system', id.strip()])"
    )

    def __enter__(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.maker = subprocess.Popen(
            [sys.executable, "-uc", self._LOOP], env=self.environment, cwd=self.cwd, text=True, **pipes
        )
        return super().__enter__()

    def __exit__(self, *error):
        self.maker.communicate(timeout=20)
        super().__exit__(*error)

    def demo(self, system="steel-age"):
        print(system, file=self.maker.stdin, flush=True)
        return json.loads(self.maker.stdout.readline())
