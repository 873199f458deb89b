from playwright.sync_api import expect

from tests.browser.people import PHONE, assert_fits, take_suggestion


def test_a_round_is_declared_in_secret_and_then_played_by_speed(people):
    demo = people.server.demo("mastery")
    gm = people.by_link(demo["gm"], then=demo["table"])
    hild = people.by_link(demo["players"][0], PHONE, demo["table"])
    startle = gm.locator("form[data-prompt]")
    for hero in ("Hild Stannard", "Osric Fell", "Wynn Teasel", "Eadith Marrow"):
        startle.locator("label", has_text=hero).click()
    take_suggestion(gm)

    hild.locator("label:visible", has_text="Hold for a trigger").click()
    hild.get_by_role("textbox", name="When").fill("the chief steps out")
    assert_fits(hild)
    take_suggestion(hild)
    expect(gm.locator(".stand-in")).to_have_count(3)
    take_suggestion(gm)
    for _ in range(3):
        take_suggestion(gm, ".stand-in form")

    expect(gm.locator(".speed-track .lane").last).to_contain_text("Reaver chief")
    expect(gm.locator(".speed-track")).to_contain_text("Hild Stannard holds for “the chief steps out”")
    expect(hild.locator(".speed-track")).to_contain_text("still sealed")
    expect(hild.locator(".speed-track")).not_to_contain_text("Reaver chief")
    expect(hild.locator("[data-card]", has_text="Reaver chief")).to_contain_text("Sealed")
    expect(hild.locator("[data-card]", has_text="Hild Stannard").first).to_contain_text("+1 held")
