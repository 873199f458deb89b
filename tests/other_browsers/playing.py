"""A fight and a delve from one phone. The GM is in Chromium, and answers for everyone else."""

from tests.browser import crypt
from tests.browser.people import home, play_until
from tests.browser.tables import overrule

# An offered square, or else a target's, with what a tap there must pick. The dice decide which comes first.
_ON_OFFER = """
    const taken = [...document.querySelectorAll("[data-token]")].map(({ dataset }) => dataset.at);
    const options = [...document.querySelectorAll("[data-prompt] option[data-path]:not(:checked)")];
    const ends = options.map(({ dataset }) => dataset.path.split(" ")).sort((one, other) => one.length - other.length);
    const square = ends.map((path) => path.at(-1)).find((square) => !taken.includes(square));
    if (square) return [square, `option[data-path$="${square}"]`];
    const targets = [...document.querySelectorAll("[data-prompt] input[data-piece]")];
    const piece = (targets.find(({ checked }) => !checked) ?? targets[0])?.dataset.piece;
    if (piece) return [document.getElementById(`token-${piece}`).dataset.at, `input[data-piece="${piece}"]`];"""


def _take_turn(phone):
    token = phone.run("return document.querySelector('form[data-prompt]')?.dataset.prompt")
    if token:
        phone.tap(f'form[data-prompt="{token}"] [type=submit]')
        phone.until("return !document.querySelector(arguments[0])", f'form[data-prompt="{token}"]')


def _pick_on_the_map(phone):
    square, control = phone.run(_ON_OFFER)
    phone.tap_map([int(number) + 0.5 for number in square.split(",")])
    phone.expect(f"[data-prompt] {control}:checked")
    view = "document.getElementById('map').getAttribute('viewBox')"
    before = phone.run(f"return {view}")
    phone.swipe((150, 250), (170, 260), (200, 280))
    phone.until(f"return {view} !== arguments[0]", before)


def _switch_view(phone):
    phone.tap(".masthead > .menu > summary")
    phone.tap("#as-list")


def fight(people, phone):
    demo = people.server.demo()
    gm = people.by_link(demo["gm"], then=demo["table"])
    phone.sign_in(people.server.url + demo["players"][0])
    phone.driver.get(people.server.url + demo["table"])
    phone.expect_stage("fight")
    own = phone.run("return document.querySelector('[data-token][data-own]').dataset.token")
    party = [card.get_attribute("data-card") for card in gm.locator(".order > .party").all()]
    absent = [piece for piece in party if piece != own]

    def plays_until_it_can_pick():
        return phone.run(_ON_OFFER) or _take_turn(phone)

    def plays_to_the_end():
        _take_turn(phone)
        return phone.has("[data-outcome]")

    play_until(plays_until_it_can_pick, gm, absent=absent)
    _pick_on_the_map(phone)
    _take_turn(phone)
    phone.assert_sound()
    _switch_view(phone)
    phone.expect("#field-list:not([hidden]) li")
    play_until(plays_to_the_end, gm, absent=absent)
    _switch_view(phone)
    phone.expect("#field-list[hidden]")
    phone.assert_sound()


def delve(people, phone):
    def choose(point, words):
        phone.tap_map(point)
        phone.tap("#place-card button", words)

    def expect_at(x, y):
        phone.expect(f'[data-own][data-at="{int(x)},{int(y)}"]')

    demo = people.server.demo()
    gm = people.by_link(demo["gm"], then=demo["table"])
    overrule(gm, "End the fight")
    phone.sign_in(people.server.url + demo["players"][0])
    phone.driver.get(people.server.url + home(gm))
    phone.expect_stage("scene")
    crypt.build_crypt(gm)
    crypt.bring_the_party(gm)
    phone.expect_stage("place")

    choose(crypt.START, "Torch")
    phone.expect("[data-feature]")
    choose(crypt.CHEST, "Examine it")
    phone.tap("button", "Take Iron key")
    choose(crypt.LOCKED_DOOR, "Unlock it")
    expect_at(4, 3)
    phone.expect("[data-token].foes")
    phone.tap_map((8.5, 3.5))
    expect_at(*crypt.TRAP)
    phone.expect(".tray form")
    while form := phone.run("return document.querySelector('.tray form')"):
        phone.tap(".tray form [type=submit]")
        phone.until_gone(form)
    phone.assert_sound()

    gm.locator("#place-prompts").get_by_role("button", name="Fight!").click()
    phone.expect_stage("fight")
    crypt.expect_stage("fight", gm)
    overrule(gm, "End the fight")
    phone.expect_stage("place")
    phone.tap("button", "Go on exploring")
    phone.assert_sound()
