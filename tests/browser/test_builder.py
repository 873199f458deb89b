import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE, assert_fits, go, home, live, piece_of, play_until, take_suggestion

_ON_SCREEN = """([x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(document.getElementById("map").getScreenCTM());
    return [point.x, point.y];
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def pick_tool(page, tool):
    if tool in ("wall", "door"):
        page.locator("label[for=tool-walls]").click()
    elif tool == "fog":
        page.locator("label[for=tool-ground]").click()
    page.locator(f"label[for=tool-{tool}]").click()


def drag(page, start, end):
    page.mouse.move(*page.evaluate(_ON_SCREEN, start))
    page.mouse.down()
    page.mouse.move(*page.evaluate(_ON_SCREEN, end), steps=3)
    page.mouse.up()


def tap(page, *points):
    for point in points:
        page.touchscreen.tap(*page.evaluate(_ON_SCREEN, point))


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def token(page, name):
    return page.locator("[data-token]", has=page.locator("title", has_text=re.compile(f"{name}(:|$)")))


def expect_drawn(page, kind, path):
    expect(page.locator(f"#layer-ground path.{kind}")).to_have_attribute("d", path)


def new_encounter(gm, bandits):
    go(gm, home(gm) + "encounters/")
    press(gm, "New encounter")
    expect(gm).to_have_url(re.compile(r"/encounters/\d+/"))
    press(live(gm), "Map…")
    press(gm, "Bare ground")
    press(gm, "Add foes")
    gm.get_by_label("Search the bestiary").fill("bandit")
    expect(gm.locator("#found-foes")).not_to_contain_text("Giant rat")
    gm.get_by_label("How many: Bandit", exact=True).fill(str(bandits))
    press(gm, "Add Bandit")
    press(gm, "Done")
    expect(gm.locator(".roster-name")).to_have_count(bandits)


@pytest.fixture
def table(people):
    """The GM, and a player on a phone, between fights."""
    gm, player = people.at_the_demo()
    for button in ("GM tools", "End the fight", "Apply"):
        gm.get_by_role("button", name=button).click()
    expect(gm.locator(".prompt-over")).to_be_visible()
    return gm, go(player, home(player))


def test_building_forecasting_and_starting(table):
    gm, player = table
    new_encounter(gm, 3)
    gm.get_by_label("Name of the encounter").fill("At the gate")
    pick_tool(gm, "wall")
    drag(gm, [10.1, 2.2], [9.8, 4.9])
    pick_tool(gm, "door")
    drag(gm, [10, 3], [10, 4])
    expect_drawn(gm, "wall", "M10 2L10 3M10 4L10 5")
    expect_drawn(gm, "door", "M10 3L10 4")

    pick_tool(gm, "move")
    bandit = token(gm, "Bandit 1")
    drag(gm, [16.5, 7.5], [12.5, 3.5])
    expect(bandit).to_have_attribute("data-at", "12,3")
    keys(
        gm, *["Shift+ArrowUp"] * 4, *["Shift+ArrowRight"] * 4, "Shift+ArrowLeft", *["ArrowLeft"] * 2, *["ArrowDown"] * 3
    )
    expect(gm.locator("#tool-help")).to_contain_text("M4, Bandit 1")
    keys(gm, "Enter", "t", "t", "Shift+ArrowDown", "Enter")
    expect(bandit).to_have_attribute("data-at", "12,8")
    expect(bandit).to_have_attribute("data-facing", "N")
    keys(gm, "Control+z")
    expect(bandit).to_have_attribute("data-at", "12,3")

    gm.get_by_label("Torvald").press("Space")
    expect(token(gm, "Torvald")).to_have_count(0)
    expect(gm.get_by_label("Torvald")).to_be_focused()
    expect(gm.locator("#forecast tbody th")).to_have_text(["Brannoch", "Ysolde", "Maren"])
    press(gm, "Undo")
    expect(gm.get_by_label("Torvald")).to_be_checked()
    expect(gm.locator("#forecast tbody th")).to_have_count(4)
    expect(gm.locator("#forecast .headline")).to_contain_text(re.compile(r"Victory\s*\d+%\s*\d+–\d+%|Victory\s*>99%"))

    expect(player.locator("body")).not_to_contain_text("At the gate")
    press(gm, "Start the fight")
    for page in (gm, player):
        expect(page).to_have_url(re.compile("/fights/"))
        expect_drawn(page, "door", "M10 3L10 4")
        expect(token(page, "Bandit 3")).to_be_attached()


def test_the_map_editor_under_a_finger(people):
    gm = people.by_link(people.server.demo()["gm"], PHONE)
    new_encounter(gm, 1)
    assert_fits(gm)
    pick_tool(gm, "wall")
    gm.locator("#map").scroll_into_view_if_needed()
    # A pinch must leave no wall behind.
    fingers, (x, y) = gm.context.new_cdp_session(gm), gm.evaluate(_ON_SCREEN, [10, 7])
    for kind, apart in (("touchStart", 30), ("touchMove", 80)):
        points = [{"x": x + side * apart, "y": y, "id": side + 1} for side in (-1, 1)]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    tap(gm, [8, 2], [8, 3])
    expect_drawn(gm, "wall", "M8 2L8 3")

    pick_tool(gm, "move")
    tap(gm, [16.5, 7.5])
    press(gm, "Face SE")
    expect(token(gm, "Bandit")).to_have_attribute("data-facing", "SE")
    tap(gm, [12.5, 5.5])
    expect(token(gm, "Bandit")).to_have_attribute("data-at", "12,5")


def test_a_quick_fight_is_played_by_intents(table):
    gm, player = table
    go(gm, home(gm))
    press(gm, "Quick fight")
    gm.get_by_label("How many: Bandit", exact=True).fill("6")
    gm.get_by_label("They start at").select_option("120")
    press(gm, "Fight")
    for page in (gm, player):
        expect(page.locator("#groups")).to_contain_text("Bandit 6")
        expect(live(page).locator("#map")).to_have_count(0)
    absent = [piece_of(gm, name) for name in ("Ysolde", "Maren", "Torvald")]
    prompt = player.locator("form[data-prompt]")
    play_until(prompt.count, gm, absent=absent)
    expect(prompt).to_contain_text("Opening Order")
    take_suggestion(player)
    play_until(prompt.count, gm, absent=absent)
    prompt.locator("label", has_text=re.compile(r"^Move")).first.click()
    expect(prompt.locator("label:visible", has_text="Withdraw")).to_have_count(1)
    prompt.locator("label:visible", has_text="Engage Bandit 4").click()
    assert_fits(player)
    take_suggestion(player)
    expect(gm.locator(".log")).to_contain_text("Brannoch moves toward Bandit 4")
    play_until(gm.locator(".group-of.engaged").count, gm, player, absent=absent)
    expect(player.locator(".group-of.engaged").first).to_contain_text("Bandit")
