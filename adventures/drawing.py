"""SVG as WebP, since a campaign keeps nothing but pixels."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser import chromium


def drawn(drawings: dict[str, str]) -> dict[str, bytes]:
    pictures = {}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium.find(playwright), args=chromium.FLAGS)
        page = browser.new_page(viewport={"width": 2048, "height": 2048})
        for name, svg in drawings.items():
            page.set_content(f'<body style="margin:0">{svg}')
            shot = Image.open(BytesIO(page.locator("svg").first.screenshot(timeout=120_000)))
            shot.convert("RGB").save(webp := BytesIO(), "WEBP", quality=72, method=6)
            pictures[name] = webp.getvalue()
        browser.close()
    return pictures
