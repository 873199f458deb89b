"""Whatever a GM has prepared comes back after it is deleted."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse
from msgspec.structs import replace

from campaigns.deleting.kinds import KINDS
from campaigns.models import Member, Picture
from characters import catalogue
from evenings.scenes import cues
from rules.common.house_entries import HouseRule
from tests.acts import last_act, take_back
from tests.campaigns.visitors import Visitor
from tests.deleted import erase, restore
from tests.encounters.building import Building
from tests.evenings import scenery
from tests.files.lived_in import archive_of, upload
from tests.forms import words
from tests.places.delves import Delve
from tests.places.fights import Brawl
from tests.play.tables import foe


@pytest.fixture
def prepared(gm, campaign):
    """Each kind's row, with the route and the ids that delete it."""
    scene, other = scenery.make(gm, "Hush scene", upload=scenery.picture()), scenery.make(gm)
    person = scenery.add_person(gm, other, "Hush person")
    (building := Building(gm)).do("rename-encounter", name="Hush encounter")
    gm.command("new-page", title="Hush page", audience="secret")
    gm.command("new-table", name="Hush table", paste="One\nTwo", is_list="on")
    catalogue.save(gm.member, HouseRule(id="hush", name="Hush rule"))
    stunt = campaign.kept_stunts.create(name="Hush stunt", document={})
    page, table = campaign.pages.get(), campaign.roll_tables.get()
    return [
        (scene, "delete-scene", scene.key),
        (person, "delete-scene-person", person.key),
        (building.encounter, "delete-encounter", building.pk),
        (page, "delete-page", page.pk),
        (table, "delete-table", table.pk),
        (campaign.catalogue.get(slug="hush"), "delete-entry", "house-rule", "hush"),
        (stunt, "delete-stunt", stunt.pk),
    ]


def stored(row):
    return type(row).objects.filter(pk=row.pk).values().first()


def test_each_comes_back_as_it_was_and_players_hear_of_none(prepared, gm, player):
    assert {type(row) for row, *_ in prepared} == {kind.model for kind in KINDS.values()}
    for row, *route in prepared:
        before = stored(row)
        for way_back in (lambda: take_back(gm), lambda row=row: restore(gm, row)):
            gm.command(*route)
            assert stored(row)["is_deleted"]
            assert str(row) in words(gm.visit("deleted"))
            assert way_back().status_code in (200, 204)
            assert stored(row) == before
    assert "Nothing is here" in words(gm.visit("deleted"))
    assert not any("Hush" in player.visit(page).text for page in ("campaign", "acts", "log"))
    assert Picture.objects.count() == 1


def test_an_archive_carries_them_and_erasing_is_for_good(prepared, gm, other_gm):
    for _, *route in prepared:
        gm.command(*route)
    assert upload(other_gm, reverse("import-campaign"), archive_of(gm)).status_code == 200
    host = Visitor(Member.objects.filter(account=other_gm.member.account).last())
    assert words(host.visit("deleted")).count("Hush") == len(prepared)
    for _ in prepared:
        assert take_back(host).status_code == 204
    assert "Hush" not in words(host.visit("deleted"))

    for row, *_ in prepared:
        assert erase(gm, row).status_code == 200
        assert stored(row) is None
    assert not gm.member.campaign.pictures.exists()
    assert "is deleted" not in words(gm.visit("acts"))


def test_a_scene_comes_back_to_tonight_but_not_to_the_stage(gm, player, campaign):
    scene = scenery.make(gm, words="Reeds and mist")
    scenery.show(gm, "scene", scene.key)
    gm.command("delete-scene", scene.key)
    assert (cues.listed(campaign), gm.visit("scene", scene.key).status_code) == ([], 404)
    restore(gm, scene)
    assert [one.title for one in cues.listed(campaign)] == [scene.title]
    assert "Reeds and mist" not in scenery.stage(player)
    assert erase(gm, scene).status_code == 409


def test_a_place_comes_back_with_what_happened_there(gm, player, seeded):
    delve = Delve(gm, {player: ("brannoch", (2, 3))}, bandit := foe("bandit", (5, 3)))
    brawl = Brawl(delve, bandit)
    gm.command("ruling", brawl.id, "end", winner="draw")
    delve.walk(player, (1, 1))
    gm.command("delete-encounter", delve.encounter.pk)
    assert delve.campaign.stage == ""
    assert gm.get(delve.campaign.fights.get().get_absolute_url(), follow=True).status_code == 200
    assert take_back(gm).status_code == 204
    assert delve.at(player) == (1, 1)
    assert delve.campaign.fights.get().encounter == delve.encounter


def test_a_deleted_entry_outlasts_another_that_takes_its_id(gm, campaign):
    spear = campaign.system.starters["spear"]
    catalogue.save(gm.member, replace(spear, name="Boar spear"))
    gm.command("delete-entry", "weapon", "spear")
    deleting = last_act(gm)
    catalogue.save(gm.member, spear)
    assert take_back(gm, deleting).status_code == 204
    assert campaign.catalogue.get(slug="spear").name == spear.name
    assert campaign.catalogue.get(name="Boar spear").entry.id != "spear"


def test_nothing_is_restored_beyond_its_limit(gm, monkeypatch):
    gm.command("delete-scene", (first := scenery.make(gm)).key)
    scenery.make(gm, "Another")
    monkeypatch.setattr(KINDS["deleted-scene"], "most", 1)
    assert all("no room for another scene" in one.text for one in (restore(gm, first), take_back(gm, last_act(gm))))


@pytest.mark.parametrize("migration", ["campaigns.migrations.0020_keep_deleted", "play.migrations.0008_keep_deleted"])
def test_the_upgrade_gives_each_table_and_stunt_a_key_of_its_own(campaign, migration):
    rows = campaign.kept_stunts if migration.startswith("play") else campaign.roll_tables
    for name in "ab":
        rows.create(key="same", name=name, document={})
    import_module(migration).fill_keys(apps, SimpleNamespace(connection=connection))
    assert len({row.key for row in rows.all()}) == 2


def test_a_deleted_page_makes_room_for_another(gm, campaign, monkeypatch):
    monkeypatch.setattr("campaigns.journal.deleting.MAX_PAGES", 1)
    gm.command("new-page", title="First", audience="secret")
    assert "limit of 1 pages" in gm.command("new-page", title="Second", audience="secret").text
    gm.command("delete-page", campaign.pages.get().pk)
    gm.command("new-page", title="Second", audience="secret")
    assert campaign.pages.get(is_deleted=False).title == "Second"


def test_an_upgrades_new_starter_isnt_written_over_a_deleted_entry(gm, campaign):
    catalogue.save(gm.member, replace(campaign.system.starters["spear"], name="Boar spear"))
    gm.command("delete-entry", "weapon", "spear")
    catalogue.add_new_starters(campaign, ["spear"])
    assert "Boar spear" in words(gm.visit("deleted"))
