"""People at their own browsers."""

import re
import time

from playwright.sync_api import expect

LAPTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


class People:
    def __init__(self, browser, server):
        self.browser, self.server, self.contexts, self.faults = browser, server, [], []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for context in self.contexts:
            context.close()
        assert self.faults == []

    def stranger(self, device=LAPTOP, **options):
        self.contexts.append(
            self.browser.new_context(base_url=self.server.url, reduced_motion="reduce", **device, **options)
        )
        page = self.contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on(
            "console", lambda message: "Content Security Policy" in message.text and self.faults.append(message.text)
        )
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    def by_link(self, link, device=LAPTOP, then=None, **options):
        page = self.stranger(device, **options)
        # The link's own page is tested with the first start. Loading it for every seat only costs time.
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)"', page.request.get(link).text())[1]
        assert page.request.post(link, form={"csrfmiddlewaretoken": token}, max_redirects=0).status == 302
        return go(page, then or "/")

    def at_the_demo(self, players=1, **options):
        """The GM on a laptop and some players on phones, all at the live table."""
        demo = self.server.demo()
        gm = self.by_link(demo["gm"], then=demo["table"], **options)
        return gm, *[self.by_link(link, PHONE, demo["table"], **options) for link in demo["players"][:players]]


def live(page):
    expect(page.locator("body[data-live]")).to_be_attached()
    return page


def go(page, url):
    page.goto(url)
    return live(page)


def open_tab(page, key):
    """One of the bar's. Returns its pane."""
    page.locator(f'.dock-bar [data-tab="{key}"]').click()
    return page.locator(f'[data-pane="{key}"]')


def home(page):
    return page.locator("a.brand").get_attribute("href")


_SUBMIT = """async (selector) => {
    const form = document.querySelector(selector);
    if (!form) return false;
    form.querySelector("[type=submit]").click();
    for (let waited = 0; form.isConnected && waited < 15000; waited += 5) await new Promise((go) => setTimeout(go, 5));
    if (form.isConnected) throw new Error(`not taken: ${document.getElementById("notices").textContent}`);
    return true;
}"""


def take_suggestion(page, selector="form[data-prompt]"):
    """Send the first such form as it stands, and wait for it to go. False if there is none."""
    return page.evaluate(_SUBMIT, selector)


def play_until(is_done, gm, *players, absent=()):
    """Everyone takes every suggestion, and the GM answers for the absent."""
    stand_ins = [f'.stand-in form:has([data-owner="{owner}"])' for owner in absent]
    moves = [(page, "form[data-prompt]") for page in (gm, *players)] + [(gm, ", ".join(stand_ins))] * bool(absent)
    began = moved = time.monotonic()
    while not is_done():
        is_going = time.monotonic() < min(began + 300, moved + 30)
        assert is_going, [page.locator("#phases, #prompt").all_inner_texts() for page in (gm, *players)]
        if any(take_suggestion(page, forms) for page, forms in moves):
            moved = time.monotonic()
        else:
            gm.wait_for_timeout(10)


def piece_of(page, name):
    return page.locator("[data-card]", has=page.locator(".card-name b", has_text=name)).get_attribute("data-card")


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth && innerWidth == screen.width")


def assert_map_is_large(phone):
    """Half of the screen, with the player's token as wide as a finger, and their figures in view."""
    token = phone.locator("[data-token][data-own] .body")
    expect(token).to_be_in_viewport(ratio=0.99)
    expect(phone.locator("#own-figures .meter").first).to_be_in_viewport(ratio=0.99)
    screen, map = PHONE["viewport"], phone.locator("[data-map]").bounding_box()
    assert map["width"] * map["height"] >= screen["width"] * screen["height"] / 2
    assert token.bounding_box()["width"] >= 40
