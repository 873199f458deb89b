"""Places as exported files, and in an archive."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from msgspec.structs import replace

from campaigns import pictures
from campaigns.models import Member
from encounters import exports
from encounters.plans import Plan
from places.visit import current_visit
from rules.common.features import Prop
from tests.campaigns.visitors import Visitor
from tests.encounters.building import Building
from tests.files.cartography import picture
from tests.files.lived_in import archive_of, packed, parts_of, upload
from tests.forms import OpenForm
from tests.places.delves import Delve
from tests.places.fights import Brawl
from tests.play.tables import foe

TITLE = "The history of the inn, as it is told by those who have drunk in it for longest"


@pytest.fixture
def inn(gm):
    """With a cellar under it."""
    image = SimpleUploadedFile("sign.png", picture(30, 30))
    gm.command("new-page", title=TITLE, body="It burned twice.", audience="shared", picture=image)
    cellar, inn = Building(gm), Building(gm)
    cellar.do("rename-encounter", name="The cellar")
    cellar.put("prop", (2, 2)).save(things="Knife", coins=5, upload=SimpleUploadedFile("a.png", picture(40, 40)))
    inn.put("exit", (5, 5)).save(destination=f"{cellar.encounter.key}:")
    inn.put("pin", (6, 6)).save(page=TITLE)
    inn.put("trap", (7, 7))
    inn.put("light", (8, 8))
    inn.draw("door", (9, 1), (9, 2))
    inn.tap((9, 1.5)).save(fastening="locked")
    inn.do("light-and-sight", is_dark="on", own_sight="on")
    return inn


def bring(gm, file):
    return upload(gm, gm.url("import-encounter"), file, "inn.json")


def test_a_file_has_a_place_for_every_part_of_a_plan():
    elsewhere = {"map", "entrants", "backdrop", "lighting", "version", "fortifications"}
    assert set(Plan.__struct_fields__) == elsewhere | set(exports.AS_IN_THE_PLAN)


def test_joined_places_come_in_whole(inn, gm, other_gm):
    file, campaign = gm.visit("export-encounter", inn.pk).content, other_gm.member.campaign
    other_gm.command("new-page", title=TITLE, body="Another inn.", audience="secret")
    assert bring(other_gm, file).status_code == 200
    upper, lower = campaign.encounters.all()
    (down, pin, trap), (chest, up) = upper.plan.features, lower.plan.features
    assert replace(upper.plan, features=()) == replace(inn.plan, features=())
    assert (down.leads_to, down.arrives_at, up.leads_to, trap) == (lower.key, up.id, upper.key, inn.plan.features[2])
    assert ([one.name for one in chest.things.values()], chest.coins) == (["Knife"], 5)
    assert pictures.content_of(campaign.pictures.get(key=chest.picture, is_map=True))
    page = campaign.pages.get(title=pin.page)
    assert (page.title, page.audience) == (f"{TITLE} (2)", "secret")
    assert page.pictures.get().get_absolute_url() in page.body
    bring(other_gm, file)
    assert (campaign.encounters.count(), campaign.pages.count(), campaign.pictures.count()) == (4, 2, 2)


def test_a_place_exported_alone_leads_on_only_where_its_neighbour_is(inn, gm, other_gm):
    file = gm.get(gm.url("export-encounter", inn.pk) + "?alone=1").content
    for visitor in (gm, other_gm):
        bring(visitor, file)
    assert gm.member.campaign.encounters.first().plan == inn.plan
    assert other_gm.member.campaign.encounters.get().plan.features[0].leads_to == ""


def test_a_spoilt_file_is_refused_with_the_cause_and_leaves_nothing(inn, gm, other_gm):
    sound = gm.visit("export-encounter", inn.pk).content

    def feature(file, number):
        return file["layout"]["features"][number]

    for spoil, why in [
        (lambda file: feature(file, 0).update(at=[99, 0]), "“Stairs”: It lies outside the map"),
        (lambda file: feature(file, 0).update(id=feature(file, 1)["id"]), "same id"),
        (lambda file: feature(file, 0).update(id="é"), "can't have the id"),
        (lambda file: feature(file, 2).update(harm="lots"), "dice"),
        (lambda file: file["layout"]["doors"].update(ghost={}), "“ghost”, that isn't on its map"),
        (lambda file: file["lighting"]["lights"][0].update(at=[1e300, 0]), "lights lies outside"),
        (lambda file: feature(file["joined"][0], 0).update(coins=10**12), "“The cellar”, which it leads to"),
        (lambda file: feature(file["joined"][0], 0).update(things={"a": {"name": "Rope"}}), "wrong key"),
        (lambda file: file.update(joined=file["joined"] * 31), "joined"),
        (lambda file: file["pictures"].update(more="AAAA"), "picture"),
    ]:
        spoil(file := json.loads(sound))
        response = bring(other_gm, json.dumps(file).encode())
        assert (response.status_code, why in response.text) == (400, True), response.text
    campaign = other_gm.member.campaign
    assert [*campaign.encounters.all(), *campaign.pages.all(), *campaign.pictures.all()] == []


def test_an_archive_keeps_the_visit_and_its_undo_and_refuses_a_damaged_one(gm, player, other_gm):
    delve = Delve(gm, {player: ("brannoch", (2, 2))}, features=(Prop(id="chest", at=(5, 5), coins=3),))
    delve.walk(player, (4, 4))
    OpenForm(gm, gm.url("new-feature", delve.encounter.pk) + "?kind=trap&x=6&y=6").save()
    parts = parts_of(archive := archive_of(gm))
    assert upload(other_gm, reverse("import-campaign"), archive).status_code == 200
    host = Visitor(Member.objects.filter(account=other_gm.member.account).last())
    there = current_visit(host.member.campaign)
    assert (there.plan, there.state) == (delve.visit.plan, delve.visit.state)
    assert [host.command("undo-in-place").status_code for _ in range(2)] == [204, 204]
    there = current_visit(Member.objects.get(pk=host.member.pk).campaign)
    assert (len(there.plan.features), there.state.party[delve.piece(player)].at) == (1, (2, 2))
    for table, old, new in [
        ("places.place", b'"0,0":"', b'"0,0":"!'),
        ("places.place", b'"at":[4,4]', b'"at":"here"'),
        ("encounters.encounter", b'"at":[5,5]', b'"at":[50,5]'),
        ("campaigns.change", b'"harm":"1d6"', b'"harm":"lots"'),
        ("campaigns.campaign", b'"stage":"place:', b'"stage":"/'),
    ]:
        spoilt = parts | {(path := f"tables/{table}.jsonl"): parts[path].replace(old, new)}
        assert "damaged" in upload(other_gm, reverse("import-campaign"), packed(spoilt)).text, table


def test_an_archive_keeps_a_places_open_fight_and_the_way_back_from_it(gm, player, other_gm):
    guard = foe("bandit", (4, 4))
    delve = Delve(gm, {player: ("brannoch", (2, 2))}, guard, features=(Prop(id="chest", at=(5, 5)),))
    delve.walk(player, (2, 3))
    Brawl(delve, guard)
    assert upload(other_gm, reverse("import-campaign"), archive_of(gm)).status_code == 200
    host = Visitor(Member.objects.filter(account=other_gm.member.account).last())
    there = current_visit(host.member.campaign)
    assert there.state == delve.visit.state
    assert host.command("ruling", there.open_fight, "end").status_code == 204
    assert 'data-stage="place"' in host.visit("stage").text
    parts = parts_of(archive_of(host))
    (path,) = [name for name in parts if "revision" in name]
    spoilt = parts | {path: parts[path].replace(b'"0,0":"', b'"0,0":"!')}
    assert "damaged" in upload(other_gm, reverse("import-campaign"), packed(spoilt)).text
