import re

from playwright.sync_api import expect

from tests.browser.people import PHONE, assert_fits, go, home, live


def test_a_refused_die_says_why_and_keeps_what_was_typed(people):
    demo = people.server.demo()
    gm, player = people.by_link(demo["gm"]), people.by_link(demo["players"][0], PHONE)
    go(gm, home(gm)).get_by_role("button", name="Ask for a check").click()
    gm.get_by_role("checkbox", name="Brannoch").check()
    gm.get_by_role("button", name="Ask Brannoch").click()
    expect(live(player).locator(".asked")).to_be_visible()
    assert_fits(player)

    stand_in = gm.locator(".asked .stand-in", has_text="Brannoch")
    stand_in.locator("summary").click()
    first, second = stand_in.locator(".die-input").all()
    first.fill("7")
    second.fill("6")
    stand_in.get_by_role("button").click()
    expect(gm.locator("#notices")).to_contain_text(re.compile("7|1 to 6"))
    expect(gm.locator("#dialog")).to_be_hidden()
    expect(first).to_have_value("7")
    expect(second).to_have_value("6")

    first.fill("6")
    stand_in.get_by_role("button").click()
    expect(gm.locator(".result")).to_contain_text("Brannoch passes")
