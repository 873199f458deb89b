"""One short evening: a shop is stocked, and things are bought, worn, given, used, looted and taken back."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE, assert_fits, go, home, live
from tests.browser.sheets import turn_to
from tests.browser.tables import overrule


def press(page, name):
    page.locator("dialog").get_by_role("button", name=name).click()


def thing(page, name):
    return live(page).locator("main .thing", has_text=name)


@pytest.mark.sweep
def test_things_are_bought_worn_given_used_looted_and_taken_back(people):
    demo = people.server.demo()
    gm = people.by_link(demo["gm"], then=demo["table"])
    overrule(gm, "End the fight")
    party = home(gm)
    torvald = people.by_link(demo["players"][3], PHONE, party)
    sheet = torvald.get_by_role("link", name="Torvald").get_attribute("href")

    go(gm, party).get_by_role("button", name="Harm", exact=True).click()
    gm.locator("dialog").get_by_label("Torvald").check()
    gm.locator("dialog [name=damage]").fill("4")
    gm.locator("dialog .form-foot .btn-primary").click()
    expect(gm.locator("#log")).to_contain_text("Torvald")
    go(gm, party).get_by_role("button", name="Lay out loot").click()
    gm.locator("dialog [name=name]").fill("The toll chest")
    gm.locator("dialog [name=coins]").fill("400")
    gm.locator("dialog [name=things]").fill("Silver cup")
    press(gm, "Lay it out")
    gm.get_by_role("button", name="Open it to the players").click()
    torvald.get_by_role("button", name="Take Silver cup").click()
    expect(gm.locator(".loot .thing", has_text="Silver cup")).to_have_count(0)
    torvald.get_by_role("button", name="Split").click()
    press(torvald, "Split it")
    expect(gm.get_by_role("button", name="Split", exact=True)).to_have_count(0)

    gm.get_by_role("button", name="Add a shop").click()
    gm.get_by_label("Name").fill("The pedlar")
    press(gm, "Save")
    expect(gm.get_by_role("heading", name="The pedlar")).to_be_visible()
    live(gm).get_by_role("button", name="Add stock").click()
    gm.get_by_label("How many").fill("2")
    for name in ("Buckler", "Healing draught"):
        gm.get_by_label("Find or name it").fill(name)
        expect(gm.locator("#suggestions .thing")).to_have_text([re.compile(name)])
        gm.locator("#suggestions .thing").click()
        expect(gm.locator("#suggestions")).to_contain_text("2 in stock")
    press(gm, "Done")

    torvald.get_by_role("link", name="The pedlar").first.click()
    for name in ("Buckler", "Healing draught"):
        live(torvald).locator(".ware", has_text=name).click()
        press(torvald, "Buy for")
        expect(gm.locator(".ware", has_text=name)).to_contain_text("1 left")
    assert_fits(torvald)

    turn_to(go(torvald, sheet), "Belongings")
    thing(torvald, "Great axe").click()
    press(torvald, "Stow")
    expect(thing(torvald, "Great axe")).not_to_contain_text("Wielded")
    thing(torvald, "Buckler").click()
    press(torvald, "Take up")
    expect(thing(torvald, "Buckler")).to_contain_text("On the arm")
    thing(torvald, "Silver cup").click()
    press(torvald, "Maren")
    expect(thing(torvald, "Silver cup")).to_have_count(0)
    thing(torvald, "Healing draught").click()
    press(torvald, "Use")
    expect(torvald.locator("dialog select").first).to_be_visible()
    torvald.locator("dialog .form-foot .btn-primary").click()
    expect(thing(torvald, "Healing draught")).to_have_count(0)
    go(torvald, sheet)
    assert_fits(torvald)

    go(gm, f"{party}acts/").get_by_role("button", name="Take back: Torvald buys a Buckler").click()
    expect(gm.locator("dialog")).to_contain_text("Torvald takes up Buckler")
    press(gm, "Take both back")
    expect(thing(torvald, "Buckler")).to_have_count(0)
    go(torvald, party).get_by_role("button", name="Take back: Torvald gives Silver cup").first.click()
    press(torvald, "Take it back")
    expect(torvald.locator("dialog")).to_be_hidden()
    expect(thing(go(torvald, sheet), "Silver cup")).to_be_visible()
