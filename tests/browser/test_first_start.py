"""From an empty data folder to people at the table."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE, People, assert_fits, live
from tests.server import Server


def press(page, name):
    page.get_by_role("button", name=name).click()


@pytest.fixture(scope="module")
def first_start(browser, tmp_path_factory):
    """The cookies of an owner who has just followed the printed link."""
    with Server(tmp_path_factory.mktemp("first-start")) as server:
        with People(browser, server) as people:
            owner = people.stranger()
            owner.goto(re.search(r"http://\S+/welcome/\S+", server.output)[0])
            owner.get_by_label("Sign-in name").fill("Mara")
            owner.get_by_label("Password").fill("lantern-and-rope")
            press(owner, "Make the account")
            expect(owner.get_by_role("heading", name="Your campaigns")).to_be_visible()
            cookies = owner.context.storage_state()
        yield server, cookies


@pytest.fixture
def people(browser, first_start):
    with People(browser, first_start[0]) as people:
        yield people


@pytest.fixture
def owner(people, first_start):
    page = people.stranger(storage_state=first_start[1])
    page.goto("/")
    return page


def test_a_player_joins_changes_phone_and_is_removed(people, owner):
    owner.get_by_role("link", name="Start a campaign").click()
    owner.get_by_label("Campaign name").fill("The Salt Road")
    press(owner, "Start it")
    invitation = live(owner).get_by_label("Link:").input_value()

    phone = people.stranger(PHONE)
    phone.goto(invitation)
    assert_fits(phone)
    phone.get_by_label("Your name").fill("Pip")
    press(phone, "Join")
    expect(live(phone)).to_have_title(re.compile("The Salt Road"))
    row = owner.locator("#members li", has_text="Pip")
    expect(row.get_by_role("img", name="Here", exact=True)).to_be_visible()

    new_phone = people.stranger(PHONE)
    new_phone.goto(invitation)
    press(new_phone, "Pip")
    expect(owner.locator("#calls")).to_contain_text(new_phone.locator(".big-figure").inner_text())
    press(owner, "Let them in")
    expect(live(new_phone)).to_have_url(phone.url)
    expect(owner.get_by_role("button", name="Let them in")).to_have_count(0)

    press(row, "Remove")
    expect(row).to_have_count(0)
    for page in (phone, new_phone):
        expect(page.get_by_text("If you have been removed")).to_be_visible()


def test_the_owner_opens_the_demo_and_hands_out_a_seat(people, owner):
    press(owner, "Try the Steel Age demo")
    links = live(owner).get_by_label("Link:")
    expect(links).to_have_count(4)
    player = people.stranger(PHONE)
    player.goto(links.first.input_value())
    player.locator("main form button").click()
    live(player)
    for page in (owner, player):
        page.get_by_role("link", name="Resume").click()
        expect(page.locator("[data-round]")).to_be_attached()
    assert player.goto("/server/").status == 403
