"""Every kind of page that can be reached by its links and buttons, under axe-core, in both themes and both widths."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.urls import resolve
from playwright.sync_api import expect

from rules.registry import SYSTEMS
from tests.browser.crypt import CHEST, LOCKED_DOOR, START, TRAP, at_the_party, bring_the_party, build_crypt, open_card
from tests.browser.people import LAPTOP, PHONE, go, home, live, open_tab, take_suggestion
from tests.browser.tables import overrule

AXE = Path(__file__).parent / "vendor" / "axe-core" / "axe.min.js"
_AUDIT = """async ([where, rules]) => {
    const options = { resultTypes: ["violations"], elementRef: false, ...(rules && { runOnly: rules }) };
    const { violations } = await axe.run(where ?? document, options);
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)} ${nodes[0].any[0]?.message ?? ""}`);
}"""
_TOO_SMALL = """() => {
    const fits = (element) => (({ width, height }) => Math.min(width, height) > 43.5)(element.getBoundingClientRect());
    const isInSentence = (element) => getComputedStyle(element).display === "inline" && element.closest("p");
    return [...document.querySelectorAll("a[href], button, summary, input, select, textarea")]
        .filter((target) => target.checkVisibility() && !isInSentence(target))
        .filter((target) => !target.matches(".folded .shut > .option > :not(:checked)"))
        .filter((target) => !(target.matches(".stretched-link") && fits(target.offsetParent)))
        .filter((target) => ![target, ...(target.labels ?? [])].some(fits))
        .map((target) => target.outerHTML.slice(0, 120));
}"""
_LINKS = """() => [...document.querySelectorAll("a[href]:not([download])")].map(({ href }) => href)"""
_OPENERS = '[hx-get][hx-target="#dialog-body"]'
_FILES = ("export", "transcript", "template", "csv")


class Auditor:
    def __init__(self, page):
        self.page, self.seen, self.findings = page, set(), []
        page.add_init_script(path=AXE)
        page.on("console", lambda message: message.type == "error" and self.note(f"console: {message.text}"))

    def note(self, finding):
        self.findings.append(f"{urlsplit(self.page.url).path} {finding}")

    def is_new(self, url):
        kind = resolve(urlsplit(url).path).url_name
        is_new = kind not in self.seen and not any(word in kind for word in _FILES)
        self.seen.add(kind)
        return is_new

    def audit(self, where=None):
        """Only colours differ between the themes."""
        for scheme, rules in ("dark", ["color-contrast"]), ("light", None):
            self.page.emulate_media(color_scheme=scheme)
            for finding in self.page.evaluate(_AUDIT, [where, rules]):
                self.note(f"({scheme}) {finding}")

    def audit_touch(self):
        """Panes behind a tab are laid out too, so they are measured. A tap on a label counts for its control."""
        for target in self.page.evaluate(_TOO_SMALL):
            self.note(f"under 44 pixels: {target}")

    def audit_width(self):
        self.page.set_viewport_size(PHONE["viewport"])
        if self.page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            self.note("scrolls sideways on a phone")
        self.page.set_viewport_size(LAPTOP["viewport"])

    def audit_dialogs(self):
        for opener in self.page.locator(f"main {_OPENERS}:visible").all():
            if self.is_new(opener.get_attribute("hx-get")):
                opener.click()
                expect(self.page.locator("#dialog-title"), opener.get_attribute("hx-get")).to_be_visible()
                self.audit("dialog")
                self.page.keyboard.press("Escape")

    def crawl(self, *start):
        urls = [url for url in start if self.is_new(url)]
        for url in urls:
            self.page.goto(url)
            self.audit()
            self.audit_width()
            self.audit_dialogs()
            for tab in self.page.locator("main [role=tab]").all()[1:]:
                tab.click()
                self.audit("main")
                self.audit_width()
                self.audit_dialogs()
            urls += [link for link in self.page.evaluate(_LINKS) if "/sign-in/" not in link and self.is_new(link)]


@pytest.mark.sweep
def test_every_kind_of_page(people):
    demo = people.server.demo()
    gm = people.by_link(demo["gm"])
    auditor, campaign = Auditor(gm), home(gm)
    go(gm, f"{campaign}journal/new/").get_by_label("Title").fill("The ford")
    gm.get_by_role("button", name="Save").click()
    gm.wait_for_url(re.compile(r"/journal/\d+/"))
    invitation = go(gm, f"{campaign}people/").locator(".copyable input").first.input_value()
    go(gm, f"{campaign}characters/new/").get_by_role("button", name="Start").click()
    gm.wait_for_url("**/make/**")
    auditor.crawl(gm.url, campaign, demo["table"], f"{campaign}people/seats/")
    assert len(auditor.seen) > 45

    stranger = Auditor(people.stranger())
    stranger.crawl("/sign-in/", invitation, demo["players"][0])
    assert auditor.findings + stranger.findings == []

    stranger.page.goto("/no-such-page/")
    stranger.findings.clear()
    stranger.audit()
    assert stranger.findings == []
    stranger.page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    stranger.audit()
    assert "button-name" in stranger.findings[0], "the audit can fail"


@pytest.mark.sweep
def test_a_place_with_its_forms_cards_and_panes(people):
    gm, phone = at_the_party(people, players=1)
    auditors = at_gm, at_phone = Auditor(gm), Auditor(phone)
    build_crypt(gm, on_form=lambda: at_gm.audit("dialog"))
    at_gm.audit()
    bring_the_party(gm, phone)
    at_gm.audit_width()
    at_gm.audit_dialogs()
    for auditor, squares in (at_gm, [TRAP, CHEST]), (at_phone, [START, LOCKED_DOOR]):
        for square in squares:
            open_card(auditor.page, square)
            auditor.audit("#place-card")
        for tab in "party", "chat":
            expect(open_tab(auditor.page, tab).locator(".tile, .line").first).to_be_attached()
            auditor.audit(".dock")
        auditor.audit()
    open_card(phone, LOCKED_DOOR)
    at_phone.audit_touch()
    assert [finding for auditor in auditors for finding in auditor.findings] == []


@pytest.mark.sweep
def test_the_pages_and_dialogs_that_a_crawl_passes_by(people):
    """They lie behind another dialog, share their route with other pages, or are empty in the demo."""
    demo = people.server.demo()
    gm = people.by_link(demo["gm"])
    auditor, campaign = Auditor(gm), home(gm)

    def audit_dialog(opener, title):
        opener.first.click()
        expect(gm.locator("#dialog-title")).to_contain_text(title)
        gm.evaluate("document.querySelectorAll('dialog details').forEach((fold) => (fold.open = true))")
        auditor.audit("dialog")

    def button(name):
        return gm.get_by_role("button", name=name, exact=True)

    def audit_page(url):
        go(gm, url)
        auditor.audit("main")
        auditor.audit_width()

    go(gm, demo["table"])
    for name, title in ("Give a condition", "condition"), ("Edit", "Poacher"), ("Abilities", "abilities"):
        gm.keyboard.press("Escape")
        button("Stat block of Poacher").press("Enter")
        audit_dialog(gm.locator("dialog").get_by_role("button", name=name, exact=True), title)
    audit_dialog(gm.locator(".ready-abilities button"), "a new ability")
    audit_dialog(button("Save"), "abilities")
    gm.keyboard.press("Escape")
    audit_dialog(button("Stat block of Poacher"), "Poacher")
    gm.keyboard.press("Escape")
    gm.locator(".masthead > .menu > summary").press("Enter")
    button("Play as a list").press("Enter")
    expect(gm.locator("#field-list")).to_contain_text("Poacher")
    auditor.audit("main")
    overrule(gm, "End the fight")

    audit_page(f"{campaign}catalogue/house-rule/")
    gm.get_by_label("Name").first.fill("No quarter")
    button("Save").click()
    gm.wait_for_url(lambda url: not url.endswith("/house-rule/"))
    for path in "rules/", "starters/", "files/adventure/", "files/":
        audit_page(campaign + path)
    audit_dialog(button("Import an adventure"), "adventure")
    go(gm, campaign)
    audit_dialog(button("Journey"), "Journey")
    assert auditor.findings == []


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.sweep
def test_each_systems_table_and_sheet_on_a_phone(people, system):
    demo = people.server.demo(system)
    phone = people.by_link(demo["players"][0], PHONE)
    auditor = Auditor(phone)
    go(phone, demo["table"])
    auditor.audit()
    auditor.audit_touch()
    as_a_page = open_tab(phone, "sheet").get_by_role("link", name="Open as a page").get_attribute("href")
    auditor.audit(".dock")
    go(phone, as_a_page)
    auditor.audit()
    auditor.audit_touch()
    for tab in phone.get_by_role("tab").all()[1:]:
        phone.get_by_role("tab", selected=True).press("ArrowRight")
        expect(tab).to_be_focused()
        auditor.audit(".sheet-tabs")
        auditor.audit_touch()
    assert auditor.findings == []
    phone.evaluate("document.querySelector('main').append(document.createElement('button'))")
    auditor.audit_touch()
    assert "under 44 pixels" in auditor.findings[0], "the audit can fail"


def test_a_prompt_and_a_phase_are_announced_and_focus_survives_a_push(people):
    gm, brannoch = people.at_the_demo()
    expect(brannoch.locator("#announcer[aria-live]")).to_contain_text("Your move")
    expect(brannoch.locator("#round")).to_have_attribute("aria-live", "polite")
    roll = brannoch.locator("[data-prompt] [type=submit]")
    roll.focus()
    overrule(gm, "Move or turn someone", {"Who": "Poacher", "Square": "T14"})
    expect(live(brannoch).locator("#log")).to_contain_text("Poacher is at T14")
    expect(roll).to_be_focused()
    assert brannoch.evaluate("document.getAnimations().length") == 0, "these browsers ask for reduced motion"
    assert take_suggestion(brannoch)
