import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE, People, go, home, live
from tests.browser.sheets import turn_to
from tests.server import Server


@pytest.fixture
def pair(people):
    """The GM, and Brannoch's player, on the party's page."""
    demo = people.server.demo()
    return people.by_link(demo["gm"]), people.by_link(demo["players"][0], PHONE)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def reload(page):
    page.reload()
    return live(page)


def stored(page):
    return page.evaluate("JSON.stringify([{ ...localStorage }, { ...sessionStorage }])")


def test_a_page_outlives_a_failed_send_a_reload_and_a_restart(browser, tmp_path):
    text = "A line.\n" * 6218 + "An end"
    with Server(tmp_path) as server, People(browser, server) as people:
        gm = people.by_link(server.demo()["gm"])
        go(gm, f"{home(gm)}journal/new/").clock.install()
        gm.get_by_label("Title").fill("The long night")
        gm.get_by_label("Text").evaluate("(box, text) => (box.value = text)", text)
        gm.get_by_label("Shared with everyone").check()
        server.stop(kill=True)
        expect(gm.locator("#offline")).to_contain_text("What you type is kept")
        press(gm, "Save")
        while not gm.get_by_text("The table can't be reached").count():
            gm.clock.fast_forward(1000)
        expect(gm.get_by_label("Title")).to_have_value("The long night")

        server.start()
        expect(reload(gm).get_by_text("Your unsaved draft is back")).to_be_visible()
        assert gm.get_by_label("Text").input_value() == text
        assert len(text) == 49_750
        expect(gm.get_by_label("Shared with everyone")).to_be_checked()
        press(gm, "Save")
        expect(gm.locator("main")).to_contain_text("An end")
        assert "A line" not in stored(gm)


def test_a_sheets_notes_come_back_but_never_over_a_later_edit(pair):
    gm, player = pair
    player.get_by_role("link", name="Brannoch").click()
    notes = player.locator(".editor textarea")
    press(turn_to(player, "Notes"), "Edit Notes")
    notes.fill("Mine")
    reload(turn_to(player, "Skills"))
    expect(notes).to_be_visible()
    expect(notes).to_have_value("Mine")

    press(turn_to(go(gm, player.url), "Notes"), "Edit Notes")
    gm.locator(".editor textarea").fill("The GM's")
    press(gm, "Save")
    expect(gm.locator("#part-notes")).to_contain_text("The GM")
    for _ in range(2):
        reload(player)
        expect(player.locator(".draft-note")).to_contain_text("Notes: Mine")
        expect(notes).to_have_value("The GM's")
    press(player, "Use my draft")
    press(player, "Save")
    expect(gm.locator("#part-notes")).to_contain_text("Mine")

    press(player, "Edit Notes")
    notes.fill("Thought better of")
    press(player, "Cancel")
    assert "draft:" not in stored(player)


def test_a_dialog_comes_back_with_what_was_refused(pair):
    gm, _ = pair
    press(gm, "Ask for a check")
    gm.get_by_label("Why").fill("To climb")
    for box in gm.locator("dialog [name=whom]").all():
        box.uncheck()
    gm.locator(".check-form .btn-primary").click()
    expect(gm.locator("dialog .is-invalid").first).to_be_attached()
    expect(reload(gm).get_by_label("Why")).to_have_value("To climb")
    expect(gm.locator("dialog [name=whom]:checked")).to_have_count(0)
    press(gm, "Discard it")
    expect(gm.get_by_label("Why")).to_have_value("")
    assert "draft:" not in stored(gm)


def test_a_save_whose_reply_was_lost_counts_once_after_a_reload(pair):
    gm, _ = pair
    go(gm, f"{home(gm)}journal/new/").get_by_label("Title").fill("Only once")

    def spoil_the_reply(route):
        route.fetch()
        route.fulfill(status=500, content_type="text/plain", body="The reply went astray.")

    gm.route("**/journal/new/", spoil_the_reply, times=1)
    press(gm, "Save")
    expect(gm.locator("#notices")).to_have_text("The reply went astray.")
    press(reload(gm), "Save")
    expect(gm.get_by_role("heading", name="Only once")).to_be_visible()
    expect(go(gm, f"{home(gm)}journal/").get_by_role("link", name="Only once")).to_have_count(1)


def test_a_draft_outlives_a_save_in_another_tab_but_not_a_sign_out(people):
    page = people.by_link(people.server.demo()["gm"])
    writing = f"{home(page)}journal/new/"
    other = go(page.context.new_page(), writing)
    go(page, writing).get_by_label("Title").fill("The mill")
    other.get_by_label("Title").fill("The barn")
    press(other, "Save")
    expect(other.get_by_role("heading", name="The barn")).to_be_visible()
    expect(reload(page).get_by_label("Title")).to_have_value("The mill")

    page.locator(".menu summary").last.click()
    press(page, "Sign out")
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    assert "The mill" not in stored(page)


def test_a_draft_is_for_its_writer_alone_and_holds_no_password(people):
    demo = people.server.demo()
    page = people.by_link(demo["gm"])
    writing = f"{home(page)}journal/new/"
    go(page, writing).get_by_label("Title").fill("The traitor")
    page.goto(demo["players"][0])
    page.locator("main button").click()
    expect(go(live(page), writing).get_by_label("Title")).to_have_value("")

    page.get_by_label("Title").fill("A diary")
    page.locator(".menu summary").last.click()
    page.get_by_role("link", name="Set a password").click()
    page.locator("[type=password]").fill("open sesame")
    assert "A diary" in stored(page)
    assert "sesame" not in stored(page)
    page.locator(".menu summary").last.click()
    press(page, "Sign out")
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    assert "A diary" not in stored(page)


def test_chat_on_a_slow_link_keeps_every_message_in_order(pair):
    gm, _ = pair
    held, chat = [], gm.get_by_label("Chat")
    gm.route("**/chat/", lambda route: held.append(route), times=1)
    chat.press_sequentially("Aye\nAye\nNay\nHalf a thou")
    expect(gm.locator("#outbox li")).to_have_count(3)
    held[0].continue_()
    expect(gm.locator("#outbox li")).to_have_count(0)
    expect(gm.locator("#log li", has_text="GM:")).to_contain_text(["Aye", "Aye", "Nay"])
    expect(chat).to_have_value("Half a thou")

    gm.route("**/chat/", lambda route: held.append(route), times=1)
    chat.press_sequentially("ght\nAnd more")
    held[1].fulfill(status=500, content_type="text/plain", body="No.")
    expect(gm.get_by_role("button", name="Send again")).to_be_visible()
    press(reload(gm), "Send again")
    expect(gm.locator("#log")).to_contain_text("Half a thought")
    expect(chat).to_have_value("And more")


def test_a_call_that_was_put_off_never_pulls_the_reader_away_later(pair):
    gm, player = pair
    player.get_by_role("link", name="Brannoch").click()
    press(turn_to(player, "Notes"), "Edit Notes")
    player.locator(".editor textarea").fill("Half a thought")
    sheet = player.url
    go(gm, f"{home(gm)}journal/new/").get_by_label("Title").fill("The ransom note")
    press(gm, "Save")
    press(gm, "Show now")
    expect(player.locator("#summons")).to_be_in_viewport()
    press(player, "Save")
    expect(player.locator("#part-notes")).to_contain_text("Half a thought")
    press(turn_to(go(gm, sheet), "Belongings"), "Edit Belongings")
    gm.get_by_label("Purse").fill("41")
    press(gm, "Save")
    expect(player.locator("#part-belongings")).to_contain_text("41")
    press(player, "Not now")
    expect(player.locator("#summons")).to_be_hidden()
    assert player.url == sheet


def test_added_and_removed_rows_come_back(people):
    gm = people.by_link(people.server.demo("last-war")["gm"])
    go(gm, f"{home(gm)}catalogue/?kind=spell").locator("a[href*='/spell/']").nth(2).click()
    for _ in range(2):
        live(gm).get_by_role("button", name="Add a row").first.click()
    gm.locator(".one-row").last.locator("[type=number]").first.fill("3")
    gm.locator("[data-remove-row]").first.click()
    entered = "[...new FormData(document.querySelector('main form'))].filter(([name]) => !/csrf|command/.test(name))"
    before = gm.evaluate(entered)
    assert reload(gm).evaluate(entered) == before


def test_sound_is_started_by_a_tap_and_not_by_a_push(people):
    _, player = people.at_the_demo()
    player.add_init_script("""
        localStorage.setItem("sound", "on");
        window.madeDuring = [];
        window.AudioContext = class extends AudioContext {
            constructor() { super(); madeDuring.push(window.event?.type); }
        };""")
    expect(reload(player).locator("[data-prompt]")).to_be_attached()
    assert player.evaluate("madeDuring") == []
    player.locator("[data-prompt] h2").click()
    assert player.evaluate("madeDuring") == ["click"]
