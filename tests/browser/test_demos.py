import pytest
from playwright.sync_api import expect

from rules.registry import SYSTEMS
from tests.browser.people import PHONE, assert_fits, play_until
from tests.browser.tables import others


@pytest.mark.parametrize("system", [id for id in SYSTEMS if id != "steel-age"])
@pytest.mark.sweep
def test_the_demo_is_played_to_its_end(people, system):
    """Steel Age's own is played in `test_fight.py`, with more people."""
    demo = people.server.demo(system)
    gm = people.by_link(demo["gm"], then=demo["table"])
    phone = people.by_link(demo["players"][0], PHONE, demo["table"])
    play_until(gm.locator(".prompt-over").count, gm, phone, absent=others(gm, phone))

    outcome = gm.locator("[data-round]").get_attribute("data-outcome")
    assert outcome in ("party", "foes", "draw")
    expect(phone.locator("[data-round]")).to_have_attribute("data-outcome", outcome)
    expect(phone.locator(".prompt-over")).to_be_visible()
    expect(phone.locator(".order .card-of.foes .meters")).to_have_count(0)
    assert_fits(phone)
