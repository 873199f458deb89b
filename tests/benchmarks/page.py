"""What a phone downloads for the live table with an empty cache, in each system, and what it asks for a second time."""

from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from rules.registry import SYSTEMS
from tests.browser import chromium
from tests.browser.people import PHONE, People, go
from tests.server import Server

_FETCHED = """() => [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
    .map(({ name, transferSize }) => [name, transferSize])"""


def weigh(people, system):
    demo = people.server.demo(system)
    phone = people.by_link(demo["players"][0], PHONE, demo["table"])
    phone.wait_for_load_state("networkidle")
    cold = phone.evaluate(_FETCHED)
    go(phone, demo["table"]).wait_for_load_state("networkidle")
    return {
        "javascript_kb": round(sum(size for name, size in cold if name.endswith(".js")) / 1000, 1),
        "total_kb": round(sum(size for _, size in cold) / 1000, 1),
        "static_files_asked_for_again": sum("/static/" in name and size > 0 for name, size in phone.evaluate(_FETCHED)),
    }


def measure():
    with TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium.find(playwright), args=chromium.FLAGS)
        with People(browser, server) as people:
            systems = {system: weigh(people, system) for system in SYSTEMS}
    return {name: max(one[name] for one in systems.values()) for name in systems["steel-age"]} | {"by_system": systems}
