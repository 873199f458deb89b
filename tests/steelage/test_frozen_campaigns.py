"""All that `tests/freezing/campaigns.py` leaves in a campaign must come through an archive and a backup."""

import json
import re
import sqlite3
from contextlib import closing
from html import unescape
from pathlib import Path
from random import Random

import httpx
import pytest
from django.urls import reverse

from campaigns.models import Member
from characters.starter_offers import offer_for
from play.fights.lookup import open_fight
from rules.common.entries import Carriable
from rules.common.setup import SheetDocument
from rules.engine.upgrading import versions_in
from rules.registry import SYSTEMS
from tests.campaigns.visitors import PASSWORD, Visitor
from tests.files.lived_in import answer_any, parts_of, upload
from tests.freezing.campaigns import well_played
from tests.freezing.states import missing_from
from tests.rules.playing import follow_suggestion, pauses
from tests.server import Server

TESTS = Path(__file__).parent.parent
BACKUPS = sorted(TESTS.glob("steelage/frozen/backup-*.zip"))
ARCHIVES = sorted(TESTS.glob("files/frozen/archive-*.zip"))
WORDS = {
    "characters/{hero}/": ["Silver whistle", "Tallow candle", "Rope, 50 ft", "Barrel of salt", "ferryman", "geese"],
    "characters/{hero}/history/": ["Silver whistle", "137"],
    "journal/": ["The <ford>", "House rules", "The twist"],
    "journal/tables/": ["Weather"],
    "log/?q=ears": ["For the GM's ears"],
    "log/?q=onward": ["Onward, friends"],
    "holdings/stronghold/": ["Rookery Keep", "Palisade", "Watchman"],
    "holdings/treasury/": ["Barrel of salt", "A cart and a mule", "Reversed|Taken back"],
    "catalogue/?kind=foe": ["Bog wight"],
    "people/": ["Latecomer", "Onlooker"],
}


def missing_words(get, campaign, hero):
    pages = {page: unescape(get(f"/campaigns/{campaign}/{page.format(hero=hero)}").text) for page in WORDS}
    return [(page, word) for page, words in WORDS.items() for word in words if not re.search(word, pages[page])]


def waiting_rolls(page):
    return re.findall(r'data-prompt="([^"]+)" hx-post="([^"]+/procedures/[^"]+)"', page.text)


def rows_of(archive, table):
    return [json.loads(line) for line in parts_of(archive)[f"tables/{table}.jsonl"].splitlines()]


@pytest.mark.parametrize("file", ARCHIVES, ids=lambda file: file.stem)
def test_a_frozen_archive_keeps_everything(other_gm, file):
    archive = file.read_bytes()
    assert upload(other_gm, reverse("import-campaign"), archive).status_code == 200
    gm = Visitor(Member.objects.filter(account=other_gm.member.account).last())
    campaign = gm.member.campaign
    hero, fight = campaign.characters.first(), campaign.fights.get(is_open=True)
    player = Visitor(hero.player)

    assert missing_words(gm.get, campaign.pk, hero.pk) == []
    assert "The twist" not in player.visit("journal").text
    assert player.get(hero.portrait_url).status_code == 200
    sheets = [row["document"]["sheet"] for row in rows_of(archive, "characters.character")]
    stored = versions_in(rows_of(archive, "campaigns.campaign")[0].get("stored_versions", {}))
    campaign.system.upgrader.upgrade(sheets, list[SheetDocument], stored)
    assert missing_from([one.document["sheet"] for one in campaign.characters.all()], sheets) == []
    assert (campaign.day, campaign.fights.count()) == (4, 2)
    goods = [entry for entry in campaign.system.starter_entries() if isinstance(entry, Carriable)]
    prices = {one.slug: one.document.get("price", 0) for one in campaign.catalogue.all()}
    prices |= {one.id: one.price for one in offer_for(campaign).new if isinstance(one, Carriable)}
    assert [entry.name for entry in goods if prices.get(entry.id) != entry.price] == []
    if campaign.system.has_map:
        assert player.visit("fight-picture", fight.pk).status_code == 200
        assert {row for row, *_ in fight.map_at(fight.head).fog} >= {0, 1}

    rolls = waiting_rolls(player.visit("campaign"))
    assert len(rolls) == 2
    for token, url in rolls:
        assert player.post(url, {"token": token}, headers={"HX-Request": "true"}).status_code < 300
    assert not set(rolls) & set(waiting_rolls(player.visit("campaign")))

    frozen = rows_of(archive, "encounters.fight")[-1]
    assert (fight.kept_dice, len(fight.ahead)) == (frozen["kept_dice"], len(frozen["ahead"]))
    for _ in frozen["ahead"]:
        assert gm.command("redo", fight.pk, stamp=campaign.fights.first().stamp).status_code == 204
    for _ in range(3):
        assert gm.command("undo", fight.pk, stamp=campaign.fights.first().stamp).status_code == 204
    for _ in range(4):
        answer_any(gm, fight, Random(2))
    assert player.visit("table", fight.pk).status_code == 200

    exported = file.with_name(file.name.replace("archive", "encounter")).with_suffix(".json")
    assert upload(gm, gm.url("import-encounter"), exported.read_bytes()).status_code == 200
    assert "Bog wight" in gm.visit("builder", campaign.encounters.first().pk).text


def test_the_frozen_archives_hold_undone_moves_and_set_dice():
    fights = [rows_of(file.read_bytes(), "encounters.fight")[-1] for file in ARCHIVES]
    assert any(fight["ahead"] for fight in fights)
    assert any("key" not in thrown for fight in fights for thrown in fight["kept_dice"])


def test_dice_that_the_gm_set_under_the_first_release_come_up(other_gm):
    upload(other_gm, reverse("import-campaign"), (TESTS / "files/frozen/archive-3-percentile.zip").read_bytes())
    campaign = Member.objects.last().campaign
    fight = campaign.fights.get(is_open=True)
    (wanted,) = [thrown for thrown in fight.kept_dice if "key" not in thrown]
    live = open_fight(campaign, fight.pk).live
    live.random = Random(0)
    for _ in pauses(live):
        if theirs := [thrown for thrown in live.thrown if thrown.owner == wanted["owner"]]:
            break
        follow_suggestion(live, live.prompts[0])
    assert list(theirs[0].faces) == wanted["faces"]


def test_the_next_release_can_be_frozen_with_the_same_contents(db):
    home = well_played(SYSTEMS["percentile"])
    assert missing_words(home.gm.get, home.campaign.pk, home.hero.pk) == []


def post(client, url, **data):
    return client.post(url, data=data, headers={"X-CSRFToken": client.cookies["steelage_csrf"]})


def sign_in(client, name):
    client.get("/sign-in/")
    assert post(client, "/sign-in/", username=name, password=PASSWORD).url.path != "/sign-in/"


@pytest.mark.parametrize("backup", BACKUPS, ids=lambda backup: backup.stem)
def test_a_frozen_backup_is_restored_with_its_passwords_pictures_and_whispers(backup, tmp_path):
    server = Server(tmp_path)
    restored = server.run("restore", backup)
    assert restored.returncode == 0, restored.stderr
    (tmp_path / "frozen.sqlite3").write_bytes(parts_of(backup.read_bytes())["steelage.sqlite3"])
    with closing(sqlite3.connect(tmp_path / "frozen.sqlite3")) as database:
        heroes = database.execute("SELECT campaign_id, min(id) FROM characters_character GROUP BY 1").fetchall()
        pictures = database.execute("SELECT campaign_id, key FROM campaigns_picture WHERE NOT is_map").fetchall()
    assert 0 < len(heroes) <= len(SYSTEMS)
    options = {"trust_env": False, "follow_redirects": True, "timeout": 30}
    with (
        server,
        httpx.Client(base_url=server.url, **options) as gm,
        httpx.Client(base_url=server.url, **options) as player,
    ):
        sign_in(gm, "GM")
        for campaign, hero in heroes:
            assert missing_words(gm.get, campaign, hero) == []
        assert {gm.get(f"/campaigns/{campaign}/pictures/{key}/").status_code for campaign, key in pictures} == {200}

        sign_in(player, "player-steel-age")
        home = f"/campaigns/{heroes[0][0]}/"
        assert ["Between ourselves" in one.get(f"{home}log/?q=between").text for one in (player, gm)] == [True, False]
        (token, url), _ = waiting_rolls(player.get(home))
        assert post(player, url, token=token).status_code < 300
        assert len(waiting_rolls(player.get(home))) == 1
