import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE, assert_fits, go, home, live


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def follow(page, control):
    with page.expect_navigation():
        control.click()
    assert_fits(live(page))


def finish(page, title, says):
    dialog = page.locator("#dialog-body")
    button(dialog, title).click()
    expect(dialog).to_contain_text(says)
    button(dialog, "Done").click()


def make_wren(page):
    go(page, f"{home(page)}characters/new/")
    follow(page, button(page, "Start"))
    page.get_by_label("Name").fill("Wren")
    follow(page, button(page, "Next"))
    page.get_by_role("group", name="Might").get_by_text("d10").click()
    expect(page.locator(".balance")).to_contain_text("1 step to pay for")
    page.get_by_role("group", name="Spirit").get_by_text("d6").click()
    expect(page.locator(".balance")).to_have_text("Balanced · Resolve 8, Stamina 8, Mana 6")
    follow(page, button(page, "Next"))
    for label, entry in (("Race", "hybrid"), ("Homeland", "saltmouth"), ("Profession", "soldier")):
        page.get_by_label(label).select_option(entry)
    follow(page, button(page, "Next"))
    page.get_by_label("Ability").select_option("Soft Paws")
    follow(page, button(page, "Next"))
    page.get_by_label("Heavy Swing").check()
    follow(page, button(page, "Next"))
    page.get_by_label("Weapon", exact=True).select_option("longsword")
    expect(page.locator(".balance")).to_contain_text("20 G left")
    follow(page, button(page, "Next"))
    page.get_by_label("Heirloom").select_option("longsword")
    follow(page, button(page, "Next"))
    follow(page, button(page, "Join the party"))


@pytest.mark.sweep
def test_from_creation_through_a_technique_bought_with_tallies_to_a_full_rest(people):
    demo = people.server.demo("last-war")
    gm, wren = people.by_link(demo["gm"]), people.by_link(demo["players"][0], PHONE)
    make_wren(wren)
    expect(wren.locator("#part-belongings")).to_contain_text("20")

    go(gm, wren.url)
    for title, figures in (("Tallies", {"Force": "4"}), ("Condition", {"Resolve": "3", "Fatigue": "2"})):
        button(gm, f"Edit {title}").click()
        for label, value in figures.items():
            gm.locator(".editor").get_by_role("spinbutton", name=label).fill(value)
        button(gm, "Save").click()
        expect(gm.locator(".editor form")).to_have_count(0)

    button(wren, "Dice, away and lending").click()
    wren.get_by_label("Type my own dice").check()
    button(wren, "Save").click()
    wren.locator(".skill", has_text="Force").click()
    expect(wren.locator(".outlook")).to_contain_text("70% to pass")
    button(wren, "Roll").click()
    wren.locator("form[data-prompt] input:visible").fill("10")
    wren.keyboard.press("Enter")
    expect(wren.locator("#dialog-body")).to_contain_text("Wren earns a Tally in Force, and an advance is ready.")
    button(wren, "Done").click()

    button(wren, "Advance Force").click()
    wren.get_by_label("Technique to learn").select_option("ringing-blow")
    finish(wren, "Advance", "Wren raises Force to d12 and learns Ringing Blow.")
    expect(wren.locator("#part-vitals")).to_contain_text("Resolve 4/9")

    button(wren, "Full Rest").click()
    finish(wren, "Full Rest", "Wren takes a Full Rest.")
    expect(gm.locator("#part-vitals")).to_contain_text("Resolve 9/9")
    assert_fits(wren)
