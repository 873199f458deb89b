"""Finding one's way about a character's sheet."""

from playwright.sync_api import expect

from tests.browser.people import live


def turn_to(page, title):
    tab = live(page).get_by_role("tab", name=title)
    tab.click()
    expect(tab).to_have_attribute("aria-selected", "true")
    return page
