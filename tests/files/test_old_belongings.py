"""Lines of text, in which earlier releases kept belongings, become things."""

import json
from pathlib import Path

import pytest

from campaigns.models import Campaign
from characters.belongings import holders
from characters.belongings.from_text import with_lines
from characters.belongings.names import CatalogueNames
from characters.models import Character
from files.character_files import import_character
from files.upgrading import campaigns_behind, upgrade_campaigns
from rules.common.documents import plain
from rules.common.things import MAX_COUNT, in_order
from rules.common.upgrades import BELONGINGS_BECAME_THINGS, UPGRADES
from tests.characters.party import fighter, fresh
from tests.play.tables import Table, foe
from tests.things import carried, labels, thing

LINES = {
    "2 torches": ("Torches ×2", ""),
    "Torch ×2": ("Torch ×2", ""),
    "torch x3": ("Torch ×3", ""),
    "3x Candle": ("Candle ×3", ""),
    "- Nails (12)": ("Nails ×12", ""),
    "Arrows: 20": ("Arrows ×20", ""),
    "12 gold coins": ("Gold coins ×12", ""),
    "50 ft of rope": ("50 ft of rope", ""),
    "Rope, 50 ft": ("Rope, 50 ft", ""),
    "10-foot pole": ("10-foot pole", ""),
    "3 days' rations": ("3 days' rations", ""),
    "100 gp of gems": ("100 gp of gems", ""),
    "Box 12": ("Box 12", ""),
    "Tarp 2 x 4": ("Tarp 2 x 4", ""),
    "0 regrets": ("0 regrets", ""),
    "Меч ×2": ("Меч ×2", ""),
    "  BÜCKLER ": ("Buckler", "buckler"),
    "a buckler": ("Buckler", "buckler"),
    "two bucklers": ("Buckler ×2", "buckler"),
    "Buckler (my father's)": ("Buckler (my father's)", "buckler"),
}


def test_lines_are_read_as_people_write_them(campaign):
    lookup = CatalogueNames(campaign).named
    read = {line: in_order(with_lines({}, [(line, 1)], lookup)) for line in LINES}
    assert {line: (one.label, one.entry_id) for line, (one,) in read.items()} == LINES


def test_no_line_is_too_long_or_too_many():
    long = "".join(f"{number}." for number in range(1000))
    things = with_lines({}, [(long, 1), ("Nail", MAX_COUNT * 2 + 1)], lambda name: None).values()
    assert "".join(one.note for one in things if one.name != "Nail") == long
    assert [one.count for one in things if one.name == "Nail"] == [MAX_COUNT, MAX_COUNT, 1]


def test_an_exported_character_of_the_release_brings_its_items(gm):
    file = json.loads((Path(__file__).parent / "frozen/character-3-steel-age.json").read_bytes())
    file["profile"]["items"] += "\n2 bucklers"
    character = import_character(gm.member, json.dumps(file).encode())
    assert {"Barrel of salt", "Buckler ×2", "Rope, 50 ft", "Tallow candle ×2"} <= set(carried(character))


@pytest.mark.parametrize("how", ["undo", "reopen"])
def test_a_fight_that_ended_before_the_upgrade_can_still_go_on(campaign, gm, player, how):
    table = Table(gm, {player: ("brannoch", (2, 2))}, foe("bandit", (9, 2)))
    table.rule("end")
    hero = table.fight.characters.get()
    hero.document["profile"]["items"] = "Torch ×2"
    Character.objects.filter(pk=hero.pk).update(document=hero.document)
    upgrade_from_text(campaign)

    response = gm.command(how, table.id, stamp=table.fight.stamp)
    assert response.status_code == 204, response.text
    assert "Torch ×2" in labels(fighter(table.fight, hero).current_sheet().things)


def upgrade_from_text(campaign):
    versions = plain(campaign.system.upgrader.versions) | {"shared": UPGRADES.index(BELONGINGS_BECAME_THINGS) + 1}
    Campaign.objects.update(stored_versions=versions)
    upgrade_campaigns(campaigns_behind())


@pytest.mark.django_db
def test_a_database_is_converted_with_its_stash_and_the_fight_under_way(campaign, gm, player):
    table = Table(gm, {player: ("brannoch", (2, 2))}, foe("bandit", (9, 2)))
    hero = table.fight.characters.get()
    hero.document["profile"]["items"] = "Torch ×2\nTorch\n" + "\n".join(chr(0x4E00 + number) for number in range(600))
    Character.objects.filter(pk=hero.pk).update(document=hero.document)
    for source, destination, coins, count in [("world", "party", 30, 3), ("party", "world", 5, 1)]:
        line = {"source": source, "destination": destination, "coins": coins, "quantity": count}
        campaign.ledger.create(day=1, person="Mara", reason="Old", item="buckler", **line)

    upgrade_from_text(campaign)

    party = holders.party(campaign)
    assert (party.coins, labels(party.things), campaigns_behind()) == (25, ["Buckler ×2"], [])
    assert len(carried(hero)) == len(hero.sheet.things) + 601
    assert fighter(table.fight, hero).current_sheet().things == fresh(hero).sheet.things
    thing(gm, hero, "Torch").save(drop=1)
    assert "Torch ×2" in carried(hero)
