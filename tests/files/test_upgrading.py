"""What a release stored, opened by later code whose shapes have changed. Percentile stands for every system."""

import json
import re
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from django.apps import apps
from django.db.models import JSONField
from django.urls import reverse

from campaigns.creation import create_campaign
from campaigns.models import Campaign, Member
from encounters import exports
from files import upgrading
from files.lists import catalogue_files
from play.fights.lookup import open_fight
from rules.common import system as common
from rules.common.documents import plain
from rules.common.holdings.records import Project
from rules.common.upgrades import renamed_field
from rules.engine.errors import Unreadable
from rules.engine.maps import BattleMap
from rules.engine.upgrading import Upgrade
from rules.percentile.combat.board import FighterStep
from rules.percentile.combat.turns import Turn
from rules.percentile.downtime.checks import SimpleTest
from rules.percentile.sheet.entries import Weapon
from rules.percentile.sheet.model import Vitals
from rules.percentile.steps import STEPS
from rules.percentile.system import Percentile
from rules.registry import SYSTEMS
from tests.campaigns.visitors import Visitor
from tests.characters.party import owed
from tests.files.lived_in import answer_any, archive_of, upload
from tests.server import ROOT, Server

FROZEN = Path(__file__).parent / "frozen"
ARCHIVE = (FROZEN / "archive-3-percentile.zip").read_bytes()


@pytest.fixture
def later(monkeypatch):
    """Puts a later Percentile in the place of today's."""

    def become(*upgrades, steps=STEPS, shared=()):
        system = Percentile()
        system.upgrades, system.steps = [*system.upgrades, *upgrades], steps
        monkeypatch.setattr(common, "SHARED_UPGRADES", [*common.SHARED_UPGRADES, *shared])
        monkeypatch.setitem(SYSTEMS, system.id, system)
        return system

    # Today's must not pick up the later shared upgrades.
    assert all(system.upgrader for system in SYSTEMS.values())
    return become


def bring(host, archive=ARCHIVE):
    response = upload(host, reverse("import-campaign"), archive)
    assert response.status_code == 200, response.text
    return Visitor(Member.objects.filter(account=host.member.account).last())


def test_subclassing_a_step_leaves_an_open_fight_playable(other_gm, later):
    gm = bring(other_gm)
    fights = gm.member.campaign.fights
    subclasses = [type("Slow", (step,), {"__module__": __name__}) for step in STEPS]
    later()
    fight = fights.first()
    assert set(subclasses) & set(Turn.__subclasses__())
    assert gm.visit("table", fight.pk).status_code == 200
    answer_any(gm, fight, Random(2))
    assert gm.command("undo", fight.pk, stamp=fights.first().stamp).status_code == 204
    assert gm.command("skip", fight.pk, stamp=fights.first().stamp).status_code == 204
    assert gm.command("ruling", fight.pk, "end").status_code == 204
    assert not fights.first().is_open


class RenamedTest(FighterStep, frozen=True, tag="test"):
    """`SimpleTest` with another name, in another module, and with its `skill` renamed."""

    ability: str = "perception"
    difficulty: int = 0

    def run(self, board, table):
        SimpleTest(self.who, self.ability, self.difficulty).run(board, table)


WITH_RENAMED = [RenamedTest if step is SimpleTest else step for step in STEPS]


def test_renaming_a_field_of_a_waiting_roll_takes_one_upgrade(other_gm, later):
    gm = bring(other_gm)
    campaign = gm.member.campaign
    player, waiting = Visitor(campaign.characters.first().player), campaign.procedures.filter(is_open=True)
    before, saved = owed(player), bytes(waiting.last().state)

    with pytest.raises(Unreadable):
        later(steps=WITH_RENAMED).codec.load(saved, BattleMap(20, 20))
    system = later(renamed_field(RenamedTest, "skill", "ability"), steps=WITH_RENAMED)
    (step,) = system.codec.load(saved, BattleMap(20, 20)).agenda
    assert step.ability == json.loads(saved)["agenda"][0]["skill"] != "perception"
    pages = [gm.visit("campaign"), gm.visit("table", campaign.fights.first().pk), gm.visit("log")]
    assert [page.status_code for page in pages] == [200] * 3
    assert gm.command("chat", text="Still here").status_code < 300
    assert owed(player) == before
    for url, token in before:
        assert player.post(url, {"token": token}, headers={"HX-Request": "true"}).status_code == 200
    assert not waiting.exists()


def marking(of, mark):
    return Upgrade(of, lambda stored: stored.update(name=stored["name"] + mark))


def _more_advantage(vitals):
    if "advantage" in vitals:
        vitals["advantage"] += 5


def _richer(profile):
    if "purse" in profile:
        profile["purse"] *= 10


def _wider(map):
    map["width"] += 1


OWN = [marking(Weapon, " I"), marking(Weapon, " II"), Upgrade(Vitals, _more_advantage)]
SHARED = [marking(Project, " III"), Upgrade("Profile", _richer), Upgrade(BattleMap, _wider)]


def weapon_names(value):
    """Of every starter weapon, however deep."""
    if isinstance(value, dict) and isinstance(SYSTEMS["percentile"].starters.get(str(value.get("id"))), Weapon):
        return [value["name"]]
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [name for part in parts for name in weapon_names(part)]


def assert_upgraded_once(*documents):
    for document in documents:
        names = weapon_names(document)
        assert names
        assert [name for name in names if not re.fullmatch(r"(?:(?! I\b).)+ I II", name)] == []


def assert_all_upgraded(gm, width):
    campaign = Campaign.objects.get(pk=gm.member.campaign_id)
    hero, fight = campaign.characters.first(), campaign.fights.first()
    assert_upgraded_once(
        hero.document,
        [entry.document for entry in campaign.catalogue.filter(kind="weapon")],
        [entry.document for entry in campaign.catalogue.filter(kind="foe")],
        [encounter.stored_plan for encounter in campaign.encounters.all()],
        json.loads(campaign.system.codec.save(open_fight(campaign, fight.pk).live.fight)),
    )
    assert campaign.records.get(slug="palisade").record.name == "Palisade III"
    assert (hero.profile.purse, fight.map.width) == (1370, width + 1)
    edits = [change.values for change in campaign.changes.all()]
    assert [0, 1370] in [changes.get("profile.purse") for changes in edits]
    assert [5, 6] in [changes.get("sheet.vitals.advantage") for changes in edits]
    assert gm.visit("table", fight.pk).status_code == gm.visit("character-history", hero.pk).status_code == 200


def test_upgrades_reach_every_row_of_a_database_and_of_an_archive_once(other_gm, later):
    here = bring(other_gm)
    width = here.member.campaign.fights.first().map.width
    later(*OWN, shared=SHARED)
    upgrading.upgrade_campaigns(upgrading.campaigns_behind())
    assert_all_upgraded(here, width)
    assert_all_upgraded(brought := bring(other_gm), width)
    assert_all_upgraded(bring(other_gm, archive_of(brought)), width)
    create_campaign("New", "percentile", other_gm.member.account)
    assert upgrading.campaigns_behind() == []


def test_an_upgrade_that_fails_changes_nothing(other_gm, later):
    hero = bring(other_gm).member.campaign.characters.first()
    later(*OWN, shared=[Upgrade(Project, lambda project: project["no such field"])])
    with pytest.raises(Unreadable, match=r"stored record numbered \d+ in “Percentile demo”"):
        upgrading.upgrade_campaigns(upgrading.campaigns_behind())
    assert type(hero).objects.get(pk=hero.pk).document == hero.document
    assert "damaged" in upload(other_gm, reverse("import-campaign"), ARCHIVE).text


def test_upgrades_reach_exported_files_once_and_an_earlier_version_refuses_them(owner, later, monkeypatch):
    today, system = SYSTEMS["percentile"], later(*OWN)
    gm = Visitor(create_campaign("Here", "percentile", owner))
    campaign = gm.member.campaign
    upload(gm, gm.url("import-character"), (FROZEN / "character-3-percentile.json").read_bytes())
    upload(gm, gm.url("import-encounter"), encounter := (FROZEN / "encounter-3-percentile.json").read_bytes())
    entries, _ = catalogue_files.read(system, (FROZEN / "catalogue-percentile-1.json").read_bytes())
    hero, plan = campaign.characters.get(), campaign.encounters.get()
    assert_upgraded_once(hero.document, plan.stored_plan, plain(entries), plain(exports.read(encounter)))

    files = {
        gm.url("import-character"): gm.visit("export-character", hero.pk).content,
        gm.url("import-encounter"): gm.visit("export-encounter", plan.pk).content,
        gm.url("import-catalogue"): gm.visit("export-catalogue").content,
        reverse("import-campaign"): archive_of(gm),
    }
    upload(gm, gm.url("import-character"), files[gm.url("import-character")])
    assert_upgraded_once(campaign.characters.exclude(pk=hero.pk).get().document)
    monkeypatch.setitem(SYSTEMS, today.id, today)
    assert [url for url, file in files.items() if "newer Steel Age" not in upload(gm, url, file).text] == []


_LATER = """
from rules.engine.upgrading import Upgrade
from rules.registry import SYSTEMS
system = SYSTEMS["percentile"]
system.upgrades.append(Upgrade(system.sheet_type, lambda stored: stored.update(movement=17)))
import steelage.cli
steelage.cli.main()
"""


@pytest.mark.sweep
def test_a_later_version_backs_up_and_upgrades_as_it_starts_and_an_earlier_then_refuses(tmp_path):
    today, later = Server(tmp_path), Server(tmp_path, program=(sys.executable, "-c", _LATER))
    today.demo("percentile")
    assert "backed up" in later.run("login", "GM").stderr
    with closing(sqlite3.connect(tmp_path / "data" / "steelage.sqlite3")) as database:
        documents = database.execute("SELECT document FROM characters_character").fetchall()
    assert {json.loads(document)["sheet"]["movement"] for (document,) in documents} == {17}
    assert "newer Steel Age" in today.run("login", "GM").stderr
    assert later.run("backup", tmp_path / "later.zip").returncode == 0
    assert "newer Steel Age" in today.run("restore", tmp_path / "later.zip", "--overwrite").stderr
    (before,) = (tmp_path / "data" / "backups").iterdir()
    assert today.run("restore", before, "--overwrite").returncode == 0


WITHOUT_STRUCTS = {
    "Campaign": {"shown", "switches", "summons", "stored_versions"},
    "Procedure": {"sequel"},
    "Fight": {"ahead", "piloted", "habits"},
    "MapMark": {"points"},
    "Reminder": {"keys"},
    "Defence": {"garrison"},
}


def test_upgrades_know_every_json_column():
    unknown = [
        f"{model.__name__}.{column.name}"
        for model in apps.get_models()
        for column in model._meta.concrete_fields
        if isinstance(column, JSONField)
        and (ROOT / model._meta.app_label).is_dir()
        and column.name not in WITHOUT_STRUCTS.get(model.__name__, ())
        and not (model in upgrading.STORED and column.name in upgrading.STORED[model].columns)
    ]
    assert not unknown, f"Add {unknown} to STORED in files/upgrading.py or, if it holds no struct, to WITHOUT_STRUCTS."
