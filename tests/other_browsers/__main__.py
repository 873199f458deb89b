"""`make test-browsers`. Name browsers or games to play only those, as in `ARGS="webkit delve"`."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.people import People
from tests.other_browsers import installing, phones, playing
from tests.server import BusyServer

PICTURES = Path(sys.prefix) / "pictures"


def _named(*functions):
    return [one for one in functions if one.__name__ in sys.argv] or functions


def _play(game, people, phone, name):
    try:
        game(people, phone)
    finally:
        phone.driver.save_screenshot(picture := str(PICTURES / f"{name}-{game.__name__}.png"))
        print(f"The last screen is in {picture}")
    width = phone.run("return innerWidth")
    print(f"{name}: played a {game.__name__} by {phone.pointer}, {width} pixels wide", flush=True)


installing.install()
PICTURES.mkdir(exist_ok=True)
expect.set_options(timeout=15_000)
with TemporaryDirectory() as folder, BusyServer(folder) as server, sync_playwright() as playwright:
    laptop = playwright.chromium.launch(executable_path=chromium.find(playwright), args=chromium.FLAGS)
    for browser in _named(phones.firefox, phones.webkit):
        for game in _named(playing.fight, playing.delve):
            with People(laptop, server) as people, browser() as phone:
                _play(game, people, phone, browser.__name__)
