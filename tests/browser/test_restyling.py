"""A push restyles only a part of the page, which matters on a phone.

One rule is enough to spoil that: any whose subject has no class, id or attribute, and follows `:has()`, `+` or `~`.
"""

import json

import pytest
from playwright.sync_api import expect

from rules.registry import SYSTEMS
from tests.browser.people import PHONE


def most_restyled(page, gm, words):
    """While a line of chat is pushed to the page."""
    gm.locator("#chat").fill(words)
    page.context.browser.start_tracing(page=page, categories=["devtools.timeline"])
    gm.locator("#chat").press("Enter")
    expect(page.locator("#log")).to_contain_text(words)
    page.evaluate("document.body.offsetHeight")
    events = json.loads(page.context.browser.stop_tracing())["traceEvents"]
    return max(event["args"].get("elementCount", 0) for event in events if event["name"] == "UpdateLayoutTree")


@pytest.mark.sweep
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_push_restyles_a_small_part_of_the_table(people, system):
    demo = people.server.demo(system)
    gm, phone = people.by_link(demo["gm"], then=demo["table"]), people.by_link(demo["players"][0], PHONE, demo["table"])
    assert 0 < most_restyled(phone, gm, "Hold the line") < phone.locator("*").count() / 2
