"""A player's phone in Firefox or WebKit, driven through WebDriver."""

import os
import subprocess
import time
from contextlib import contextmanager

from selenium import webdriver
from selenium.common.exceptions import JavascriptException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.support.expected_conditions import staleness_of
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.browser.people import PHONE
from tests.other_browsers import installing

# Faults are kept in the session's storage, so that they outlast the page.
_LISTEN = """
    if (window.isListening) return;
    window.isListening = true;
    const keep = (fault) => sessionStorage.setItem("faults", `${sessionStorage.getItem("faults") ?? ""}${fault}\\n`);
    addEventListener("error", ({ message }) => keep(message));
    addEventListener("unhandledrejection", ({ reason }) => keep(reason));
    addEventListener("securitypolicyviolation", ({ violatedDirective }) => keep(violatedDirective));
    addEventListener("pointerdown", ({ pointerType }) => sessionStorage.setItem("pointer", pointerType), true);"""
# Only what a finger could reach: on the screen, with nothing over it.
_MIDDLE = """
    const [selector, words] = arguments;
    for (const target of document.querySelectorAll(selector)) {
        if (!(target.ariaLabel ?? target.textContent).includes(words) || !target.getClientRects().length) continue;
        target.scrollIntoView({ block: "nearest", behavior: "instant" });
        const { x, y, width, height } = target.getBoundingClientRect();
        const middle = [x + width / 2, y + height / 2];
        if (target.contains(document.elementFromPoint(...middle))) return middle;
    }"""
_ON_SCREEN = """
    const { x, y } = new DOMPoint(...arguments).matrixTransform(document.getElementById("map").getScreenCTM());
    return [x, y];"""


class Phone:
    def __init__(self, driver, pointer):
        self.driver, self.pointer, self.run = driver, pointer, driver.execute_script

    def until(self, script, *arguments):
        wait = WebDriverWait(self.driver, 30, 0.05, [JavascriptException])
        return wait.until(lambda _: self.run(script, *arguments), f"{script} {arguments}")

    def until_gone(self, element):
        WebDriverWait(self.driver, 30, 0.05).until(staleness_of(element))

    def has(self, selector):
        return self.run("return !!document.querySelector(arguments[0])", selector)

    def expect(self, selector):
        self.until("return !!document.querySelector(arguments[0])", selector)

    def expect_stage(self, stage):
        self.expect(f'body[data-live] [data-stage="{stage}"]')
        self.run(_LISTEN)

    def sign_in(self, url):
        self.driver.get(url)
        self.tap("main form button")
        self.expect("body[data-live]")

    def swipe(self, start, *onward):
        actions = ActionBuilder(self.driver, mouse=PointerInput(self.pointer, "finger"), duration=0)
        actions.pointer_action.move_to_location(*map(round, start)).pointer_down()
        for point in onward:
            actions.pointer_action.move_to_location(*map(round, point))
        actions.pointer_action.pointer_up()
        actions.perform()

    def tap(self, selector, words=""):
        # Two quick taps on one spot are a double tap, whose second half the page ignores.
        time.sleep(0.45)
        self.swipe(self.until(_MIDDLE, selector, words))

    def on_screen(self, point):
        """Once the map has stopped gliding."""
        last = None
        while last != (last := self.run(_ON_SCREEN, *point)):
            self.driver.execute_async_script("setTimeout(arguments[0], 200)")
        return last

    def tap_map(self, point):
        """With no card in the way, and the point on the screen."""
        webdriver.ActionChains(self.driver).send_keys(webdriver.Keys.ESCAPE).perform()
        self.run("document.querySelector('[data-zoom=fit]').click()")
        self.swipe(self.on_screen(point))

    def assert_sound(self):
        assert self.run("return document.documentElement.scrollWidth <= innerWidth"), "it scrolls sideways"
        assert not (faults := self.run("return sessionStorage.getItem('faults')")), faults
        assert self.run("return sessionStorage.getItem('pointer')") == self.pointer


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = installing.find("firefox-esr"), True
    options.add_argument("--headless")
    options.set_preference("dom.w3c_touch_events.enabled", 1)
    for pointers in "ui.primaryPointerCapabilities", "ui.allPointerCapabilities":
        options.set_preference(pointers, 1)  # Coarse, with no hover.
    with webdriver.Firefox(options, webdriver.FirefoxService(installing.geckodriver())) as driver:
        driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=PHONE["viewport"])
        yield Phone(driver, "touch")


@contextmanager
def _display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


@contextmanager
def webkit():
    """WebKitGTK has no headless mode, and its driver has a mouse but no finger."""
    with _display() as display:
        service = WebKitService(installing.find("webkit2gtk-driver"), env=os.environ | {"DISPLAY": display})
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            driver.set_window_size(**PHONE["viewport"])
            yield Phone(driver, "mouse")
