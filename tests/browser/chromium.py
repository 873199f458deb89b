"""Finds Chromium for the browser tests. Run as a module, it installs one if it is missing and it can."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

# The shell has no windows to open, and runs the tests in far less time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
FLAGS = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
HOW = """The browser tests need Chromium, and it couldn't be installed. Do one of these, then run them again:
  - install it with your package manager, as in: sudo apt-get install chromium
  - run: .venv/bin/playwright install --with-deps chromium
  - set STEELAGE_CHROMIUM to the path of Chrome or Chromium"""


def find(playwright):
    places = [os.environ.get("STEELAGE_CHROMIUM"), *map(shutil.which, NAMES), MAC, playwright.chromium.executable_path]
    return next((place for place in places if place and Path(place).exists()), None)


def installers():
    if shutil.which("apt-get"):
        root = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
        apt = [*root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        yield [*apt, "update"]
        for package in NAMES[:2]:
            yield [*apt, "install", "--yes", "--no-install-recommends", package]
    yield [sys.executable, "-m", "playwright", "install", "chromium"]


def main():
    with sync_playwright() as playwright:
        for command in installers():
            if not find(playwright) and shutil.which(command[0]):
                print("Chromium is missing. Trying:", *command, flush=True)
                subprocess.run(command, check=False, stdout=subprocess.DEVNULL)
        found = find(playwright)
    sys.exit(None if found else HOW)


if __name__ == "__main__":
    main()
