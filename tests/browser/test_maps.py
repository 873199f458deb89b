from playwright.sync_api import expect

from tests.browser.people import assert_fits, live
from tests.browser.test_builder import drag, new_encounter, pick_tool, press
from tests.files.cartography import picture


def test_a_picture_is_fitted_and_fogged_and_the_fog_is_lifted_at_the_table(people):
    gm, player = people.at_the_demo()
    press(gm, "GM tools")
    press(gm, "End the fight")
    gm.locator("#dialog-body form .btn-primary").click()
    expect(gm.locator("#reopen")).to_be_visible()
    new_encounter(gm, 1)
    press(gm, "Map…")
    press(gm, "Bring your own map")
    gm.locator("[type=file]").set_input_files(
        {"name": "Crypt [10x6].png", "mimeType": "image/png", "buffer": picture()}
    )
    press(gm, "Bring it in")
    expect(gm.get_by_label("Columns")).to_have_value("10")
    gm.get_by_label("Columns").fill("20")
    assert gm.locator(".grid-preview path").get_attribute("d").startswith("M0 0V1M0.05 0V1")
    press(gm, "Use this grid")
    expect(gm.locator("#map")).to_have_attribute("data-width", "20")
    pick_tool(gm, "fog")
    drag(gm, (6.5, 0.5), (19.5, 5.5))
    expect(gm.locator("#layer-ground .fog")).not_to_have_attribute("d", "")
    press(gm, "Start the fight")
    expect(player.locator(".backdrop image").first).to_be_attached()
    expect(player.locator(".token.foes")).to_have_count(0)
    expect(gm.locator("#fog")).to_be_visible()
    press(live(gm), "Paint or lift fog")
    drag(gm, (12.5, 3.5), (13.5, 3.5))
    expect(player.locator(".token.foes")).to_have_count(1)
    press(gm, "Undo")
    expect(player.locator(".token.foes")).to_have_count(0)
    assert_fits(player)
