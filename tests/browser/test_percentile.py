from playwright.sync_api import expect

from tests.browser.people import PHONE, assert_fits, go, home, take_suggestion
from tests.browser.tables import overrule


def test_an_assess_a_hit_location_and_a_table_with_a_gap(people):
    demo = people.server.demo("percentile")
    gm = people.by_link(demo["gm"], then=demo["table"])
    gerrit = people.by_link(demo["players"][0], PHONE, demo["table"])
    prompt = gerrit.locator("[data-prompt]")

    overrule(gm, "Set a figure", {"Who": "Gerrit", "Figure": "Initiative", "Value": "99"})
    overrule(gm, "Skip someone's turn", {"Who": "Highwayman"})
    prompt.get_by_text("Assess", exact=True).click()
    prompt.get_by_label("How does it help?").fill("I know this road")
    assert_fits(gerrit)
    take_suggestion(gerrit)
    expect(gm.locator("#log")).to_contain_text("Gerrit Assesses with Perception: “I know this road”")

    overrule(gm, "Harm", {"Highwayman": True, "Damage": "1", "Location": "Left leg"})
    expect(gerrit.locator(".last-hit")).to_contain_text("HighwaymanLeft leg")
    expect(gerrit.locator(".last-hit .struck")).to_have_count(1)

    go(gm, f"{home(gm)}catalogue/critical-table/head-criticals/")
    gm.get_by_label("To", exact=True).first.fill("14")
    gm.get_by_role("button", name="Save").click()
    expect(gm.locator("main")).to_contain_text("There is a gap between “Split brow” and “Torn ear”: no row has 15.")
