import json

from django.conf import settings
from playwright.sync_api import expect

from tests.browser.people import assert_fits, go, home, live


def test_a_table_is_pasted_and_rolled_and_a_catalogue_goes_out_and_in(people, tmp_path):
    gm, player = people.at_the_demo()
    go(gm, f"{home(gm)}journal/").get_by_role("link", name="Roll tables").click()
    gm.get_by_role("link", name="Paste a table").click()
    live(gm).get_by_label("Name").fill("Weather")
    gm.get_by_label("Rows").fill("2d6 Sky\n2–6 Clear, with a wind\nfrom the hills\n8-11 Rain\n12+ A storm")
    expect(gm.locator("#preview")).to_contain_text("no row covers 7")
    gm.get_by_label("Players can read it").check()
    gm.get_by_role("button", name="Save").click()
    expect(gm.locator("h1")).to_have_text("Weather")

    go(player, gm.url).get_by_label("Modifier").fill("2")
    player.get_by_label("Your own 2d6").fill("11")
    player.get_by_role("button", name="Roll for the GM alone").click()
    expect(gm.get_by_role("log")).to_contain_text("for the GM alone, rolls 13 on Weather: A storm")
    assert_fits(player)

    with go(gm, f"{home(gm)}files/").expect_download() as saved:
        gm.get_by_role("link", name="Download the catalogue").click()
    held = json.loads(saved.value.path().read_bytes())
    held["entries"][0]["name"] = "Heirloom"
    (file := tmp_path / "catalogue.json").write_text(json.dumps(held))
    gm.get_by_role("button", name="Import a catalogue").click()
    gm.get_by_label("An exported catalogue").set_input_files(file)
    gm.get_by_role("button", name="Read it").click()
    expect(gm.locator("#arrival")).to_contain_text("1 to replace: Heirloom")
    gm.get_by_role("button", name="Import", exact=True).click()
    expect(gm.locator("main")).to_contain_text("Heirloom")

    go(gm, f"{home(gm)}files/").get_by_role("button", name="Import a catalogue").click()
    gm.get_by_label("An exported catalogue").set_input_files(file)
    gm.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
    gm.get_by_role("button", name="Read it").click()
    gm.wait_for_url("**/sign-in/**")
