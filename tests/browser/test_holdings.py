from playwright.sync_api import expect

from tests.browser.people import PHONE, assert_fits, go, home, live
from tests.browser.tables import overrule


def card(page, name):
    return page.locator("[id^=record-]", has=page.get_by_role("heading", name=name, exact=True))


def press(page, name, button):
    card(page, name).get_by_role("button", name=button, exact=True).click()


def tab(page, name):
    page.get_by_role("navigation", name="Holdings").get_by_role("link", name=name).click()
    expect(page.locator(".stages [aria-current]")).to_have_text(name)
    return live(page)


def at_home(people):
    demo = people.server.demo()
    gm = people.by_link(demo["gm"], then=demo["table"])
    overrule(gm, "End the fight")
    holdings = f"{home(gm)}holdings/"
    return go(gm, holdings), people.by_link(demo["players"][3], PHONE, holdings)


def test_from_a_ruin_to_governing_a_settlement(people):
    gm, torvald = at_home(people)
    expect(card(torvald, "Rookery Keep")).to_contain_text("Ruined")
    expect(card(gm, "The Grey Host")).to_be_visible()
    assert "Grey Host" not in torvald.content()
    assert_fits(torvald)

    go(torvald, home(torvald))
    torvald.get_by_role("link", name="Torvald").click()
    live(torvald).get_by_role("button", name="Dice, away").click()
    torvald.get_by_label("Type my own dice").check()
    torvald.get_by_role("button", name="Save").click()
    expect(torvald.locator("dialog")).to_be_hidden()
    press(go(torvald, f"{home(torvald)}holdings/stronghold/"), "The yard gate", "Repair")
    torvald.get_by_label("Tools and materials").check()
    torvald.get_by_role("button", name="Roll for it").click()
    expect(torvald.locator(".die-input")).to_have_count(2)
    for box in torvald.locator(".die-input").all():
        box.fill("6")
    torvald.get_by_role("button", name="Use these dice").click()
    torvald.get_by_role("button", name="Done").click()
    expect(card(torvald, "The yard gate")).to_contain_text("1 of 3 marks")

    press(tab(torvald, "Quests and authority"), "Wardens of Aldermere", "Accept")
    press(gm, "Clear the tollhouse", "Complete and pay")
    expect(card(torvald, "Clear the tollhouse")).to_contain_text("Completed")
    press(gm, "Wardens of Aldermere", "It is fulfilled")
    expect(gm.locator(".reach [aria-current]")).to_have_text("Settlement")
    expect(card(tab(torvald, "Settlements"), "Aldermere")).to_contain_text("Governed")
    expect(go(torvald, home(torvald)).locator(".tile.own")).to_contain_text("25 silver")


def test_from_defend_it_to_losses_in_the_ledger(people):
    gm, torvald = at_home(people)
    for project in ("Palisade", "Watchman"):
        press(gm, project, "Pay and start")
        expect(card(torvald, project)).to_contain_text("Day 0")
    gm.get_by_role("button", name="Advance days").click()
    expect(gm.locator("dialog")).to_contain_text("Palisade is finished.")
    gm.get_by_role("button", name="Let them pass").click()
    expect(torvald.locator(".purse")).to_have_text("34")

    press(gm, "Rookery Keep", "Defend it")
    expect(gm.locator(".roster")).to_contain_text("Watchman 2")
    assert gm.locator("#layer-ground .window").get_attribute("d").count("M") == 27
    assert gm.locator("#layer-ground .door").get_attribute("d").count("M") == 1
    live(gm).get_by_role("button", name="Add foes").click()
    gm.get_by_role("button", name="Add Bandit", exact=True).click()
    gm.get_by_role("button", name="Done").click()
    expect(gm.locator("[data-fights]")).to_be_visible()
    gm.get_by_role("button", name="Start the fight").click()
    expect(gm.locator("[data-round]")).to_be_visible()
    overrule(live(gm), "Bleeding, stable or dead", {"Who": "Watchman 1", "Dead": True})
    overrule(gm, "End the fight")

    gm.get_by_role("button", name="Count the cost").click()
    expect(gm.get_by_label("Watchman: lost")).to_have_value("1")
    gm.get_by_label("Palisade: more marks").fill("2")
    gm.get_by_label("Coins plundered").fill("10")
    gm.get_by_label("Things looted").fill("Bandit's sword")
    gm.get_by_role("button", name="Confirm").click()
    expect(gm.locator(".ledger")).to_contain_text("1 × Watchman")
    go(torvald, f"{home(torvald)}holdings/treasury/")
    expect(torvald.locator(".purse")).to_have_text("24")
    expect(torvald.locator("#stash .thing")).to_have_text("Bandit's sword")
    expect(card(tab(torvald, "Stronghold"), "Palisade").first).to_contain_text("2 of 3 marks")
