"""Deleting what a page shows closes its socket, and the page must still go on to the list."""

from playwright.sync_api import expect

from tests.browser.people import go


def test_deleting_from_a_things_own_page_leads_to_its_list(people):
    demo = people.server.demo()
    gm = people.by_link(demo["gm"], then=demo["table"])
    scenes = f"{demo['table'].split('fights/')[0]}scenes/"
    go(gm, go(gm, scenes).locator(".scene-picture").first.get_attribute("href"))

    def answer_late(route):
        response = route.fetch()
        gm.wait_for_selector("body:not([data-live])")
        route.fulfill(response=response)

    gm.route("**/delete/", answer_late)
    gm.get_by_role("button", name="Edit the scene").click()
    gm.locator("dialog").get_by_role("button", name="Delete").click()
    gm.wait_for_url(f"**{scenes}")
    expect(gm.locator("main")).not_to_contain_text("The Drowned Lantern")
