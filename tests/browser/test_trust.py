import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE, go, home, live, open_tab, piece_of, play_until, take_suggestion
from tests.browser.tables import others, overrule, tap_square, until_menu


def round_of(page):
    return int(page.locator("[data-round]").get_attribute("data-round"))


def keep_only(gm, *names):
    """A smaller fight, so that a whole one fits in a test."""
    for name in gm.locator(".order .card-name b").all_inner_texts():
        if name not in names:
            overrule(gm, "Remove someone", {"Who": name})


def test_rewinding_brings_everything_back_on_every_screen(people):
    gm, brannoch = people.at_the_demo()
    until_menu(gm, brannoch)

    def seen():
        return [brannoch.locator(part).text_content() for part in ("#order", "#phases", "#tokens")]

    before, token = seen(), brannoch.locator("[data-prompt]").get_attribute("data-prompt")
    overrule(gm, "Harm", {"Brannoch": True, "Cause": "a falling beam", "Fatigue": "3"})
    play_until(
        lambda: gm.locator("[data-phase=closing], [data-outcome]").count(), gm, brannoch, absent=others(gm, brannoch)
    )
    assert seen() != before
    gm.locator("#log li", has_text="a falling beam").get_by_role("button", name="Rewind").click()
    expect(brannoch.locator("#log")).to_contain_text("rewinds to before")
    assert seen() == before
    assert brannoch.locator("[data-prompt]").get_attribute("data-prompt") != token
    expect(gm.locator("#paused")).to_be_visible()

    gm.get_by_role("button", name="Redo").click()
    expect(brannoch.locator(f"#card-{piece_of(gm, 'Brannoch')}")).to_contain_text("Fatigue 3")
    open_tab(brannoch, "sheet")
    expect(live(brannoch).locator("#part-vitals")).to_contain_text("Fatigue 3")
    gm.get_by_role("button", name="Undo").click()
    expect(brannoch.locator("#part-vitals")).to_contain_text("Fatigue 0")


def test_a_round_with_typed_dice(people):
    gm, brannoch = people.at_the_demo()
    brannoch.get_by_text("Menu").click()
    brannoch.get_by_role("button", name="Brannoch’s dice").click()
    brannoch.get_by_label("Type my own dice").check()
    brannoch.get_by_role("button", name="Save").click()
    overrule(gm, "Move or turn someone", {"Who": "Bandit captain", "Square": "F7"})
    dice, absent, typed = brannoch.locator("[data-prompt] .die-input"), others(gm, brannoch), 0

    for box in dice.all():
        box.fill("9")
    brannoch.get_by_role("button", name="Use these dice").click()
    expect(brannoch.locator(".notice")).to_have_text("A d6 can't show 9.")
    expect(dice.first).to_have_value("9")

    def types_and_is_done():
        nonlocal typed
        if dice.count():
            for box in dice.all():
                box.fill("6")
            typed += take_suggestion(brannoch)
        take_suggestion(brannoch, "form[data-prompt]:not(:has(.die-input))")
        # Sixes can rout every foe in the first round.
        return round_of(gm) > 1 or gm.locator(".prompt-over").count()

    play_until(types_and_is_done, gm, absent=absent)
    gm.goto(f"{home(gm)}log/")
    rows = gm.locator(".working:has(.die)", has_text="Brannoch").all()
    assert len(rows) >= typed >= 2
    assert all(row.locator(".f6").count() == 2 and "typed in" in row.inner_text() for row in rows)


@pytest.mark.sweep
def test_a_fight_is_played_by_keyboard_alone(people):
    demo = people.server.demo()
    gm, torvald = (people.by_link(link, then=demo["table"]) for link in (demo["gm"], demo["players"][3]))
    keep_only(gm, "Torvald", "Bandit")
    overrule(gm, "Move or turn someone", {"Who": "Bandit", "Square": "T14"})

    def press(page, *keys):
        """Sends whatever prompt is open, by these keys."""
        for form in page.locator("[data-prompt]").all():
            token = form.get_attribute("data-prompt")
            for key in keys:
                page.keyboard.press(key)
            expect(page.locator(f'[data-prompt="{token}"]')).to_have_count(0)

    gm.evaluate("document.activeElement.blur()")
    assert torvald.title().startswith("Your move")
    press(torvald, "Enter")
    while not torvald.locator("[data-prompt]").count():
        press(gm, "p", "Enter")
    # From the suggested Move, one arrow back wraps round to the last action.
    press(torvald, "p", "ArrowLeft", "Enter")
    expect(torvald.locator("#log")).to_contain_text("Torvald waits.")
    for _ in range(2000):
        if torvald.locator(".prompt-over").count():
            break
        press(gm, "Enter")
        press(torvald, "Enter")
    expect(torvald.locator("[data-outcome]")).to_be_attached()
    assert not torvald.title().startswith("Your move")


def test_a_players_browser_gets_no_trace_of_an_ambusher_before_the_reveal(people):
    demo = people.server.demo()
    gm = people.by_link(demo["gm"], then=demo["table"])
    campaign = home(gm)
    overrule(gm, "End the fight")
    go(gm, f"{campaign}encounters/").get_by_role("link", name="Ambush at the tollhouse").first.click()
    for name in ("Chained bear 2", "Chained bear", "Bandit captain", "Poacher"):
        live(gm).get_by_role("button", name=f"Remove {name}", exact=True).click()
        expect(gm.get_by_role("button", name=f"Remove {name}", exact=True)).to_have_count(0)
    gm.locator(".roster-name", has_text="Cutthroat").click()
    gm.get_by_label("Hidden").check()
    gm.get_by_role("button", name="Save").click()
    expect(gm.locator(".roster")).to_contain_text("Hidden")
    id = gm.locator(".roster > li", has_text="Cutthroat").get_attribute("id").removeprefix("entrant-")

    torvald, received = people.by_link(demo["players"][3], PHONE), []
    torvald.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(frame)))

    def record(request):
        if "/static/" not in request.url and request.response().status == 200:
            received.append(request.response().text())

    torvald.on("requestfinished", record)
    go(torvald, campaign)
    gm.get_by_role("button", name="Start the fight").click()
    torvald.wait_for_url("**/fights/**")
    expect(live(gm).locator(f"#token-{id}")).to_be_attached()
    play_until(gm.locator(".prompt-over").count, gm, live(torvald), absent=others(gm, torvald))
    expect(torvald.locator(".prompt-over")).to_be_attached()

    reveal = next(place for place, text in enumerate(received) if "Cutthroat comes out of hiding" in text)
    before = "".join(received[:reveal])
    assert "Opening Order is rolled" in before
    assert [trace for trace in ("Cutthroat", id, "#dagger", "Hidden") if trace in before] == []
    assert len(set(re.findall(r'data-card=\\?"(\w+)', before))) == 5
    assert id in received[reveal]


def test_autopilot_a_ping_chat_and_the_big_screen(people):
    gm, brannoch = people.at_the_demo()
    gm.get_by_role("button", name="GM tools").click()
    gm.get_by_role("button", name="Big screen").click()
    gm.get_by_role("button", name="Make a link").click()
    tv = go(people.stranger(), gm.locator("dialog .copyable input").input_value())
    gm.keyboard.press("Escape")

    brannoch.get_by_role("button", name="Point at a square").click()
    tap_square(brannoch, 9, 9)
    expect(tv.locator(".ping")).to_have_text("Brannoch")
    gm.keyboard.press("c")
    gm.keyboard.type("Mind the bears\n")
    expect(tv.locator("#log")).to_contain_text("GM: Mind the bears")
    expect(gm.locator("#chat")).to_have_value("")
    gm.keyboard.type("/w Brannoch The chain is loose\n")
    expect(brannoch.locator(".dock-whisper.is-unread", has_text="The chain is loose")).to_be_visible()

    overrule(gm, "Autopilot", dict.fromkeys(["All foes", "Ysolde", "Maren", "Torvald"], True))
    deadline = time.monotonic() + 60
    while not re.search(
        "(bear .|captain|Cutthroat|Poacher|Bandit) (moves to|closes with|aims at)", tv.locator("#log").inner_text()
    ):
        assert time.monotonic() < deadline
        take_suggestion(brannoch)

    gm.get_by_role("button", name="GM tools").click()
    gm.get_by_role("button", name="Big screen").click()
    gm.get_by_role("button", name="Revoke").click()
    expect(tv.locator("main")).to_contain_text("This link no longer works")
