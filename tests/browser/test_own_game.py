"""A GM makes three bosses, a condition and a house rule through the pages alone, and then plays them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE, assert_fits, go, home, live, open_tab, take_suggestion
from tests.browser.sheets import turn_to
from tests.browser.tables import overrule
from tests.browser.test_builder import drag, press, token

pytestmark = pytest.mark.sweep


def fill_in(form, fields):
    for label, value in fields.items():
        control = form.get_by_label(re.compile(rf"^\s*{label}")).locator("visible=true").first
        if control.evaluate("control => control.tagName") == "SELECT":
            control.select_option(label=value)
        else:
            control.fill(str(value))


def new_entry(gm, kind, fields, button="Save and add abilities"):
    go(gm, f"{home(gm)}catalogue/?kind={kind}").get_by_role("link", name=re.compile("^New ")).click()
    expect(gm.get_by_role("heading", name=re.compile("^New "))).to_be_visible()
    if "Health" in fields:
        gm.get_by_text("Figures set outright").click()
    fill_in(live(gm).locator("main"), fields)
    with gm.expect_navigation():
        press(gm, button)


def add_ability(gm, sentence, fields=None, like=None):
    """In the open editor, which must read it back as `sentence`."""
    editor = gm.locator("dialog")
    expect(editor.locator(".own")).to_be_visible()
    if not like:
        press(editor, "Write your own")
    else:
        if not editor.locator("details[open]").count():
            editor.get_by_text("Start from a ready one").click()
        editor.locator(".ready-abilities button", has_text=like).click()
    fill_in(editor, fields or {})
    expect(editor.locator(".reading")).to_contain_text(sentence)
    press(editor, "Save")
    expect(editor.locator(".own")).to_contain_text(sentence)


def make_the_game(gm):
    new_entry(gm, "condition", {"Name": "Burnt", "Icon": "Fire", "It ends": "After some rounds", "How many": 3}, "Save")
    new_entry(gm, "weapon", {"Name": "Firebrand"})
    burning = {"When": "On a hit", "Effect": "Give a condition", "Condition": "Burnt"}
    add_ability(gm, "On a hit, gives the target the condition Burnt", burning)

    new_entry(gm, "foe", {"Name": "Fen troll", "Size": 2, "Toughness": 14, "Health": 30, "GM's notes": "Fears fire"})
    add_ability(gm, "unless Burnt, regains 2 health", {"Not while": "Burnt"}, like="Regeneration")

    new_entry(gm, "foe", {"Name": "Drowned man"}, "Save")
    new_entry(gm, "foe", {"Name": "Weir witch", "Health": 14})
    add_ability(gm, "On a hit, makes the target Restrained", like="Seizing blow")
    add_ability(gm, "half health or less, summons 2 × Drowned man", {"Foe": "Drowned man"}, like="Call for help")

    # Its bonus puts it ahead of Brannoch and the drowned men, whatever it rolls.
    new_entry(gm, "foe", {"Name": "Ash drake", "Health": 20, "Opening Order": 3})
    add_ability(gm, "20-foot cone", like="Fiery breath")
    expect(gm.locator("dialog .own")).to_contain_text("every 3 rounds")

    new_entry(gm, "house-rule", {"Name": "Double six"})
    add_ability(gm, "+2 to Damage", {"Name": "Double six"}, like="Top of the dice")


def hand_over_the_firebrand(gm, player):
    turn_to(go(player, f"{home(player)}characters/own/"), "Belongings")
    press(turn_to(go(gm, player.url), "Belongings"), "Add a thing")
    gm.locator("dialog").get_by_role("button", name="Firebrand").click()
    player.locator("main .thing", has_text="Firebrand").click()
    expect(player.locator("dialog")).to_contain_text("gives the target the condition Burnt")
    press(player, "Wield")
    expect(player.locator("main .thing", has_text="Firebrand")).to_contain_text("Wielded")


def put(gm, name, x, y):
    piece = token(gm, name)
    half = int(piece.get_attribute("data-size") or 1) / 2
    drag(gm, [int(side) + half for side in piece.get_attribute("data-at").split(",")], [x + half, y + half])
    expect(piece).to_have_attribute("data-at", f"{x},{y}")


def lay_out_the_fight(gm):
    """Brannoch alone, beside the troll and the witch, with the drake three squares off."""
    press(go(gm, f"{home(gm)}encounters/"), "New encounter")
    expect(gm).to_have_url(re.compile(r"/encounters/\d+/"))
    press(live(gm), "Map…")
    press(gm, "Bare ground")
    for name in ("Ysolde", "Maren", "Torvald"):
        gm.get_by_label(name).uncheck()
        expect(token(gm, name)).to_have_count(0)
    press(gm, "Add foes")
    for name in ("Fen troll", "Weir witch", "Ash drake"):
        gm.get_by_label("Search the bestiary").fill(name)
        expect(gm.locator("#found-foes li")).to_have_text([re.compile(name)])
        press(gm, f"Add {name}")
        expect(token(gm, name)).to_be_attached()
    press(gm, "Done")
    for name, x, y in ("Brannoch", 8, 7), ("Fen troll", 9, 7), ("Weir witch", 9, 6), ("Ash drake", 8, 10):
        put(gm, name, x, y)


def prompt(page, words):
    form = page.locator("form[data-prompt]", has_text=words)
    expect(form).to_be_visible()
    return form


def roll(page, title, face):
    """Types the same face into every box of the prompt."""
    for box in prompt(page, title).locator(".die-input").all():
        box.fill(str(face))
    assert take_suggestion(page)


def pick(page, title, option):
    prompt(page, title).locator("label:visible", has_text=re.compile(f"^{option}")).first.click()


def wait(gm, turns, phase):
    for _ in range(turns):
        pick(gm, f"{phase} segment", "Wait")
        assert take_suggestion(gm)


def declare(gm, player, target):
    prompt(gm, "Declare")
    assert take_suggestion(gm)
    pick(player, "Declare", target)
    pick(player, "Declare", "No perk")
    assert take_suggestion(player)


def strike(gm, player, target, attack, defence):
    """Brannoch wins every Clash, and Presses."""
    declare(gm, player, target)
    roll(gm, "Clash", 1)
    roll(player, "Clash", 6)
    roll(player, "Press", attack)
    roll(gm, "Defence", defence)


def card(page, name):
    return page.locator(f'[data-card]:has(.card-name b:text("{name}"))')


def test_a_troll_a_witch_a_drake_and_a_double_six(people):
    demo = people.server.demo()
    gm = people.by_link(demo["gm"], then=demo["table"])
    overrule(gm, "End the fight")
    player = people.by_link(demo["players"][0], PHONE, home(gm))
    make_the_game(gm)
    hand_over_the_firebrand(gm, player)
    lay_out_the_fight(gm)
    builder = gm.url

    press(gm, "Start the fight")
    for page in (gm, player):
        expect(page).to_have_url(re.compile("/fights/"))
        expect(token(live(page), "Fen troll")).to_have_attribute("data-size", "2")
    player.get_by_text("Menu").click()
    press(player, "Brannoch’s dice")
    player.get_by_label("Type my own dice").check()
    press(player, "Save")
    expect(player.locator(".die-input")).to_have_count(2)
    gm.get_by_role("button", name="GM tools").click()
    press(gm, "Type the foes’ dice")
    expect(gm.locator("dialog")).to_be_hidden()
    roll(player, "Opening Order", 2)
    log, troll = gm.locator("#log"), card(gm, "Fen troll")

    # Round 1: the breath spares nobody in its cone, and a blow leaves the witch Wounded.
    pick(gm, "Ash drake", "Fiery breath")
    pick(gm, "Ash drake", "Brannoch, Fen troll, Weir witch")
    expect(gm.locator("#lit .area")).to_be_attached()
    assert take_suggestion(gm)
    roll(gm, "Fiery breath", 4)
    roll(player, "To resist Fiery breath", 6)
    roll(gm, "Fen troll", 1)
    roll(gm, "Weir witch", 6)
    expect(log).to_contain_text("Brannoch escapes the worst of Fiery breath")
    expect(troll).to_contain_text("Health 26/30")
    expect(card(gm, "Weir witch")).to_contain_text("Health 10/14")
    strike(gm, player, "Weir witch", attack=4, defence=2)
    expect(log).to_contain_text("Call for help")
    for page in (gm, player):
        expect(token(page, r"Drowned man \d")).to_have_count(2)
    roll(gm, "Opening Order", 1)
    wait(gm, 3, "Closing")

    # Round 2: the troll mends, until a double six with the firebrand.
    expect(log).to_contain_text("Regeneration")
    expect(troll).to_contain_text("Health 28/30")
    wait(gm, 3, "Opening")
    expect(log).not_to_contain_text("Double six")
    strike(gm, player, "Fen troll", attack=6, defence=3)
    expect(log).to_contain_text("+2 Double six")
    expect(troll).to_contain_text("Health 23/30")
    expect(token(player, "Fen troll").locator("title").first).to_contain_text("Burnt")
    wait(gm, 3, "Closing")

    # Round 3: the troll stays hurt, the drake isn't ready, and the witch seizes.
    expect(troll).to_contain_text("Burnt · 2 rounds")
    expect(troll).to_contain_text("Health 23/30")
    expect(prompt(gm, "Ash drake")).to_contain_text("Why not Fiery breath?")
    wait(gm, 3, "Opening")
    declare(gm, player, "Weir witch")
    roll(gm, "Clash", 5)
    for box in prompt(player, "Clash").get_by_label("against Weir witch").all():
        box.fill("1")
    for box in prompt(player, "Clash").get_by_label("against Fen troll").all():
        box.fill("6")
    assert take_suggestion(player)
    roll(gm, "Press", 5)
    roll(player, "Defence", 1)
    roll(player, "To resist Seizing blow", 1)
    expect(card(gm, "Brannoch")).to_contain_text(re.compile("restrained", re.I))
    wait(gm, 1, "Closing")
    player.get_by_text("Stay as it is").click()
    wait(gm, 2, "Closing")

    # Round 4: Brannoch pulls free, and the drake has its breath back.
    prompt(player, "To shake off")
    expect(player.locator("[data-round]")).to_have_attribute("data-phase", "opening")
    roll(player, "To shake off", 6)
    expect(card(gm, "Brannoch")).not_to_contain_text(re.compile("restrained", re.I))
    expect(gm.locator("[data-round]")).to_have_attribute("data-round", "4")
    expect(prompt(gm, "Ash drake").locator("[type=submit]").first).to_contain_text("Fiery breath")

    card(open_tab(player, "party"), "Fen troll").locator("button.emblem").click()
    expect(player.locator("dialog")).to_contain_text("Burnt")
    expect(player.locator("dialog")).not_to_contain_text(re.compile("Fears fire|Regeneration|Health"))
    assert_fits(player)

    expect(go(gm, builder).locator("#forecast .headline")).to_contain_text(re.compile(r"Victory\s*<?\d+%"))
    gm.get_by_role("link", name="a typical one").click()
    expect(gm.locator("main")).to_contain_text("Ash drake uses Fiery breath")
