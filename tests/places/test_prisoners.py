"""Foes who have yielded in a place."""

import pytest

from campaigns.log.speakers import present_for
from characters.belongings import holders
from rules.engine.maps import BattleMap, Wall
from tests.places.delves import Delve
from tests.places.fights import Brawl
from tests.play.tables import foe

SCREENED = BattleMap(16, 8, (Wall("screen", (8, 0), (8, 8)),))


@pytest.fixture
def foes():
    return foe("bandit", (5, 1), name="Ulf"), foe("bandit", (5, 6), name="Orm")


@pytest.fixture
def delve(gm, player, foes, seeded):
    delve = Delve(gm, {player: ("brannoch", (0, 3))}, *foes, map=SCREENED)
    brawl = Brawl(delve, *foes)
    brawl.rule("flee", whom=[foes[1].id])
    brawl.rule("yield", whom=[foes[0].id])
    brawl.until(None)
    return delve


def deal(delve, visitor, do, route="prisoner", **options):
    id = delve.visit.plan.entrants[0].id
    return delve.send(visitor, route, id=id, do=do, piece=next(iter(delve.heroes.values())).piece, **options)


def card(delve, visitor):
    x, y = delve.visit.residents[delve.visit.plan.entrants[0].id].at
    return visitor.get(visitor.url("place-card"), {"x": x + 0.5, "y": y + 0.5}).text


def test_a_prisoner_stays_starts_no_fight_and_leaves_no_loot(delve, gm, player, foes):
    assert (list(delve.visit.residents), delve.visit.standing) == ([foes[0].id], {})
    summary = player.visit("after-fight", delve.campaign.fights.get().pk).text
    assert ("1 yielded" in summary, "1 fled" in summary) == (True, True)
    delve.walk(player, (3, 3))
    assert "sides-meet" not in delve.page(gm)
    assert not holders.of_kind(delve.campaign, "loot")
    gm.member.campaign = delve.campaign
    assert [one.true_name for one in present_for(gm.member) if one.side == "foes" and not one.is_hidden] == ["Ulf"]
    deal(delve, player, "talk")
    assert "to talk to Ulf, whom" in delve.page(gm)
    deal(delve, gm, "end-talk", "rule-on-prisoner")
    assert "to talk to Ulf, whom" not in delve.page(gm)


def test_things_are_taken_once_and_stay_taken_when_it_fights_again(delve, gm, player, foes):
    system = delve.campaign.system
    carried = {thing.name for thing in system.gear.everything(system.sheet(foes[0].sheet))}
    deal(delve, player, "take")
    deal(delve, player, "take", expect=409)
    (pile,) = holders.of_kind(delve.campaign, "loot")
    assert (pile.coins, {thing.name for thing in pile.things.values()}) == (foes[0].purse, carried)
    assert not any(name in card(delve, player) for name in carried)
    assert pile.key in delve.page(gm)
    delve.send(gm, "show-loot", pile.key)
    assert all(name in card(delve, player) for name in carried)
    deal(delve, gm, "arm", "rule-on-prisoner")
    assert "sides-meet" in delve.page(gm)
    fighter = Brawl(delve, foes[0]).board.fighters[foes[0].id]
    assert (fighter.is_up, fighter.purse, system.gear.everything(fighter.sheet)) == (True, 0, [])


def test_letting_go_needs_them_in_sight_and_can_be_undone(delve, gm, player, foes):
    deal(delve, player, "let-go")
    assert not delve.visit.residents
    delve.send(gm, "undo-in-place")
    assert list(delve.visit.prisoners) == [foes[0].id]
    delve.send(gm, "walk", piece=foes[0].id, x=12.5, y=3.5)
    assert "no longer a prisoner" in deal(delve, player, "let-go", expect=409).text
    assert ["Let them go" in card(delve, one) for one in (gm, player)] == [True, False]
