import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.people import People
from tests.server import BusyServer

expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def browser():
    # Not for the whole session: the ORM refuses to run while Playwright's event loop is open.
    with sync_playwright() as playwright:
        path = chromium.find(playwright) or pytest.fail(chromium.HOW)
        yield playwright.chromium.launch(executable_path=path, args=chromium.FLAGS)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with BusyServer(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def people(browser, server):
    with People(browser, server) as people:
        yield people
