"""One delve, from the builder to the way out, with an ear on all that a phone is sent."""

from base64 import b64decode
from contextlib import suppress
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import Error, expect

from tests.browser import crypt
from tests.browser.crypt import expect_stage, open_card, tap_map
from tests.browser.people import assert_fits, assert_map_is_large, take_suggestion
from tests.browser.tables import overrule
from tests.browser.test_builder import press


class Received:
    """Every page, fragment, socket frame and picture that reaches a browser."""

    def __init__(self, page):
        self.frames, self.bodies, self.pictures = [], [], []
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: self.frames.append(frame)))
        # A body is read on its way in, since the browser drops it on leaving the page.
        self.wire = page.context.new_cdp_session(page)
        self.wire.on("Fetch.requestPaused", self._keep)
        self.wire.send("Fetch.enable", {"patterns": [{"urlPattern": "*/campaigns/*", "requestStage": "Response"}]})
        page.reload()

    def _keep(self, paused):
        request = {"requestId": paused["requestId"]}
        # The browser may have given up the request, and then has received nothing.
        with suppress(Error):
            if paused.get("responseStatusCode") not in (None, 204, 302, 304):
                body = b64decode(self.wire.send("Fetch.getResponseBody", request)["body"])
                if paused["resourceType"] == "Image":
                    self.pictures.append(Image.open(BytesIO(body)).convert("RGB"))
                else:
                    self.bodies.append(body.decode())
            self.wire.send("Fetch.continueRequest", request)

    def traces_of(self, *secrets):
        text = "".join(self.frames + self.bodies)
        return [secret for secret in secrets if secret in text]

    def has_colour(self, colour):
        shown = {one for picture in self.pictures for _, one in picture.getcolors(2**24)}
        return any(all(abs(a - b) < 40 for a, b in zip(one, colour, strict=True)) for one in shown)


def expect_at(token, point):
    expect(token).to_have_attribute("data-at", f"{int(point[0])},{int(point[1])}")


def id_at(gm, point):
    return gm.locator(f'[data-feature][data-at="{int(point[0])},{int(point[1])}"]').get_attribute("data-feature")


@pytest.mark.sweep
def test_a_delve(people):
    everyone = gm, brannoch, ysolde = crypt.at_the_party(people, players=2)
    received = Received(brannoch)
    expect_stage("scene", brannoch, ysolde)
    crypt.build_crypt(gm)
    crypt.bring_the_party(*everyone)
    leader, follower = (phone.locator("[data-map] [data-token][data-own]") for phone in (brannoch, ysolde))
    foes = brannoch.locator("[data-token].foes")
    trap, pin = ["Scything blade", id_at(gm, crypt.TRAP)], ["The abbot lied", id_at(gm, crypt.PIN)]
    secret_door = ["secret-door", "is-secret", "secret door", gm.locator(".secret-door").first.get_attribute("d")]
    vault = ["Winding stair", id_at(gm, crypt.STAIRS)]
    never_seen = [*pin, "Cutthroat"]

    # A torch shows the hall, and the key in its chest opens the guardroom.
    expect(gm.locator("[data-token]")).to_have_count(4)
    expect(brannoch.locator("[data-token]")).to_have_count(2)
    assert_map_is_large(brannoch)
    open_card(ysolde, crypt.START).get_by_role("button", name="Follow Brannoch").tap()
    open_card(brannoch, crypt.START).get_by_role("button", name="Torch").tap()
    expect(brannoch.locator("[data-feature]")).to_have_count(1)
    open_card(brannoch, crypt.CHEST).get_by_role("button", name="Examine it").tap()
    press(brannoch, "Take Iron key")
    expect(gm.locator("#log")).to_contain_text("Brannoch takes Iron key")
    assert_fits(brannoch)
    assert received.traces_of(*trap, *secret_door, *vault, *never_seen, "Giant rat") == []
    open_card(brannoch, crypt.LOCKED_DOOR).get_by_role("button", name="Unlock it").tap()
    expect_at(leader, (4, 3))
    expect(foes).to_be_in_viewport(ratio=1)
    expect(gm.locator("#place-prompts")).to_contain_text("The sides meet")
    assert received.traces_of(*trap, "The sides meet") == []

    # The trap halts the leader, with the follower at his back.
    tap_map(brannoch, (8.5, 3.5))
    expect_at(leader, crypt.TRAP)
    expect_at(follower, (5, 3))
    expect(brannoch.locator(".tray")).to_contain_text("Acrobatics")
    while take_suggestion(brannoch, ".tray form"):
        pass

    # The fight begins where they stand, and leaves them among the fallen.
    gm.locator("#place-prompts").get_by_role("button", name="Fight!").click()
    expect_stage("fight", *everyone)
    expect_at(leader, crypt.TRAP)
    overrule(gm, "Bleeding, stable or dead", {"Who": "Giant rat", "Dead": True})
    for button in "GM tools", "End the fight", "Apply":
        press(gm, button)
    expect_stage("place", *everyone)
    for page in everyone:
        press(page, "Go on exploring")
    expect(brannoch.locator("[data-token].foes.gone")).to_have_count(1)
    assert received.traces_of(*secret_door, *vault, *never_seen) == []
    assert (received.has_colour(crypt.HALL_COLOUR), received.has_colour(crypt.VAULT_COLOUR)) == (True, False)

    # Once the vault is found, the same ear hears of it.
    open_card(gm, crypt.SECRET_DOOR).get_by_role("button", name="Reveal it").click()
    expect(gm.locator(".marker.is-secret")).to_have_count(0)
    tap_map(brannoch, crypt.SECRET_DOOR)
    expect_at(leader, (3, 6))
    open_card(brannoch, crypt.STAIRS).get_by_role("button", name="Walk here").tap()
    expect_at(leader, crypt.STAIRS)
    gm.locator("#place-prompts button").click()
    expect_stage("scene", *everyone)
    assert received.traces_of(*trap, *vault, *never_seen) == [*trap, *vault]
    assert received.has_colour(crypt.VAULT_COLOUR)
