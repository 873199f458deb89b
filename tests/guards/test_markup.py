"""Markup typed into any text field shows as text, on every page and in every push."""

import logging
import re
from random import Random

import pytest
from django.urls import reverse
from msgspec.structs import replace

from campaigns.accounts import links
from campaigns.acts.commands import commanding
from campaigns.live.screens import Screen
from campaigns.models import Campaign, Member
from characters import catalogue, editing
from rules.common.documents import plain
from rules.common.house_entries import OwnSkill
from rules.registry import SYSTEMS
from steelage.demo import make_demo
from tests.acts import take_back
from tests.campaigns.visitors import Visitor
from tests.files.lived_in import answer_any, upload
from tests.guards.expectations import INSIDE
from tests.guards.test_routes import url_of
from tests.guards.typist import Typist, check, markup

PARTICULAR = {
    "answer",
    "answer-procedure",
    "set-roll",
    "roll-on-table",
    "place",
    "read-spreadsheet",
    "complicate",
    "own-skill",
    "call_unanswered",
}
"""They want dice, a square, cells, no braces, two enemies or someone Doomed. Any other refusal of markup is a gap."""


@pytest.fixture(autouse=True)
def _pushes(monkeypatch):
    """A socket is sent these regions, which may be more than its page has a place for."""
    regions_for = Screen.regions_for

    def checked(screen, member):
        regions = regions_for(screen, member)
        for id, html in regions.items():
            check(html, f"the region {id}")
        return regions

    monkeypatch.setattr(Screen, "regions_for", checked)


def name_everything(gm):
    """A tour opens one form of each sort, but any weapon, spell or foe may turn up in a fight."""
    campaign, encounter = gm.campaign, gm.campaign.encounters.earliest("pk")
    catalogue.save_all(gm, [replace(one.entry, name=markup(), text=markup()) for one in campaign.catalogue.all()])
    rests_on = next(iter(campaign.system.checks.skill_bases), "")
    catalogue.save(gm, OwnSkill(id="added", name=markup().replace("{z}", ""), rests_on=rests_on))
    for character in campaign.characters.all():
        with commanding(campaign.pk) as character.campaign:
            character.campaign.act.entitle(markup())
            editing.write(character, {"profile.name": markup()})
    for member in campaign.members.all():
        Member.objects.filter(pk=member.pk).update(name=markup())
    foes = tuple(replace(foe, name=markup()) for foe in encounter.plan.entrants)
    campaign.encounters.update(stored_plan=plain(replace(encounter.plan, entrants=foes)))


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
@pytest.mark.sweep
def test_markup_in_any_field_of_a_campaign_stays_text(system, owner, caplog):
    member, players, fight = make_demo(system, owner)
    assert take_back(Visitor(member), fight.act).status_code == 204
    # Or rolls would pile up unanswered, and slow every page. One character's may.
    member.campaign.characters.exclude(player=players[-1]).update(dice="auto")
    name_everything(member)
    gm, campaign, encounter = Visitor(member), member.campaign, member.campaign.encounters.get()
    typist, player, reader = Typist(gm), Typist(Visitor(players[0])), Typist(gm)
    # The forms of the holdings and the journal are every system's, so the one with most to hold fills them in.
    typist.tour(gm.url("campaign"), but="^$" if system.economy.goods else "/holdings/(new|records)/|/journal/")

    assert gm.command("start-fight", encounter.pk).status_code == 200
    fight, random = campaign.fights.get(), Random(1)
    for _ in range(6):
        answer_any(gm, fight, random)
    player.tour(fight.get_absolute_url(), only="/fights/")
    typist.tour(fight.get_absolute_url(), only="/fights/")

    gm.command("big-screen-link")
    big_screen = reverse("big-screen", args=[Campaign.objects.get().screen_token])
    whole_fight = gm.url("watch", encounter.pk, 0)
    reader.tour(gm.url("campaign"), big_screen, whole_fight, types=False, but="/(edit|new|catalogue|rules|files)/")
    assert {route: why for route, why in typist.refused.items() if route not in PARTICULAR} == {}
    assert typist.taken >= {"chat", "edit-section", "entry", "entrant", "ruling", "settings", "transfer", "bring-in"}
    assert reader.showing >= {"campaign", "character", "table", "log", "treasury", "big-screen", "watch"}
    assert not system.economy.goods or typist.taken >= {"record", "new-page", "new-table"}
    assert "table" in player.showing
    assert [record for record in caplog.records if record.levelno >= logging.ERROR] == []


def test_markup_in_the_forms_outside_a_campaign_stays_text(gm, invitation):
    founder, guest, owner = Typist(Visitor()), Typist(Visitor()), Typist(gm)
    founder.tour(reverse("sign-in"), links.founder_link(), reverse("new-campaign"), reverse("front"), only="nowhere")
    guest.tour(invitation, reverse("password"), reverse("front"), only="nowhere")
    owner.tour(reverse("server"), gm.url("seats"), gm.url("people"), types=False, only="nowhere")
    assert founder.taken | guest.taken >= {"new-account", "new-campaign", "join", "password"}
    assert founder.showing | owner.showing >= {"sign-in", "front", "server", "people"}


def test_markup_in_files_and_their_names_stays_text(ours):
    gm, reader = ours.gm, Typist(ours.gm)
    name_everything(gm.member)
    Campaign.objects.update(name=f"{markup()}\r\nX: y")
    ours.campaign.fights.update(name=f"{markup()}\r\nX: y")
    ours.campaign.encounters.update(name=f"{markup()}\r\nX: y")
    for way in [way for way in INSIDE if re.search("^export-|-csv$|^transcript$", way.route)]:
        query = (
            {"name": markup(), "place": ours.campaign.encounters.first().key} if way.route == "export-adventure" else {}
        )
        saving = gm.get(url_of(way, ours), query)["Content-Disposition"]
        assert re.fullmatch(r'attachment; filename="[\w.-]+"', saving), saving
    cells = f"name\t{markup()}\thealth\n" + "".join(f"A {markup()}\tB {markup()}\t{n}\n" for n in (5, markup()))
    for route in ("read-spreadsheet", "import-character"):
        reader.read(upload(gm, gm.url(route), cells.encode(), f"{markup()}.tsv"), gm.url(route))
    reader.tour(gm.url("reckon", ours.ids["defence"]))
    assert reader.showing >= {"read-spreadsheet", "reckon"}
