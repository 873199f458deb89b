from playwright.sync_api import expect

from tests.browser.people import PHONE, assert_fits, assert_map_is_large, take_suggestion
from tests.browser.tables import pick_option


def test_a_round_is_declared_in_secret_and_then_played_by_speed(people):
    demo = people.server.demo("mastery")
    gm = people.by_link(demo["gm"], then=demo["table"])
    hild = people.by_link(demo["players"][0], PHONE, demo["table"])
    startle = gm.locator("form[data-prompt]")
    for hero in ("Hild Stannard", "Osric Fell", "Wynn Teasel", "Eadith Marrow"):
        startle.locator("label", has_text=hero).click()
    take_suggestion(gm)

    pick_option(hild, "Plan", "Hold for a trigger")
    hild.get_by_role("textbox", name="When").fill("the chief steps out")
    assert_fits(hild)
    assert_map_is_large(hild)
    hild.set_viewport_size({"width": 320, "height": 568})
    expect(hild.locator("label", has_text="Striking")).to_be_hidden()
    pick_option(hild, "Stance", "Striking")
    for control in hild.locator("label", has_text="Striking"), hild.get_by_role("button", name="Striking"):
        expect(control).to_be_in_viewport(ratio=0.99)
    hild.set_viewport_size(PHONE["viewport"])
    take_suggestion(hild)
    expect(gm.locator(".stand-in")).to_have_count(3)
    take_suggestion(gm)
    for _ in range(3):
        take_suggestion(gm, ".stand-in form")

    expect(gm.locator(".speed-track .lane").last).to_contain_text("Reaver chief")
    expect(gm.locator(".speed-track")).to_contain_text("Hild Stannard holds for “the chief steps out”")
    expect(hild.locator(".speed-track")).to_contain_text("still sealed")
    figures, track = (hild.locator(one).bounding_box() for one in (".table-top", ".speed-track"))
    assert track["y"] >= figures["y"] + figures["height"]
    expect(hild.locator(".speed-track")).not_to_contain_text("Reaver chief")
    expect(hild.locator("[data-card]", has_text="Reaver chief")).to_contain_text("Sealed")
    expect(hild.locator("[data-card]", has_text="Hild Stannard").first).to_contain_text("+1 held")
