"""Things that people do at the live table."""

from playwright.sync_api import expect

from tests.browser.people import play_until, take_suggestion


def overrule(gm, title, fields=None):
    gm.get_by_role("button", name="GM tools").click()
    gm.locator("dialog").get_by_role("button", name=title, exact=True).click()
    expect(gm.get_by_role("button", name="Apply")).to_be_visible()
    for label, value in (fields or {}).items():
        control = gm.locator("dialog form").get_by_label(label).first
        if value is True:
            control.check()
        elif control.evaluate("control => control.tagName") == "SELECT":
            control.select_option(label=value)
        else:
            control.fill(value)
    gm.get_by_role("button", name="Apply").click()
    expect(gm.locator("dialog")).to_be_hidden()


def pick_option(phone, group, words):
    """Opens its group first, if the prompt is folded."""
    options = phone.locator(f'[data-prompt] .picker[aria-label="{group}"] > .option')
    options.locator("> :checked + label:visible").click()
    options.locator("> label:visible", has_text=words).click()


def has_menu(page):
    return page.locator("[data-prompt] .picker").count()


def others(gm, *players):
    """The pieces of the party whose players aren't at these screens."""
    names = {page.locator(".menu-name").text_content() for page in players}
    cards = gm.locator(".order > .party").all()
    return [card.get_attribute("data-card") for card in cards if card.locator(".card-name b").inner_text() not in names]


def until_menu(gm, player):
    """Plays on until this player has a choice to make."""

    def rolls_and_has_menu():
        take_suggestion(player, "form[data-prompt]:has(.roll-call)")
        return has_menu(player)

    play_until(rolls_and_has_menu, gm, absent=others(gm, player))


def tap_square(page, x, y):
    page.wait_for_timeout(150)
    page.get_by_role("button", name="Show the whole map").click()
    at = page.evaluate(
        "([x, y]) => new DOMPoint(x + 0.5, y + 0.5).matrixTransform(map.getScreenCTM()).toJSON()", [x, y]
    )
    page.mouse.click(at["x"], at["y"])
