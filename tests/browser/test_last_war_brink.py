from playwright.sync_api import expect

from tests.browser.people import PHONE, assert_fits, open_tab, take_suggestion
from tests.browser.tables import overrule


def test_a_death_and_a_revival_land_on_every_screen(people):
    demo = people.server.demo("last-war")
    gm = people.by_link(demo["gm"], then=demo["table"])
    aldith, borin = (people.by_link(link, PHONE, demo["table"]) for link in demo["players"][:2])
    screens = gm, aldith, borin
    open_tab(borin, "chat")

    def everyone_sees(stage, words):
        for screen in screens:
            expect(screen.locator(f"[data-moment={stage}]")).to_contain_text(words)
            expect(screen.locator("[data-moment]")).to_be_visible()

    overrule(gm, "Set a figure", {"Who": "Borin", "Figure": "Resolve", "Value": "1"})
    overrule(gm, "Harm", {"Borin": True, "Damage": "1"})
    everyone_sees("choosing", "Borin is at the brink")
    chance = borin.locator(".stakes b").inner_text()
    expect(borin.get_by_role("button", name="Trust Vitality")).to_contain_text(f"{chance} to live")
    assert_fits(borin)

    borin.get_by_role("button", name="Trust Vitality").click()
    everyone_sees("testing", "trusts to Vitality")
    overrule(gm, "Set a roll", {"Whose next roll": "Borin", "Faces": "1"})
    everyone_sees("dead", "The Revival Window is open")

    aldith.locator("[data-prompt] label", has_text="Revive").first.click()
    assert take_suggestion(aldith)
    everyone_sees("reviving", "Borin is called back")
    overrule(gm, "Set a roll", {"Whose next roll": "Borin", "Faces": "4"})
    everyone_sees("revived", "Borin draws breath")
    expect(gm.locator(".order > li", has_text="Aldith")).to_contain_text("Doomed")

    open_tab(borin, "sheet")
    expect(borin.locator("#part-vitals")).to_contain_text("Resolve 1/")
