import re
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from msgspec.structs import replace
from PIL import Image

from campaigns.models import Campaign
from encounters import exporting
from files.lists import catalogue_files
from rules.common import alone
from rules.common.abilities.conditions import GiveCondition
from rules.common.abilities.model import Duration
from rules.common.descriptions import Description
from rules.common.entries import Foe
from rules.common.setup import Entrant, Setup
from rules.engine.maps import BattleMap
from rules.registry import SYSTEMS
from tests.forms import OpenForm, words
from tests.places.delves import Delve
from tests.places.fights import Brawl
from tests.play.tables import Table, foe

WRITTEN = Description("Smells of brine.", notes="Fears fire.")


def picture():
    Image.new("RGB", (60, 40), "green").save(file := BytesIO(), "PNG")
    return SimpleUploadedFile("troll.png", file.getvalue())


def block(visitor, where, piece):
    response = visitor.get(visitor.url("stat-block", where, piece))
    return words(response) if response.status_code == 200 else response.status_code


def edit(gm, where, piece, changes):
    OpenForm(gm, gm.url("edit-foe", where, piece)).save(changes)


def give(gm, where, whom, condition, **lasts):
    OpenForm(gm, gm.url("give-condition", where)).save(whom=whom, condition=condition, **lasts)


def test_a_loss_short_of_wounded_shows_only_beside_the_figures(gm, player, seeded):
    bandit = foe("bandit", (9, 1))
    table = Table(gm, {player: ("brannoch", (2, 2))}, bandit)
    gm.command("ruling", table.id, "harm", whom=bandit.id, damage=1, direct="on", fatigue=0, lingering=0)
    assert "Grazed" in block(gm, f"fight-{table.id}", bandit.id)
    assert block(player, f"fight-{table.id}", bandit.id) == "Bandit Unwounded"


def test_players_get_what_they_may_know_of_each_foe(gm, player, seeded):
    told = replace(WRITTEN, is_told=True)
    foes = [
        foe("bandit", (9, 1), description=WRITTEN),
        foe("bandit", (9, 2), description=told, shows="figures"),
        foe("bandit", (9, 3), description=told, shows="figures", alias="Stranger"),
        foe("bandit", (15, 7), description=told, hidden=True),
    ]
    table = Table(gm, {player: ("brannoch", (2, 2))}, *foes)
    where = f"fight-{table.id}"
    plain, shown, masked, hidden = (block(player, where, one.id) for one in foes)
    assert plain == "Bandit Unwounded"
    assert all(word in shown for word in ("brine", "Resilience", "Toughness"))
    assert "Fears fire" not in shown
    assert "Stranger" in masked
    assert not re.search("Bandit|brine|Toughness", masked)
    assert hidden == block(player, where, "nobody") == 404
    assert all(word in block(gm, where, foes[3].id) for word in ("brine", "Fears fire", "Resilience"))


def test_an_edit_at_the_table_keeps_its_secrets_and_is_undone(duel, gm, player):
    where, bandit = f"fight-{duel.id}", duel.foes[0]
    changes = {"sheet.attributes.toughness": 14, "sheet.outright.health": 60, "notes": "Fears fire."}
    edit(gm, where, bandit, changes | {"upload": picture()})
    fighter = duel.board.fighters[bandit]
    assert (fighter.health, fighter.description.notes) == (60, "Fears fire.")
    assert not [text for text in duel.texts(gm=False) if re.search("edited|changed", text)]
    address = player.url("picture", fighter.description.picture)
    assert address in duel.page(player)
    assert player.get(address)["Content-Type"] == "image/webp"
    duel.rule("veil", whom=[bandit], alias="Stranger")
    assert address not in duel.page(player) + player.get(player.url("stat-block", where, bandit)).text
    duel.undo()
    duel.undo()
    assert duel.board.fighters[bandit].health < 60


def test_a_condition_shows_what_is_left_of_it_until_it_is_ended(duel, gm, player):
    where, bandit = f"fight-{duel.id}", duel.foes[0]
    give(gm, where, [bandit], "dazed", ends="rounds", rounds=2)
    assert "Dazed (2 rounds)" in duel.page(player)
    assert "Dazed · 2 rounds" in block(player, where, bandit)
    assert gm.command("end-condition", where, bandit, condition="dazed").status_code == 204
    assert "Dazed" not in block(gm, where, bandit)
    assert gm.command("end-condition", where, bandit, condition="dazed").status_code == 409


def test_in_a_place_conditions_outlast_a_fight_and_an_edit_until_the_clock_ends_them(gm, player, seeded):
    near, far = foe("bandit", (5, 3)), foe("cutthroat", (12, 3))
    delve = Delve(gm, {player: ("brannoch", (2, 3))}, near, far)
    hero = delve.piece(player)
    give(gm, "place", [near.id, far.id, hero], "slowed", ends="minutes", time=2, unit=60)
    assert block(player, "place", far.id) == 404
    assert "Cutthroat" not in player.get(player.url("log")).text + player.get(player.url("acts")).text
    brawl = Brawl(delve, near)
    brawl.rule("end", outcome="draw")
    edit(gm, "place", near.id, {"sheet.attributes.toughness": 14})
    assert delve.visit.plan.entrants[0].sheet["attributes"]["toughness"] == 14
    gm.command("pass-time", days=0, hours=1, minutes=0)
    assert delve.page(player).count("Slowed (1 hour)") == 2
    gm.command("pass-time", days=0, hours=1, minutes=0)
    assert not [piece for piece in (near.id, far.id, hero) if "Slowed" in block(gm, "place", piece)]


def test_a_picture_travels_with_the_catalogue_and_an_encounter(gm, other_gm, campaign):
    OpenForm(gm, gm.url("edit-entry", "foe", "bandit")).save(upload=picture())
    key = campaign.catalogue.get(slug="bandit").entry.picture
    encounter = Delve(gm, {gm: ("brannoch", (2, 3))}, foe("bandit", (5, 3), description=Description(picture=key)))
    theirs = Campaign.objects.get(pk=other_gm.member.campaign_id)
    file = exporting.file_of(encounter.campaign.encounters.with_plans().get(), alone=True)
    other_gm.command("import-encounter", file=SimpleUploadedFile("crypt.json", file))
    assert other_gm.get(other_gm.url("picture", key)).status_code == 200
    theirs.pictures.all().delete()
    file = catalogue_files.export(encounter.campaign)
    asked = other_gm.command("import-catalogue", file=SimpleUploadedFile("all.json", file)).text
    confirm = re.search(r'name="confirm" value="(\w+)"', asked)[1]
    other_gm.command("import-catalogue", file=SimpleUploadedFile("all.json", file), confirm=confirm)
    assert other_gm.get(other_gm.url("picture", key)).status_code == 200


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_each_of_a_systems_conditions_has_a_badge(system):
    sheet = next(one.sheet for one in system.starters.values() if isinstance(one, Foe))
    entrant, setup = Entrant("foe", "Foe", "foes", sheet), Setup(system.id, BattleMap(9, 9), ())
    assert not alone.status_for(system, entrant, (), 0, gm=False).meters
    for condition in system.abilities.conditions:
        step = GiveCondition("foe", condition, Duration("minutes", 90))
        after = replace(entrant, sheet=alone.after_step(system, setup, entrant, step)[0])
        for gm in (True, False):
            badges = alone.status_for(system, after, (), 30, gm).badges
            # Physical Conflicts' one condition is of a fight, and no sheet keeps it.
            assert (condition, "1 hour") in [(one.key, one.left) for one in badges] or system.id == "position"
