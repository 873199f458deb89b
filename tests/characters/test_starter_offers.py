from msgspec.structs import replace

from campaigns.waiting import waiting_for
from characters import catalogue
from tests.forms import OpenForm, words


def as_made_earlier(campaign):
    """It lacks the bandit and the mace, and its spear is an older one."""
    campaign.catalogue.filter(slug__in=["bandit", "mace"]).delete()
    spear = campaign.catalogue.get(slug="spear")
    spear.document["lethality"] = 19
    spear.save()
    campaign.starters_seen = ""
    campaign.save()


def waiting(gm):
    gm.member.campaign.refresh_from_db()
    return [one.text for one in waiting_for(gm.member)]


def test_a_new_campaign_is_offered_nothing(gm):
    assert waiting(gm) == []
    assert "has every starter entry" in words(gm.get(gm.url("starters")))


def test_an_older_campaign_takes_what_it_lacks_and_keeps_its_edits(gm, campaign):
    starters = campaign.system.starters
    carried = starters[starters["bandit"].sheet["gear"]["weapon"]["id"]]
    catalogue.save(gm.member, replace(carried, lethality=17))
    as_made_earlier(campaign)
    assert "2 new and 1 revised starter entries" in waiting(gm)[0]
    OpenForm(gm, gm.url("starters")).save()
    here = {stored.slug: stored for stored in campaign.catalogue.all()}
    assert (here["spear"].entry, here["mace"].entry) == (starters["spear"], starters["mace"])
    assert (here[carried.id].entry.lethality, here["bandit"].entry.sheet["gear"]["weapon"]["lethality"]) == (17, 17)
    assert (here["bandit"].is_starter, here[carried.id].is_starter, waiting(gm)) == (True, False, [])
    assert "has every starter entry" in words(gm.get(gm.url("starters")))


def test_what_is_declined_is_not_announced_again_but_can_still_be_taken(gm, campaign):
    as_made_earlier(campaign)
    OpenForm(gm, gm.url("starters")).save(decline="")
    assert (waiting(gm), campaign.catalogue.filter(slug="mace").exists()) == ([], False)
    OpenForm(gm, gm.url("starters")).save(take="mace")
    assert list(campaign.catalogue.filter(slug__in=["mace", "bandit"]).values_list("slug", flat=True)) == ["mace"]
