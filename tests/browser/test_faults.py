from playwright.sync_api import expect

from tests.browser.people import go, home


def test_a_command_whose_reply_was_a_fault_counts_once_when_it_is_tried_again(people):
    (gm,) = people.at_the_demo(players=0)
    go(gm, home(gm))

    def spoil_the_reply(route):
        route.fetch()
        route.fulfill(status=500, content_type="text/plain", body="The reply went astray.")

    gm.route("**/chat/", spoil_the_reply, times=1)
    chat = gm.get_by_label("Chat")
    chat.fill("Said once")
    chat.press("Enter")
    expect(gm.locator("#notices")).to_have_text("The reply went astray.")
    expect(chat).to_have_value("Said once")
    chat.press("Enter")
    expect(chat).to_have_value("")
    chat.fill("And then this")
    chat.press("Enter")
    expect(gm.locator("#log")).to_contain_text("And then this")
    expect(gm.locator("#log").get_by_text("Said once")).to_have_count(1)
