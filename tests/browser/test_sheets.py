import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE, assert_fits, go, home, live, take_suggestion
from tests.browser.sheets import turn_to


@pytest.fixture
def table(people):
    """The GM at the live table, and Brannoch's player on the sheet."""
    demo = people.server.demo()
    gm, player = people.by_link(demo["gm"], then=demo["table"]), people.by_link(demo["players"][0], PHONE)
    follow(player, player.get_by_role("link", name="Brannoch"))
    return gm, player


def follow(page, control):
    with page.expect_navigation():
        control.click()
    assert_fits(live(page))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def edit(page, title, label, value):
    button(page, f"Edit {title}").click()
    page.locator(".editor").get_by_label(label).first.fill(value)


def save(page):
    button(page, "Save").click()
    expect(page.locator(".editor form")).to_have_count(0)


def test_from_an_invitation_to_a_legal_character_on_a_phone(people):
    gm = people.by_link(people.server.demo()["gm"])
    invitation = go(gm, f"{home(gm)}people/").locator(".copyable input").first.input_value()
    go(gm, home(gm))
    pip = people.stranger(PHONE)
    pip.goto(invitation[invitation.index("/join/") :])
    pip.get_by_label("Your name").fill("Pip")
    pip.keyboard.press("Enter")
    follow(pip, pip.get_by_role("link", name="Begin"))
    follow(pip, button(pip, "Start"))
    pip.get_by_label("Name").fill("Hale")
    follow(pip, pip.get_by_role("link", name="Finish"))
    expect(pip.get_by_role("heading", name="Hale")).to_be_visible()
    follow(pip, pip.get_by_role("link", name="Name", exact=True))
    follow(pip, button(pip, "Next"))
    follow(pip, button(pip, "Roll them"))
    pip.get_by_label("Toughness").fill("9")
    expect(pip.locator(".balance")).to_contain_text("Health 11")
    follow(pip, button(pip, "Next"))
    pip.get_by_label("Farrkjol").check()
    follow(pip, button(pip, "Next"))

    go(pip, home(pip))
    follow(pip, pip.get_by_role("link", name="Carry on"))
    pip.get_by_label("Melee Combat").first.select_option("expert")
    pip.get_by_label("Unseen Craft").select_option("skilled")
    follow(pip, pip.get_by_role("link", name="Attributes"))
    follow(pip, pip.get_by_role("link", name="Skills"))
    expect(pip.locator(".balance")).to_have_text("2 of 12 skill points left")
    expect(pip.locator(".balance")).to_be_in_viewport()
    button(pip, "Next").click()
    expect(pip.get_by_text("Choose a path for Melee Combat")).to_be_in_viewport()
    expect(pip.get_by_label("Melee Combat path")).to_be_focused()
    pip.get_by_label("Melee Combat path").select_option("Dueling")
    follow(pip, button(pip, "Next"))
    pip.get_by_label("Weapon", exact=True).select_option("longsword")
    follow(pip, button(pip, "Next"))
    for choice in ("Feint", "Ember Dart"):
        pip.get_by_label(choice).check()
        follow(pip, button(pip, "Next"))
    follow(pip, button(pip, "Join the party"))

    expect(pip.locator("main")).to_contain_text(re.compile("Hale.*Health 9/9.*Longsword.*Ember Dart.*Feint", re.S))
    expect(gm.locator("#party")).to_contain_text("Played by Pip")
    pip.emulate_media(media="print")
    expect(pip.locator("[role=tabpanel]:visible")).to_have_count(4)
    assert len(re.findall(rb"/Type\s*/Page\b", pip.pdf())) in (1, 2)


def test_two_people_edit_at_once_and_one_takes_it_back(table):
    gm, player = table
    go(gm, f"{player.url}#part-belongings")
    edit(turn_to(player, "Belongings"), "Belongings", "Purse", "4")
    button(gm, "Add a thing").click()
    gm.get_by_label("What is it?").fill("Rope and hook")
    button(gm, "Add by name").click()
    expect(player.locator("#part-belongings")).to_contain_text("Rope and hook")
    expect(player.get_by_label("Purse")).to_be_focused()
    player.keyboard.type("0")
    save(player)
    expect(gm.locator("#part-belongings")).to_contain_text(re.compile(r"40 silver.*Rope and hook", re.S))

    edit(player, "Belongings", "Purse", "7")
    edit(gm, "Belongings", "Purse", "55")
    save(gm)
    button(player, "Save").click()
    expect(player.get_by_label("Saved meanwhile: 55")).to_be_in_viewport()
    player.get_by_label("Yours: 7").check()
    save(player)
    expect(gm.locator("#part-belongings")).to_contain_text("7 silver")

    follow(player, player.get_by_role("link", name="History"))
    player.locator("li", has_text="55 → 7").get_by_role("button", name="Take back").click()
    follow(player, player.get_by_role("button", name="Take it back"))
    expect(gm.locator("#part-belongings")).to_contain_text("55 silver")


def test_an_edit_during_a_fight_reaches_the_table(table):
    gm, player = table
    edit(player, "Condition", "Health", "5")
    save(player)
    expect(gm.locator("[data-card]", has_text="Brannoch").first).to_contain_text("5/12")
    expect(player.locator("#part-vitals")).to_contain_text("Wounded")


def test_rolls_show_their_chance_first(table):
    gm, player = table
    go(gm, home(gm))
    player.locator(".skill", has_text="Melee Combat").click()
    expect(player.locator(".outlook")).to_contain_text("72%")
    player.locator("#check-difficulty").select_option("12")
    expect(player.locator(".outlook")).to_contain_text("17%")
    button(player, "Roll").click()
    expect(player.locator(".result")).to_contain_text("against CM 12")
    expect(gm.get_by_role("log")).to_contain_text("against CM 12")
    button(player, "Done").click()

    button(player, "Defended check").click()
    expect(button(player, "Roll")).to_be_in_viewport(ratio=1)
    player.keyboard.press("Escape")

    button(gm, "Ask for a check").click()
    gm.locator("#check-skill").select_option("melee")
    expect(gm.locator(".outlook")).to_contain_text("Brannoch: 72%")
    gm.get_by_role("button", name="Ask Brannoch").click()
    expect(player.locator(".asked [data-prompt]")).to_be_visible()
    take_suggestion(player)
    expect(gm.get_by_role("log")).to_contain_text("against CM 8")


def test_show_now_opens_the_page_but_spares_a_draft(table):
    gm, player = table
    go(gm, f"{home(gm)}journal/new/")
    gm.get_by_label("Title").fill("The ransom note")
    gm.get_by_label("Text").fill("Bring **gold**.")
    button(gm, "Save").click()
    edit(turn_to(player, "Notes"), "Notes", "Notes", "Half a thought")
    turn_to(player, "Skills")
    note = live(gm).url
    button(live(gm), "Show now").click()
    expect(player.locator("#summons")).to_be_in_viewport()
    expect(player.locator(".editor textarea")).to_have_value("Half a thought")
    button(turn_to(player, "Notes"), "Cancel").click()
    gm.wait_for_url("**/stage/scene/")
    button(go(gm, note), "Show now").click()
    expect(player.locator("article strong")).to_have_text("gold")
    assert_fits(player)
