"""A small dark place, made in the builder: a hall, a guardroom behind a lock, and a vault behind a secret door."""

import json
import re
from base64 import b64encode
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.people import PHONE, go, home, live
from tests.browser.tables import overrule
from tests.browser.test_builder import _ON_SCREEN, drag, pick_tool, press, token

START, CHEST, PIN, TRAP = (3.5, 3.5), (1.5, 1.5), (0.5, 5.5), (6.5, 3.5)
GUARD, LURKER, STAIRS = (9.5, 5.5), (10.5, 9.5), (3.5, 8.5)
LOCKED_DOOR, SECRET_DOOR = (5, 3.5), (3.5, 7)
HALL_COLOUR, VAULT_COLOUR = (200, 0, 0), (0, 0, 200)


def _map_file():
    """12 by 11. The vault is all that lies south of the seventh row, and is the only blue in the picture."""
    image = Image.new("RGB", (240, 220), HALL_COLOUR)
    image.paste(VAULT_COLOUR, (0, 150, 240, 220))
    image.save(picture := BytesIO(), "PNG")
    walls = [(5, 0, 5, 3), (5, 4, 5, 11), (0, 7, 3, 7), (4, 7, 12, 7)]
    doors = [(5, 3, 5, 4), (3, 7, 4, 7)]

    def line(x, y, to_x, to_y):
        return [{"x": x, "y": y}, {"x": to_x, "y": to_y}]

    held = {
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 12, "y": 11}, "pixels_per_grid": 20},
        "line_of_sight": [line(*wall) for wall in walls],
        "portals": [{"bounds": line(*door), "closed": True} for door in doors],
        "environment": {"ambient_light": "ff101010"},
        "image": b64encode(picture.getvalue()).decode(),
    }
    return {"name": "crypt.dd2vtt", "mimeType": "application/json", "buffer": json.dumps(held).encode()}


def touch(page, point):
    """By a finger on a phone, and by the mouse on a laptop."""
    press_at = page.touchscreen.tap if page.evaluate("navigator.maxTouchPoints") else page.mouse.click
    press_at(*page.evaluate(_ON_SCREEN, list(point)))


def tap_map(page, point):
    """With nothing in the way, and the point on the screen."""
    page.keyboard.press("Escape")
    page.evaluate("document.querySelector('[data-zoom=fit]').click()")
    touch(page, point)


def open_card(page, point):
    tap_map(page, point)
    expect(card := page.locator("#place-card")).to_be_visible()
    return card


def expect_stage(stage, *pages):
    for page in pages:
        expect(page.locator("[data-stage]")).to_have_attribute("data-stage", stage)
        live(page)


def at_the_party(people, players):
    demo = people.server.demo()
    gm = people.by_link(demo["gm"], then=demo["table"])
    overrule(gm, "End the fight")
    return gm, *[people.by_link(link, PHONE, home(gm)) for link in demo["players"][:players]]


def _move(gm, name, point):
    x, y = map(int, token(gm, name).get_attribute("data-at").split(","))
    if (x + 0.5, y + 0.5) != point:
        drag(gm, [x + 0.5, y + 0.5], list(point))
    expect(token(gm, name)).to_have_attribute("data-at", f"{int(point[0])},{int(point[1])}")


def build_crypt(gm, on_form=lambda: None):
    def set_up(point, fields):
        touch(gm, point)
        for label, value in fields.items():
            control = gm.locator("dialog[open]").get_by_label(re.compile(f"^\\s*{label}")).first
            control.check() if value is True else control.fill(value)
        on_form()
        press(gm, "Save")
        expect(gm.locator("dialog")).to_be_hidden()

    go(gm, home(gm) + "encounters/")
    press(gm, "New encounter")
    expect(gm).to_have_url(re.compile(r"/encounters/\d+/"))
    press(live(gm), "Map…")
    press(gm, "Bring your own map")
    gm.locator("dialog [type=file]").set_input_files(_map_file())
    press(gm, "Bring it in")
    expect(gm.locator("#map")).to_have_attribute("data-width", "12")
    gm.keyboard.press("Escape")
    for name in "Maren", "Torvald":
        gm.get_by_label(name).uncheck()
        expect(token(gm, name)).to_have_count(0)
    _move(gm, "Ysolde", (1.5, 3.5))
    _move(gm, "Brannoch", START)

    set_up(LOCKED_DOOR, {"Locked": True, "Key": "Iron key"})
    set_up(SECRET_DOOR, {"Secret": True})
    pick_tool(gm, "things")
    set_up(CHEST, {"Things in it": "Iron key"})
    for tool, point, fields in (
        ("trap", TRAP, {"Name": "Scything blade", "Harm": "1d4"}),
        ("pin", PIN, {"Name": "The abbot lied"}),
        ("exit", STAIRS, {"Name": "Winding stair"}),
    ):
        pick_tool(gm, tool)
        set_up(point, fields)

    # Last, since every edit after this starts a forecast.
    press(gm, "Add foes")
    for foe in "Giant rat", "Cutthroat":
        gm.get_by_label("Search the bestiary").fill(foe)
        expect(gm.locator("#found-foes")).not_to_contain_text("Bandit")
        gm.get_by_label(f"How many: {foe}", exact=True).fill("1")
        press(gm, f"Add {foe}")
        expect(token(gm, foe)).to_be_attached()
    press(gm, "Done")
    pick_tool(gm, "move")
    _move(gm, "Giant rat", GUARD)
    _move(gm, "Cutthroat", LURKER)


def bring_the_party(gm, *phones):
    press(gm, "Bring the party")
    expect_stage("place", gm, *phones)
