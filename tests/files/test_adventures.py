"""An adventure, passed from one GM to another."""

import json

import pytest
from django.urls import reverse

from campaigns.acts.commands import commanding
from campaigns.models import Campaign
from evenings.scenes import cues
from files.adventures import format
from holdings import records
from holdings.shops.stock import Stock
from rules.common.holdings.records import Commission, Component, Quest, Settlement, Shop, Stronghold
from rules.registry import SYSTEMS
from steelage.demo import make_demo
from tests.acts import last_act, take_back, take_back_with_dependents
from tests.campaigns.visitors import Visitor, joined
from tests.characters.party import take
from tests.deleted import restore
from tests.files.lived_in import upload
from tests.forms import OpenForm


@pytest.fixture
def author(owner):
    """With the demo's scene, fight and holdings, and pages that link to each other."""
    gm = Visitor(make_demo(SYSTEMS["steel-age"], owner).gm)
    campaign = gm.member.campaign
    pip = joined(campaign.invitations.first().get_absolute_url(), "Pip")
    pip.command("new-page", title="Diary", body="I stole the spoons.", audience="secret")
    for title, body in ("The inn", "See [[The cellar]] and [[Diary]]."), ("The cellar", "Damp."), ("Unused", "Later."):
        gm.command("new-page", title=title, body=body, audience="shared")
    with commanding(campaign.pk) as campaign:
        campaign.scenes.update(notes="Read [[The inn]].")
        cues.add(campaign, "shop", "smithy", campaign.scenes.get())
    return gm


def exported(gm, **ticked):
    scenes = list(gm.member.campaign.scenes.values_list("key", flat=True))
    return gm.get(gm.url("export-adventure"), {"name": "The Toll Road", "scene": scenes, **ticked}).content


def bring(gm, file):
    return upload(gm, gm.url("import-adventure"), file)


def test_its_pages_link_to_each_other_when_one_has_to_take_a_number(author, other_gm):
    other_gm.command("new-page", title="The cellar", body="Ours.", audience="shared")
    assert bring(other_gm, exported(author)).status_code == 200
    assert other_gm.member.campaign.pages.get(title="The inn").body == "See [[The cellar (2)]] and [[Diary]]."


def test_it_brings_what_its_scene_leads_to_and_nothing_of_the_players(author, other_gm):
    file = exported(author, record=["stronghold", "wardens", "tollhouse"])
    for private in b"spoons", b"Brannoch", b"Unused", b"Grey Host", b"last job":
        assert private not in file
    other_gm.command("new-page", title="The inn", body="Another.", audience="shared")
    campaign = other_gm.member.campaign
    acts = campaign.acts.count()
    assert bring(other_gm, file).status_code == 200

    scene = campaign.scenes.get()
    assert [(one.name, one.is_present) for one in scene.people.all()] == [("Odda", True), ("Wat", False)]
    assert scene.notes == "Read [[The inn (2)]]."
    assert [row.title for row in cues.listed(campaign)] == ["The Drowned Lantern"]
    assert [row.title for row in cues.listed(campaign, scene)] == ["Ambush at the tollhouse", "The smithy"]
    assert set(campaign.pages.filter(audience="secret").values_list("title", flat=True)) == {
        "The inn (2)",
        "The cellar",
    }
    assert (campaign.acts.count(), campaign.characters.count()) == (acts + 1, 0)

    here, there = records.load_records(campaign), records.load_records(author.member.campaign)
    (shop,), (village,), (commission,) = here.all(Shop), here.all(Settlement), here.all(Commission)
    assert shop.is_closed
    assert shop.at == commission.grants == village.id
    assert Stock(campaign, here, shop).wares == Stock(author.member.campaign, there, there["smithy"]).wares
    assert here["stronghold"].name == "Rookery Keep"
    assert here.all(Quest)[0].participants == ()


def test_an_import_is_taken_back_in_one_go_and_can_be_made_again(author, other_gm):
    file, campaign = exported(author, record=["stronghold", "wardens", "tollhouse"]), other_gm.member.campaign
    player = joined(campaign.invitations.first().get_absolute_url(), "Quill")
    other_gm.command("new-scene", title="Our own")
    campaign.catalogue.filter(slug="bandit").delete()

    def held():
        rows = campaign.scenes, campaign.encounters, campaign.catalogue, campaign.holders
        titles = [sorted(map(str, one.all())) for one in (*rows, campaign.pages.filter(is_deleted=False))]
        homes = sorted((one.kind, one.name) for one in records.load_records(campaign).values())
        return titles, homes, [row.title for row in cues.listed(campaign)]

    before = held()
    bring(other_gm, file)
    imported, scene = held(), campaign.scenes.first()
    OpenForm(other_gm, other_gm.url("edit-scene", scene.key)).save(notes="An hour's work")
    assert take_back(other_gm).status_code == 204
    assert held() == before != imported
    assert not any("Toll Road" in player.visit(page).text for page in ("campaign", "acts", "log"))
    bring(other_gm, file)
    assert held() == imported
    restore(other_gm, scene)
    assert campaign.scenes.get(pk=scene.pk).notes == "An hour's work"
    assert [one.name for one in scene.people.all()] == ["Odda", "Wat"]


def test_taking_back_an_import_brings_the_party_out_of_its_place(author, other_gm):
    bring(other_gm, exported(author, record=["stronghold"]))
    importing, campaigns = last_act(other_gm), Campaign.objects.filter(pk=other_gm.member.campaign_id)
    take(other_gm, "brannoch")
    other_gm.command("go-there", campaigns.get().encounters.first().pk)
    assert campaigns.get().stage
    assert take_back_with_dependents(other_gm, importing).status_code == 204
    assert (campaigns.get().stage, campaigns.get().characters.count()) == ("", 1)
    assert other_gm.command("end-evening").status_code in (200, 204)


def test_the_partys_own_stronghold_stays(author):
    assert bring(author, exported(author, record=["stronghold"])).status_code == 200
    all_records = records.load_records(author.member.campaign)
    ruin = next(one for one in all_records.all(Settlement) if one.name == "Rookery Keep")
    assert len(all_records.all(Stronghold)) == 1
    assert {one.at for one in all_records.all(Component)} == {"stronghold", ruin.id}


def test_a_campaign_starts_from_one_with_the_entries_that_it_needs(author, other_gm):
    wick = author.member.campaign.catalogue.get(slug="wick")
    author.member.campaign.catalogue.create(
        slug="fen", kind=wick.kind, name="Fen", document=wick.document | {"id": "fen", "name": "Fen"}
    )
    assert upload(other_gm, reverse("start-adventure"), exported(author, party=["fen"])).status_code == 200
    campaign = Campaign.objects.get(name="The Toll Road")
    assert campaign.shown == [campaign.scenes.get().topic]
    assert [(one.name, one.player.name) for one in campaign.characters.all()] == [("Fen", "Fen")]
    assert campaign.catalogue.filter(slug="fen").exists()


def test_a_bad_file_is_refused_with_its_cause_and_leaves_nothing(author, other_gm):
    good, campaigns = json.loads(exported(author)), Campaign.objects.count()
    for change, cause in (
        ({"steelage": "encounter"}, "not an exported adventure"),
        ({"version": format.FORMAT + 1}, "newer Steel Age"),
        ({"system": "chess"}, "chess"),
        ({"scenes": good["scenes"] * 2}, "have the same key"),
        ({"records": [{"kind": "spending", "document": {"id": "a", "name": "A loan"}}]}, "A loan"),
        ({"pictures": {"a": "AAAA"}}, "isn't a PNG"),
    ):
        file = json.dumps(good | change).encode()
        assert cause in bring(other_gm, file).text
        assert cause in upload(other_gm, reverse("start-adventure"), file).text
    assert (Campaign.objects.count(), other_gm.member.campaign.scenes.count()) == (campaigns, 0)
    assert b"Tick at least one" in exported(author, scene=[])
