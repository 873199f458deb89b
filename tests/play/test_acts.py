"""A fight among the acts."""

from random import Random

import pytest

from campaigns.acts.commands import commanding
from characters.belongings.moving import move
from rules.common.things import Thing
from rules.registry import SYSTEMS
from steelage.demo import make_demo
from tests.acts import last_act, offer, take_back, take_back_with_dependents
from tests.campaigns.visitors import Visitor
from tests.characters.party import fresh, order, section, take
from tests.files.lived_in import answer_any
from tests.play.tables import Table, foe
from tests.play.test_undo import harm
from tests.things import add_thing, carried, thing


def titles(table):
    return [act.title for act in table.gm.member.campaign.acts.standing()]


def test_moves_write_no_act_and_the_end_writes_one(duel, gm, player):
    harm(duel, duel.piece(player), 3)
    assert titles(duel) == ["The fight “Test fight”"]
    duel.rule("end")
    assert titles(duel) == ["The fight “Test fight”", "“Test fight” ends"]
    duel.undo()
    assert len(titles(duel)) == 1
    duel.redo()
    duel.send(gm, "reopen")
    for is_open in (False, True):
        take_back(gm)
        assert (duel.fight.is_open, duel.character(player).sheet.health) == (is_open, 9)


def test_the_end_goes_back_with_what_has_befallen_the_fighters_since(duel, gm, player):
    harm(duel, duel.piece(player), 4)
    duel.rule("end")
    end = last_act(gm)
    order(gm, "rest").save(kind="night")
    assert "until day 2, 06:00" in offer(gm, end)
    take_back_with_dependents(gm, end)
    assert (duel.fight.is_open, duel.character(player).sheet.health) == (True, 8)


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_fight_taken_back_was_never_fought(db, system):
    member, players, fight = make_demo(system)
    gm, campaign, random = Visitor(member), member.campaign, Random(1)
    before = [character.document for character in campaign.characters.all()]
    start = last_act(gm)
    section(gm, campaign.characters.first(), "notes").save({"profile.notes": "Kept."})
    for _ in range(25):
        answer_any(gm, fight, random)
    take_back_with_dependents(gm, start)
    assert [one.document["sheet"] for one in campaign.characters.all()] == [one["sheet"] for one in before]
    assert (campaign.fights.count(), campaign.characters.first().profile.notes) == (0, "Kept.")
    assert Visitor(players[0]).visit("table", fight.pk).url == campaign.get_absolute_url()
    assert gm.visit("campaign").status_code == gm.visit("log").status_code == 200


def test_undo_leaves_a_trade_standing(duel, gm, player):
    def ropes():
        held = duel.character(player).sheet.things
        assert held == duel.board.fighters[duel.piece(player)].current_sheet().things
        return sum(thing.count for thing in held.values() if thing.name == "Rope")

    for source, destination, count in (("world", duel.piece(player), 3), (duel.piece(player), "party", 1)):
        harm(duel, duel.piece(player), 1)
        with commanding(gm.member.campaign_id) as campaign:
            move(campaign, source, destination, things=[Thing("Rope", count)], reason="Rope")
    duel.undo()
    assert (ropes(), duel.character(player).sheet.health) == (2, 11)
    take_back(gm)
    duel.undo()
    assert (ropes(), duel.character(player).sheet.health) == (3, 12)


def test_taking_back_is_no_free_swap_in_a_fight(gm, player):
    hero = take(player, "brannoch")
    thing(player, hero, hero.sheet.gear.weapon.name, in_use=True).save(take_off=1)
    stowing = last_act(player)
    Table(gm, {}, foe("bandit", (9, 2)))
    assert "Until it ends, only the GM" in take_back(player, stowing).text
    assert fresh(hero).sheet.gear.weapon is None
    take_back(gm, stowing)
    assert fresh(hero).document == hero.document


@pytest.mark.parametrize("how", ["undo", "reopen", "take back"])
def test_a_fight_can_go_on_after_an_older_act_is_taken_back(gm, player, how):
    hero = take(player, "brannoch")
    add_thing(gm, hero, "Rope")
    finding, table = last_act(gm), Table(gm, {}, foe("bandit", (9, 2)))
    harm(table, hero.piece, 1)
    table.rule("end")
    take_back(gm, finding)
    response = take_back(gm) if how == "take back" else gm.command(how, table.id, stamp=table.fight.stamp)
    assert (response.status_code, table.fight.is_open) == (204, True)
    assert table.board.fighters[hero.piece].current_sheet().things == hero.sheet.things
    table.undo()
    assert "Rope" not in carried(hero)
    take_back_with_dependents(gm, table.fight.act)
    assert fresh(hero).document == hero.document
