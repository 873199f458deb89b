from playwright.sync_api import expect

from tests.browser.people import PHONE, assert_fits, go, home, live
from tests.browser.sheets import turn_to
from tests.browser.tables import overrule


def test_a_shop_is_stocked_bought_from_asked_for_and_sold_to(people):
    demo = people.server.demo()
    gm = people.by_link(demo["gm"], then=demo["table"])
    overrule(gm, "End the fight")
    torvald = people.by_link(demo["players"][3], PHONE, home(gm))
    go(gm, f"{home(gm)}holdings/").get_by_role("button", name="Complete and pay").click()

    go(gm, home(gm)).get_by_role("button", name="Add a shop").click()
    gm.get_by_label("Name").fill("The pedlar")
    gm.get_by_role("button", name="Save").click()
    expect(gm.get_by_role("heading", name="The pedlar")).to_be_visible()
    torvald.get_by_role("link", name="The pedlar").click()
    live(gm).get_by_role("button", name="Add stock").click()
    gm.get_by_role("button", name="All weapons").click()
    expect(gm.get_by_role("button", name="All weapons")).to_have_count(0)
    gm.get_by_label("How many").fill("2")
    gm.get_by_label("Find or name it").fill("buck")
    expect(gm.locator("#suggestions .thing")).to_have_count(1)
    gm.locator("#suggestions .thing").click()
    expect(gm.locator("#suggestions")).to_contain_text("2 in stock")
    gm.get_by_role("button", name="Done").click()

    buckler = live(torvald).locator(".ware", has_text="Buckler")
    expect(buckler).to_contain_text("2 left")
    assert_fits(torvald)
    buckler.click()
    torvald.get_by_role("button", name="Buy for").click()
    expect(torvald.locator("#notices")).to_contain_text("Torvald buys a Buckler.")
    expect(gm.locator(".ware", has_text="Buckler")).to_contain_text("1 left")

    torvald.locator(".ware", has_text="Knife").click()
    torvald.get_by_label("How many").fill("3")
    torvald.get_by_role("button", name="Ask for").click()
    expect(gm.locator(".request")).to_contain_text("asks to buy Knife ×3 at The pedlar")
    expect(torvald.locator("dialog")).to_be_hidden()
    torvald.get_by_role("button", name="Withdraw").click()
    expect(gm.locator(".request")).to_have_count(0)

    go(torvald, home(torvald)).get_by_role("link", name="Torvald").click()
    turn_to(torvald, "Belongings").locator(".thing", has_text="Buckler").click()
    torvald.get_by_role("button", name="Sell").click()
    torvald.get_by_text("Name a price").click()
    torvald.get_by_label("Your price").fill("40")
    torvald.get_by_role("button", name="Ask the GM").click()
    go(gm, f"{home(gm)}journal/").get_by_role("button", name="Approve").click()
    expect(torvald.locator(".thing", has_text="Buckler")).to_have_count(0)
