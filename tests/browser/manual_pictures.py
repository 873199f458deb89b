"""Takes the manual's pictures, by following docs/first-evening.md on a new server. `make pictures` runs it."""

import argparse
import re
import time
from contextlib import suppress
from functools import partial
from io import BytesIO
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser import chromium
from tests.browser.crypt import expect_stage, open_card, tap_map
from tests.browser.people import PHONE, People, go, home, live, open_tab
from tests.browser.tables import has_menu
from tests.server import ROOT, BusyServer

FOLDER = ROOT / "docs" / "pictures"
# As tall as the phone, so that the two stand side by side.
LAPTOP = {"viewport": {"width": 1360, "height": PHONE["viewport"]["height"]}}
SYSTEMS = "steel-age", "last-war", "mastery", "percentile", "position"
GAP = 14
PATIENCE = 60_000
TRAP = 7.5, 16.5
_ANSWER = """async (seated) => {
    const standIns = [...document.querySelectorAll(".stand-in")];
    const forEmptySeat = standIns.find((one) => !one.querySelector("summary").textContent.includes(seated));
    const form = document.querySelector("form[data-prompt]") ?? forEmptySeat?.querySelector("form");
    form?.querySelector("[type=submit]").click();
    for (let waits = 0; form?.isConnected && waits < 200; waits++) await new Promise((go) => setTimeout(go, 25));
    return Boolean(form);
}"""


def shot(page):
    if not page.evaluate("navigator.maxTouchPoints"):
        page.mouse.move(0, 0)
    page.wait_for_timeout(700)
    return Image.open(BytesIO(page.screenshot(scale="css")))


def save(name, *shots):
    width, height = sum(one.width + GAP for one in shots) + GAP, max(one.height for one in shots) + 2 * GAP
    row, left = Image.new("RGB", (width, height), "#4a4a4f"), GAP
    for one in shots:
        row.paste(one, (left, GAP))
        left += one.width + GAP
    FOLDER.mkdir(exist_ok=True)
    row.save(path := FOLDER / f"{name}.webp", quality=72, method=6)
    print(f"{path.name}: {path.stat().st_size // 1024} KB", flush=True)


def press(within, name):
    within.get_by_role("button", name=re.compile(f"^{name}")).first.click()


def show(gm, title):
    gm.locator(".cue:visible", has_text=title).last.get_by_role("button", name=re.compile("^(Show|Go)")).click()


def seat_the_table(people):
    gm = people.stranger(LAPTOP, color_scheme="dark")
    gm.set_default_timeout(PATIENCE)
    gm.goto(re.search(r"http://\S+/welcome/\S+", people.server.output)[0])
    gm.get_by_label("Sign-in name").fill("GM")
    gm.get_by_label("Password").fill("lantern-and-rope")
    press(gm, "Make the account")
    press(gm, "Run the adventure")
    links = live(gm).get_by_label("Link:")
    expect(links).to_have_count(4)
    phone = people.stranger(PHONE)
    phone.set_default_timeout(PATIENCE)
    phone.goto(links.first.input_value())
    phone.locator("main form button").tap()
    gm.get_by_role("link", name="Go there").click()
    expect_stage("scene", gm, phone)
    return gm, phone


def own_token(phone):
    return phone.locator("[data-map] [data-token][data-own]")


def walk_east(phone, to):
    """Along the row of the two gates. A step into a shut one opens it."""
    tap_map(phone, (4.5, 16.5))
    expect(own_token(phone)).to_have_attribute("data-at", "4,16")
    for _ in range(40):
        if int(own_token(phone).get_attribute("data-at").partition(",")[0]) >= to:
            return
        phone.keyboard.press("ArrowRight")
        phone.wait_for_timeout(1200)
    raise TimeoutError("The party never reached the cloister.")


def play_until(is_done, gm, phone):
    """Everyone takes the suggested answer, and the GM answers for the empty seats."""
    name, deadline = phone.locator(".menu-name").text_content(), time.monotonic() + 300
    while not is_done():
        assert time.monotonic() < deadline, gm.locator("main").inner_text()
        # The fight's end takes both pages elsewhere, in the middle of an answer.
        with suppress(Error):
            if not gm.evaluate(_ANSWER, name) and not is_done():
                phone.evaluate(_ANSWER, name)
        gm.wait_for_timeout(50)


def has_choice(phone, first_round):
    return has_menu(phone) and int(phone.locator("[data-round]").get_attribute("data-round")) >= first_round


def zoom_in(gm):
    box = gm.locator("[data-map] [data-token].party").first.bounding_box()
    gm.mouse.move(box["x"], box["y"] + 40)
    for _ in range(4):
        gm.mouse.wheel(0, -100)
        gm.wait_for_timeout(150)


def the_evening(people):
    gm, phone = seat_the_table(people)
    save("scene", shot(gm), scene := shot(phone))
    stage = phone.url
    go(phone, home(phone)).get_by_role("link", name="Brannoch", exact=True).click()
    sheet = shot(live(phone))
    go(phone, stage)

    show(gm, "The Sallow Marsh")
    expect(gm.locator("[data-stage] h1")).to_have_text("The Sallow Marsh")
    show(live(gm), "Saint Orrow")
    expect_stage("place", gm, phone)
    x, y = map(int, own_token(phone).get_attribute("data-at").split(","))
    press(open_card(gm, (x + 0.5, y + 0.5)), "Everyone follows Brannoch")
    press(open_card(gm, TRAP), "Make it safe")
    walk_east(phone, to=10)
    gm.reload()
    open_tab(live(gm), "chat")
    save("place", shot(gm), shot(phone))
    press(gm.locator("#place-prompts"), "Fight!")
    expect_stage("fight", gm, phone)
    play_until(partial(has_choice, phone, first_round=2), gm, phone)
    zoom_in(gm)
    save("table", shot(gm), fight := shot(phone))
    save("phone", scene, fight, sheet)

    play_until(gm.locator('[data-stage="place"]').count, gm, phone)
    expect_stage("place", gm, phone)
    press(gm, "Go on exploring")
    press(gm, "Tonight")
    show(gm, "A bell for the living")
    expect_stage("scene", gm, phone)
    press(gm, "End the evening")
    expect(gm.get_by_role("button", name="Share the recap")).to_be_visible()
    expect(gm.get_by_text("will appear here")).to_have_count(0, timeout=300_000)
    press(gm, "Share the recap")
    expect(phone.locator("main h1")).to_contain_text("Evening 1")
    gm.reload()
    save("recap", *[one.crop((0, 0, one.width, 560)) for one in (shot(live(gm)), shot(phone))])


def the_systems(people):
    shots = []
    for system in SYSTEMS:
        demo = people.server.demo(system)
        gm = people.by_link(demo["gm"], LAPTOP, demo["table"])
        phone = people.by_link(demo["players"][0], PHONE, demo["table"])
        play_until(partial(has_choice, phone, first_round=1), gm, phone)
        shots.append(shot(phone))
        gm.close()
        phone.close()
    save("systems", *shots)


def main():
    expect.set_options(timeout=PATIENCE)
    sets = {"evening": the_evening, "systems": the_systems}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=sets)
    only = parser.parse_args().only
    with TemporaryDirectory() as folder, BusyServer(folder) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium.find(playwright), args=chromium.FLAGS)
        for take in [sets[only]] if only else sets.values():
            with People(browser, server) as people:
                take(people)


if __name__ == "__main__":
    main()
