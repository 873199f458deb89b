import time

import pytest
from playwright.sync_api import expect

from tests.browser.people import (
    PHONE,
    People,
    assert_fits,
    assert_map_is_large,
    go,
    home,
    live,
    open_tab,
    piece_of,
    play_until,
    take_suggestion,
)
from tests.browser.tables import has_menu, others, overrule, tap_square, until_menu
from tests.server import Server


@pytest.mark.sweep
def test_a_gm_and_two_players_play_the_demo_to_its_end(people):
    gm, brannoch, ysolde = screens = people.at_the_demo(players=2)
    absent = [piece_of(gm, name) for name in ("Maren", "Torvald")]
    for screen in screens:
        expect(screen.locator("[data-round]")).to_have_attribute("data-phase", "order")
    play_until(gm.locator(".prompt-over").count, *screens, absent=absent)

    outcome = gm.locator("[data-round]").get_attribute("data-outcome")
    assert outcome in ("party", "foes", "draw")
    for phone in (brannoch, ysolde):
        expect(phone.locator("[data-round]")).to_have_attribute("data-outcome", outcome)
        expect(phone.locator(".prompt-over")).to_be_visible()
        expect(phone.locator(".card-of.foes .meters")).to_have_count(0)
        assert_fits(phone)
    card = gm.locator(f"#card-{piece_of(gm, 'Brannoch')}")
    open_tab(brannoch, "sheet")
    expect(brannoch.locator("#part-vitals .state")).to_contain_text(card.locator(".state").inner_text())
    meters = [page.locator(".meter b").all_text_contents() for page in (brannoch.locator("#part-vitals"), card)]
    assert meters[0] == meters[1]


def test_a_tapped_square_survives_a_push_and_a_double_tap_counts_once(people):
    gm, brannoch = people.at_the_demo()
    hero = piece_of(gm, "Brannoch")
    overrule(gm, "Move or turn someone", {"Who": "Brannoch", "Square": "A5"})
    until_menu(gm, brannoch)
    tap_square(brannoch, 0, 1)
    expect(brannoch.locator("#lit .way")).to_have_attribute("points", "0.5,4.5 0.5,3.5 0.5,2.5 0.5,1.5")
    tap_square(brannoch, 0, 3)
    confirm = brannoch.locator("[data-prompt] [type=submit]")
    expect(confirm).to_have_text("Move · A4")

    overrule(gm, "Move or turn someone", {"Who": "Poacher", "Square": "T14"})
    expect(brannoch.locator("#log")).to_contain_text("Poacher is at T14")
    expect(confirm).to_have_text("Move · A4")

    brannoch.get_by_text("Something else…").click()
    brannoch.get_by_label("What you do").fill("I kick the")
    gm.get_by_role("button", name="GM tools").click()
    view = gm.locator("#map").get_attribute("viewBox")
    gm.get_by_role("button", name="Zoom in").click()
    expect(gm.locator("#map")).not_to_have_attribute("viewBox", view)
    gm.locator("dialog").get_by_role("button", name="Ask for a check").click()
    gm.get_by_role("button", name="Ask Brannoch").click()
    brannoch.get_by_role("button", name="Roll", exact=True).click()
    expect(confirm).to_have_text("Move · A4")
    expect(brannoch.get_by_label("What you do")).to_have_value("I kick the")
    confirm.dblclick()
    expect(gm.locator(f"#token-{hero}")).to_have_attribute("data-at", "0,3")
    expect(gm.locator("#log").get_by_text("Brannoch moves to")).to_have_count(1)
    expect(brannoch.locator(".notice.error")).to_have_count(0)


def test_a_tapped_token_becomes_the_target(people):
    demo = people.server.demo()
    gm, ysolde = (
        people.by_link(demo["gm"], then=demo["table"]),
        people.by_link(demo["players"][1], PHONE, demo["table"]),
    )
    overrule(gm, "Move or turn someone", {"Who": "Ysolde", "Square": "A9"})
    overrule(gm, "Move or turn someone", {"Who": "Poacher", "Square": "A12"})
    overrule(gm, "Condition", {"Poacher": True, "Condition": "Bound"})
    until_menu(gm, ysolde)
    assert_map_is_large(ysolde)
    expect(open_tab(ysolde, "sheet")).to_contain_text("Ysolde")
    open_tab(ysolde, "sheet")
    assert_map_is_large(ysolde)
    target = ysolde.locator("[data-piece]:checked").first.get_attribute("data-piece")
    expect(ysolde.locator(f"#token-{target} .body")).to_be_in_viewport(ratio=0.99)
    ysolde.get_by_text("Wait", exact=True).click()
    tap_square(ysolde, 0, 11)
    expect(ysolde.locator("[data-prompt] [type=submit]")).to_have_text("Aim · Poacher")
    assert has_menu(ysolde)
    expect(ysolde.get_by_text("Something else…")).to_be_in_viewport(ratio=0.9)


def test_screens_come_back_by_themselves_after_the_server_is_killed(browser, tmp_path):
    with Server(tmp_path) as server, People(browser, server) as people:
        gm, brannoch = people.at_the_demo()
        token = brannoch.locator("[data-prompt]").get_attribute("data-prompt")
        server.stop(kill=True)
        expect(brannoch.locator("#offline")).to_be_visible()
        banner, menu = (brannoch.locator(one).bounding_box() for one in ("#offline", ".masthead > .menu"))
        assert banner["y"] + banner["height"] <= menu["y"] + 1
        server.start()
        expect(brannoch.locator("#offline")).to_be_hidden()
        expect(brannoch.locator("[data-prompt]")).to_have_attribute("data-prompt", token)
        assert take_suggestion(brannoch)
        expect(live(gm).get_by_text("Roll for Brannoch")).to_have_count(0)


def test_a_phone_that_slept_through_the_start_of_a_fight_is_called_to_it(people):
    gm, brannoch = people.at_the_demo()
    overrule(gm, "End the fight")
    go(brannoch, home(brannoch))
    brannoch.context.set_offline(True)
    go(gm, f"{home(gm)}encounters/").get_by_role("button", name="Start").click()
    expect(gm.locator("[data-round]")).to_be_visible()
    brannoch.context.set_offline(False)
    brannoch.wait_for_url(gm.url)
    expect(brannoch.locator("[data-prompt]")).to_be_visible()


def test_a_long_order_follows_the_turn_and_a_card_opens_the_tools(people):
    (gm,) = people.at_the_demo(players=0)
    gm.set_viewport_size({"width": 1440, "height": 400})
    play_until(gm.locator("[data-phase=opening]").count, gm, absent=others(gm))
    for _ in range(7):
        expect(gm.locator(".order > .awaited").first).to_be_in_viewport(ratio=0.9)
        assert take_suggestion(gm, "#prompt .prompt-form")

    gm.get_by_role("button", name="Overrule for Poacher").click()
    gm.get_by_role("button", name="Remove someone").click()
    expect(gm.locator("dialog option:checked")).to_have_text("Poacher")


def test_a_perk_outlasts_a_change_of_target_and_a_taking_back(people):
    gm, brannoch = people.at_the_demo()
    for name, square in ("Bandit", "F7"), ("Cutthroat", "F6"):
        overrule(gm, "Move or turn someone", {"Who": name, "Square": square})
    brace = brannoch.locator("#prompt label:visible", has_text="Brace")
    absent = [f'[data-owner="{piece}"]' for piece in others(gm, brannoch)]
    # Nobody else declares, or there would be nothing sealed to take back.
    early = "body:not(:has([data-phase=declare]))"
    deadline = time.monotonic() + 60
    while not brace.count():
        assert time.monotonic() < deadline
        take_suggestion(brannoch, f"{early} [data-prompt]")
        take_suggestion(gm, f"{early} :is([data-prompt], .stand-in form:has({', '.join(absent)}))")
    brace.click()
    brannoch.locator("[data-piece]:not(:checked) + label").first.click()
    brannoch.get_by_role("button", name="Fight", exact=True).click()
    expect(brannoch.locator("#sealed")).to_contain_text("Brace")
    brannoch.get_by_role("button", name="Take back").click()
    expect(brace).to_be_checked()
