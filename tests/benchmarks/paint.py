"""From a tap on a prompt's button until the last of five Chromium pages has painted the move."""

from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.benchmarks.crowd import percentiles
from tests.browser import chromium
from tests.browser.people import PHONE, People
from tests.server import Server

MOVES, WARM_UP, QUIET_MS, MOST_FIGHTS = 100, 10, 300, 10

# A task queued from an animation frame runs once that frame has been painted. All pages share the machine's clock.
_WATCH = """() => {
    const now = () => performance.timeOrigin + performance.now();
    window.times = { tapped: 0, painted: 0, unpainted: 0 };
    addEventListener("pointerup", (event) => (times.tapped = performance.timeOrigin + event.timeStamp), true);
    document.addEventListener("htmx:ws:before:message:incoming", ({ detail }) => {
        if (detail.message.data === "{}") return;
        times.unpainted++;
        const whenPainted = () => Object.assign(times, { painted: now(), unpainted: times.unpainted - 1 });
        document.addEventListener("pushed", () => requestAnimationFrame(() => setTimeout(whenPainted)), { once: true });
    });
}"""


def _tap(mover, pages):
    """The seconds until the last page had painted, and how many had anything new to paint."""
    token = mover.locator("form[data-prompt]").first.get_attribute("data-prompt")
    mover.locator("form[data-prompt] [type=submit]").first.click()
    # Nothing is asked of the pages meanwhile, which would slow them.
    mover.wait_for_timeout(QUIET_MS)
    mover.locator(f'form[data-prompt="{token}"]').wait_for(state="detached")
    for page in pages:
        page.locator("body").evaluate(
            "async () => { while (times.unpainted) await new Promise(requestAnimationFrame); }"
        )
    tapped = mover.evaluate("times.tapped")
    painted = [time for page in pages if (time := page.evaluate("times.painted")) > tapped]
    return (max(painted) - tapped) / 1000, len(painted)


def _play(people, system, most):
    demo = people.server.demo(system)
    pages = [people.by_link(demo["gm"], then=demo["table"])]
    pages += [people.by_link(link, PHONE, demo["table"]) for link in demo["players"]]
    for page in pages:
        page.evaluate(_WATCH)
    taps = []
    while len(taps) < most and (mover := next((one for one in pages if one.locator("[data-prompt]").count()), None)):
        taps.append((*_tap(mover, pages), len(pages)))
    return taps[WARM_UP:]


def measure(system="steel-age"):
    taps = []
    with TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium.find(playwright), args=chromium.FLAGS)
        for _ in range(MOST_FIGHTS):
            if len(taps) < MOVES:
                with People(browser, server) as people:
                    taps += _play(people, system, WARM_UP + MOVES - len(taps))
    on_every_page = [seconds for seconds, painted, pages in taps if painted == pages]
    p50, p95 = percentiles(on_every_page)
    return {"p50_ms": p50, "p95_ms": p95, "taps": len(taps), "not_for_every_screen": len(taps) - len(on_every_page)}
