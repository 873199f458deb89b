from playwright.sync_api import expect

from tests.browser.people import go, home
from tests.files.spreadsheets import text


def test_a_bestiary_is_corrected_previewed_and_imported(people):
    gm = people.by_link(people.server.demo()["gm"])
    go(gm, f"{home(gm)}files/spreadsheet/")
    file = text(between=";").replace("Mind", "Geist") + "Eel;700;7;7;7;;;;;\n"
    gm.locator("[type=file]").set_input_files({"name": "foes.csv", "mimeType": "text/csv", "buffer": file.encode()})
    gm.get_by_role("button", name="Preview").click()
    expect(gm.locator("#preview")).to_contain_text("has no column for Mind")
    gm.get_by_label("Column D").select_option(label="Mind")
    expect(gm.locator(".refusals")).to_contain_text("Row 4, column B (Prowess)")
    gm.get_by_role("button", name="Import 2, and leave out 1").click()
    expect(gm.locator("#found")).to_contain_text("Écorcheur")
