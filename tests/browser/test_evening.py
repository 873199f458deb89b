"""One evening, from preparing it to the recap, with a GM, a phone, the big screen and a player who missed it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import LAPTOP, PHONE, assert_fits, go, live, open_tab, piece_of, play_until, take_suggestion


def press(within, name):
    within.get_by_role("button", name=re.compile(f"^(‹ )?{name}")).click()


def say(page, text):
    page.locator("#chat").fill(text)
    press(page, "Send$")


def all_show(pages, selector, text):
    for page in pages:
        expect(page.locator(selector)).to_contain_text(text)


def prepare(gm):
    """Returns the big screen's address."""
    press(gm, "Take back: The fight")
    press(gm, "Take it back")
    expect(gm.get_by_role("link", name="Resume")).to_have_count(0)
    gm.get_by_role("link", name="Scenes", exact=True).click()
    press(live(gm), "Add to tonight")
    gm.locator("#id_what").select_option(label="The smithy")
    press(gm.locator("dialog"), "Add$")
    press(gm.locator("#tonight .cue", has_text="The Drowned Lantern"), "Show")
    all_show([gm], "[data-stage] h1", "The Drowned Lantern")
    press(live(gm), "Big screen")
    press(gm, "Make a link")
    expect(gm.locator("dialog")).to_contain_text("Revoke")
    address = re.search(r"/screen/[\w-]+/", gm.locator("dialog").inner_html())[0]
    press(gm.locator("dialog"), "Close")
    return address


def talk_at_the_inn(gm, phone, screen, sheet):
    all_show([phone, screen], ".scene", "Odda")
    assert not any("Her brother" in page.content() or "a carter" in page.content() for page in (phone, screen))
    open_tab(gm, "chat")
    say(gm, "/as Odda: Nobody comes by the road.")
    all_show([phone, screen], "#captions", "Odda (GM): Nobody comes by the road.")

    go(phone, sheet)
    say(gm, "/w Brannoch She is lying.")
    all_show([phone], ".dock-whisper.is-unread", "She is lying.")
    press(phone, "Reply")
    scrolled = phone.evaluate("scrollY")
    phone.keyboard.type("I know.")
    assert phone.evaluate("scrollY") == scrolled
    press(phone, "Send$")
    all_show([gm], ".dock-whisper.is-unread", "I know.")
    assert "She is lying" not in screen.content()


def ask_the_party_and_go_shopping(gm, phone, screen):
    press(gm, "Ask for a check")
    gm.get_by_label("Why").fill("To keep a straight face")
    expect(gm.locator("dialog").get_by_label("Brannoch")).to_be_checked()
    gm.locator("dialog").get_by_label("Maren").check()
    gm.get_by_label("For the group").check()
    press(gm, "Ask Brannoch and Maren")
    all_show([phone], "#waiting", "To keep a straight face")

    # The roll waits while the stage changes.
    press(gm.locator("#tonight .cue", has_text="The smithy"), "Show")
    all_show([gm, phone, screen], ".shown-shop", "Cudgel")
    press(live(phone), "Roll$")
    all_show([phone], "#waiting", "once everyone has done theirs")
    assert take_suggestion(gm, "#waiting .stand-in form")
    all_show([phone, screen], "#captions", "The group")
    assert_fits(phone)
    press(gm.locator("dialog"), "Done")
    press(gm, "Back to The Drowned Lantern")


def have_yield(gm, *foes):
    press(gm, "GM tools")
    press(gm, "Yield$")
    for name in foes:
        gm.locator("dialog").get_by_label(name, exact=True).check()
    press(gm, "Apply")
    all_show([gm], "#log", f"{foes[-1]} yields")


def fight(gm, phone, screen):
    press(gm, "Start")
    for page in (gm, phone, screen):
        expect(live(page).locator('[data-stage="fight"]')).to_be_attached()
    # Only the bears could reach Brannoch before he acts, and so put off his stunt.
    have_yield(gm, "Chained bear 1", "Chained bear 2")
    others = [piece_of(gm, name) for name in ("Ysolde", "Maren", "Torvald")]
    press(phone, "Roll$")
    play_until(phone.get_by_text("Something else").count, gm, absent=others)
    phone.get_by_text("Something else").tap()
    phone.get_by_placeholder("Say what you do").fill("I swing from the toll bar into the captain")
    press(phone, "Tell the GM")
    press(gm, "Offer$")
    all_show([phone], "#prompt", re.compile(r"\d+%: Bandit captain falls Prone. Otherwise you do"))
    press(phone, "Accept")
    all_show([screen], "#log", "is Prone")
    press(gm, "Undo$")
    expect(screen.locator("#log")).not_to_contain_text("is Prone")
    press(gm, "Go on")

    have_yield(gm, "Bandit captain", "Bandit", "Cutthroat", "Poacher")
    play_until(gm.get_by_text("Talk to them").count, gm, phone, absent=others)
    all_show([phone], "#prompt", "6 yielded")
    press(gm, "Talk to them")
    all_show([gm, phone, screen], ".scene-people", "Bandit captain")


@pytest.mark.sweep
def test_an_evening(people, server):
    demo = server.demo()
    home = demo["table"].partition("fights/")[0]
    absent = people.by_link(demo["players"][2], PHONE, home)
    absent.goto("about:blank")
    gm, phone = people.by_link(demo["gm"], LAPTOP, home), people.by_link(demo["players"][0], PHONE, home)
    sheet = phone.get_by_role("link", name="Brannoch", exact=True).get_attribute("href")
    screen = go(people.stranger(), prepare(gm))

    talk_at_the_inn(gm, phone, screen, sheet)
    ask_the_party_and_go_shopping(gm, phone, screen)
    fight(gm, phone, screen)

    press(live(gm), "End the evening")
    press(gm, "Share the recap")
    all_show([phone], "main h1", "Evening 1: The Drowned Lantern")
    for told in ("where they met Odda.", "All of them yielded.", "they talked with those who had yielded"):
        all_show([phone], "main article", told)
    assert not re.search("She is lying|Wat|Her brother", phone.locator("main article").inner_text())
    all_show([go(absent, home)], ".since", re.compile("Evening 1.*Maren fought", re.DOTALL))
    assert_fits(absent)
