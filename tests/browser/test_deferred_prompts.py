"""The parts of a prompt that are fetched when they are opened."""

from urllib.parse import parse_qsl

from playwright.sync_api import expect

from tests.browser.people import PHONE, assert_fits, live, play_until, take_suggestion
from tests.browser.tables import others, overrule, pick_option


def bring_in(gm, count):
    gm.get_by_role("button", name="GM tools").click()
    gm.locator("dialog").get_by_role("button", name="Bring someone in").click()
    form = gm.locator("#found-foes form").first
    form.get_by_role("spinbutton").fill(str(count))
    form.get_by_role("button").click()
    expect(gm.locator("dialog")).to_be_hidden()


def test_a_long_batch_loads_as_it_scrolls_and_keeps_its_choices(people):
    demo = people.server.demo("mastery")
    gm = people.by_link(demo["gm"], then=demo["table"])
    bring_in(gm, 16)
    for hero in ("Hild Stannard", "Osric Fell", "Wynn Teasel", "Eadith Marrow"):
        gm.locator("[data-prompt] label", has_text=hero).click()
    take_suggestion(gm)
    last = gm.locator("[data-prompt] .part").last
    expect(last).to_contain_text("As suggested")
    last.scroll_into_view_if_needed()
    last.locator("label:visible", has_text="Hold for a trigger").click()
    last.get_by_role("textbox", name="When").fill("the horn sounds")

    stand_in = gm.locator(".stand-in", has_text="Hild Stannard")
    stand_in.locator("summary").first.click()
    stand_in.locator("label:visible", has_text="Hold for a trigger").click()
    stand_in.get_by_role("textbox", name="When").fill("the chief steps out")
    with gm.expect_response("**/prompt-parts/*"):
        overrule(gm, "Move someone", {"Who": "Hild Stannard", "Square": "A1"})
    expect(stand_in.get_by_role("textbox", name="When")).to_have_value("the chief steps out")

    gm.reload()
    expect(live(gm).locator(".stand-in[open]").get_by_role("textbox", name="When")).to_have_value("the chief steps out")
    with gm.expect_request("**/answer/") as sent:
        take_suggestion(gm)
    fields = parse_qsl(sent.value.post_data)
    assert len(fields) < 200
    assert "the horn sounds" in dict(fields).values()
    expect(gm.locator("#sealed p").last).to_contain_text("Hold for a trigger")


def test_a_large_submenu_loads_when_its_target_is_picked_and_keeps_the_tier(people):
    demo = people.server.demo("last-war")
    gm = people.by_link(demo["gm"], then=demo["table"])
    bring_in(gm, 12)
    tamsin = people.by_link(demo["players"][3], PHONE, demo["table"])

    def has_her_turn():
        take_suggestion(tamsin, "form[data-prompt]:not(:has([aria-label=Action]))")
        return tamsin.locator(".submenu").count()

    play_until(has_her_turn, gm, absent=others(gm, tamsin))
    for group, words in ("Action", "Ember Dart"), ("Tier", "Tier 3"), ("Target", "Militia 12"):
        pick_option(tamsin, group, words)
    expect(tamsin.locator("[data-says-choice]")).to_contain_text("Ember Dart · Militia 12 · Tier 3")
    assert_fits(tamsin)
    with tamsin.expect_request("**/answer/") as sent:
        take_suggestion(tamsin)
    assert len(parse_qsl(sent.value.post_data)) < 8
    expect(gm.locator("#log")).to_contain_text("Ember Dart")
