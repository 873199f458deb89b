from playwright.sync_api import expect

from tests.browser.people import PHONE, assert_fits, go, home, take_suggestion
from tests.browser.tables import overrule


def test_typed_tokens_and_a_concession_that_ends_the_combat(people):
    demo = people.server.demo("position")
    gm = people.by_link(demo["gm"], then=demo["table"])
    odile = people.by_link(demo["players"][0], PHONE, home(gm))
    odile.locator("main a[href*='/characters/']", has_text="Odile").first.click()
    odile.get_by_role("button", name="Spend", exact=True).click()
    odile.get_by_role("button", name="Spend or gain Reserve").click()
    expect(gm.locator("[data-card]", has_text="Odile")).to_contain_text("Reserve 1")
    go(odile, demo["table"])
    odile.get_by_text("Menu").click()
    odile.get_by_role("button", name="Odile’s tokens").click()
    odile.get_by_label("Type my own tokens").check()
    odile.get_by_role("button", name="Save").click()
    expect(odile.locator("dialog")).to_be_hidden()
    gm.get_by_label("The Heroes want to").fill("Cross before dark")
    gm.locator("[data-prompt]").get_by_text("Pressured").click()
    take_suggestion(gm)
    expect(odile.locator(".po-goals")).to_contain_text("Cross before dark")
    overrule(gm, "Set a figure", {"Who": "Ferry reaver", "Figure": "Attack Power", "Value": "3"})
    gm.locator("[data-prompt] label:visible", has_text="Ferry reaver").click()
    take_suggestion(gm)
    expect(odile.locator("[data-prompt] [type=submit]")).to_have_text("Clash · Steady")
    odile.locator("[data-prompt] label:visible", has_text="No edge").click()
    take_suggestion(odile)

    # Two, against at least four: a loss whatever the reaver draws.
    gm.locator(".stand-in summary").click()
    for number, token in enumerate(["0", "0", "1M"], 1):
        gm.get_by_label(f"Token {number} of Performance").select_option(token)
    take_suggestion(gm, ".stand-in form")
    expect(odile.locator(".po-duelist.party .po-total")).to_have_text("2")
    expect(odile.locator(".po-duelist.foes .po-token")).to_have_count(3)
    expect(odile.locator(".po-duelist.foes :is(.meters, .po-kit)")).to_have_count(0)
    expect(gm.locator(".po-duelist.foes .po-kit")).to_contain_text("damaged")
    # Against a margin of 4 or more the Shield would change nothing, and isn't offered.
    if int(odile.locator(".po-duelist.foes .po-total").inner_text()) < 6:
        odile.get_by_role("button", name="Save it").click()
    expect(odile.locator(".po-track [aria-current] .party")).to_contain_text("Overwhelmed")

    odile.get_by_text("Offer a concession").click()
    odile.get_by_label("What is given up").fill("Our wagon")
    odile.get_by_text("The combat ends").click()
    assert_fits(odile)
    take_suggestion(odile)
    expect(gm.locator("[data-prompt]")).to_contain_text("Odile concedes “Our wagon”, and the combat ends.")
    take_suggestion(gm)
    expect(odile.locator("[data-round]")).to_have_attribute("data-outcome", "foes")
    expect(odile.locator(".po-caption")).to_have_text("Terms were accepted.")
