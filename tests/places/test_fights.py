import re

import pytest
from msgspec.structs import replace

from campaigns.acts.commands import commanding
from characters.belongings import holders
from play.fights.foes import foe_entrant
from play.models import Revision
from rules.common.abilities.model import Ability, Duration, Effect
from rules.common.documents import plain
from rules.common.entries import Foe, ReadyMade
from rules.common.setup import ON_CALL, WAITING
from rules.engine.maps import BattleMap, Wall
from rules.registry import SYSTEMS
from tests.places.delves import TWO_ROOMS, Delve
from tests.places.fights import Brawl
from tests.play.tables import foe

WITH_A_VAULT = BattleMap(24, 8, (*TWO_ROOMS.walls, Wall("vault", (18, 0), (18, 8))))
"""Nothing is seen or heard east of column 18."""


def open_door(delve, visitor):
    delve.send(visitor, "use-door", piece=delve.piece(visitor), door="door", open="1")


def accept(gm, offer):
    gm.post(re.search(r'hx-post="(.*?)"', offer)[1], {"terms": re.search(r'"terms" value="(\w*)"', offer)[1]})


def called_to(delve):
    return delve.campaign.summons["url"]


@pytest.fixture
def foes():
    guards = foe("bandit", (11, 3), group="Guards"), foe("bandit", (9, 7), group="Guards")
    return *guards, foe("cutthroat", (22, 3), name="Warden")


@pytest.fixture
def delve(gm, player, foes, seeded):
    return Delve(gm, {player: ("brannoch", (7, 3))}, *foes, map=WITH_A_VAULT)


@pytest.fixture
def brawl(delve, player, foes):
    open_door(delve, player)
    return Brawl(delve, *foes[:2])


def win(brawl, *foes):
    for one in foes:
        brawl.rule("life", who=one.id, life="dead")
    return brawl.until(None)


def test_the_gm_alone_is_told_that_the_sides_meet(delve, gm, player, foes):
    assert "The sides meet" not in delve.page(gm)
    open_door(delve, player)
    prompt = re.search(r'id="sides-meet".*?</section>', delve.page(gm), re.DOTALL)[0]
    assert re.findall(r'name="drawn_in" value="(\w+)"', prompt) == [foes[0].id, foes[1].id]
    assert "sides-meet" not in delve.page(player)
    assert not delve.campaign.fights.exists()


def test_a_walk_halts_where_the_sides_meet_until_the_gm_waves_it_off(gm, player):
    corner, guard = BattleMap(16, 8, (Wall("screen", (4, 0), (4, 5)),)), foe("bandit", (6, 0))
    delve = Delve(gm, {player: ("brannoch", (0, 7))}, guard, map=corner)
    delve.walk(player, (6, 7))
    assert delve.at(player)[0] in (3, 4)
    delve.send(gm, "wave-off", drawn_in=guard.id)
    delve.walk(player, (0, 7))
    delve.walk(player, (6, 7))
    assert delve.at(player) == (6, 7)
    assert "The sides meet" not in delve.page(gm)
    assert "No fight" not in player.visit("acts").text + player.visit("log").text
    assert Brawl(delve, guard).fight.is_open


def test_it_begins_as_things_stand_and_the_place_waits(brawl, delve, gm, player, foes):
    board = brawl.board
    assert (board.fighters[brawl.piece(player)].at, board.grid.opened) == ((7, 3), {"door"})
    assert [(one.id, one.wave) for one in board.reserves] == [(foes[2].id, WAITING)]
    assert player.get(player.url("stage")).url == called_to(delve) == brawl.fight.get_absolute_url()
    for route in ("reset-place", "leave-place", "undo-in-place", "place-fight"):
        assert "A fight is under way" in delve.send(gm, route, expect=409).text
    delve.walk(player, (2, 2), expect=409)
    delve.send(gm, "go-there", delve.encounter.pk, expect=409)


def test_a_fight_needs_a_foe_who_is_there(delve, gm):
    assert "Tick at least one foe" in delve.send(gm, "place-fight", expect=422).text
    assert "no longer" in delve.send(gm, "place-fight", expect=422, drawn_in="nobody").text


def test_a_wave_comes_only_to_its_own_groups_fight(gm, player, foes):
    waves = foe("bandit", (12, 1), group="Guards", wave=2), foe("bandit", (20, 1), wave=2)
    delve = Delve(gm, {player: ("brannoch", (7, 3))}, *foes, *waves, map=WITH_A_VAULT)
    reserves = {one.id: one.wave for one in Brawl(delve, *foes[:2]).board.reserves}
    assert [reserves[one.id] for one in waves] == [2, ON_CALL]


def test_the_party_explores_again_among_the_fallen_and_their_loot(brawl, delve, gm, player, foes):
    brawl.rule("place", who=brawl.piece(player), square="K4")
    win(brawl, *foes[:2])
    assert called_to(delve) == f"{gm.url('stage')}?after={brawl.id}"
    assert "The party has won" in player.visit("after-fight", brawl.id).text
    assert (delve.at(player), list(delve.visit.standing)) == ((10, 3), [foes[2].id])

    def card():
        x, y = delve.visit.residents[foes[0].id].at
        return player.get(player.url("place-card"), {"x": x + 0.5, "y": y + 0.5}).text

    assert "hasn’t said yet" in card()
    key = delve.visit.state.residents[foes[0].id].pile
    assert key in delve.page(gm)
    assert "Loot to share" not in delve.page(player)
    in_the_summary = player.url("after-fight", brawl.id), {"only": "loot"}
    assert player.get(*in_the_summary).text == ""
    delve.send(gm, "show-loot", key)
    assert "Stash the rest" in player.get(*in_the_summary).text
    assert "Loot to share" in delve.page(player)
    assert "among the fallen" in card()
    thing = re.search(r'<form hx-post="[^"]*/things/([^/]+)/"', card())[1]
    before = holders.find(delve.campaign, key).things[thing].count
    delve.send(player, "loot-thing", key, thing, to=delve.piece(player))
    assert holders.find(delve.campaign, key).things[thing].count == before - 1
    delve.send(player, "stash-loot", key)
    assert "Loot to share" not in delve.page(player)


def test_survivors_keep_their_wounds_the_removed_are_gone_and_newcomers_stay(brawl, delve, gm, foes):
    brawl.rule("figure", who=foes[0].id, figure="vitals.health", value=1)
    brawl.rule("remove", who=foes[1].id)
    brawl.rule("swing_door", door="door")
    brawl.send(gm, "bring-in", foe="poacher", count=1)
    brawl.rule("end")
    visit = delve.visit
    assert [one.name for one in visit.residents.values()] == ["Bandit", "Warden", "Poacher"]
    assert not visit.grid.opened
    assert Brawl(delve, foes[0]).board.fighters[foes[0].id].health == 1


def test_undo_crosses_the_start(brawl, delve, gm, player):
    brawl.undo()
    assert not delve.campaign.fights.exists()
    assert player.get(player.url("table", brawl.id)).url == called_to(delve) == gm.url("stage")
    assert "The sides meet" in delve.page(gm)


def test_undo_and_redo_cross_the_end(brawl, delve, gm, foes):
    before = delve.visit.state
    win(brawl, *foes[:2])
    after = delve.visit.state
    for undo in (brawl.undo, lambda: delve.send(gm, "undo-in-place")):
        undo()
        assert (delve.visit.state, called_to(delve)) == (before, brawl.fight.get_absolute_url())
        brawl.redo()
        assert (delve.visit.state, delve.visit.open_fight) == (after, None)


def test_undo_after_later_steps_offers_to_take_them_back(brawl, delve, gm, player, foes):
    win(brawl, *foes[:2])
    delve.walk(player, (2, 2))
    assert "came after its end" in brawl.send(gm, "reopen", expect=400).text
    offer = brawl.undo(expect=422).text
    assert "1 small move" in offer
    assert not brawl.fight.is_open
    accept(gm, offer)
    assert (brawl.fight.is_open, delve.at(player), len(delve.visit.standing)) == (True, (7, 3), 3)


def test_a_fight_that_the_gm_ends_can_be_reopened_and_ended_again(brawl, delve, gm, foes):
    brawl.rule("end")
    assert "The sides meet" not in delve.page(gm)
    brawl.send(gm, "reopen")
    assert called_to(delve) == brawl.fight.get_absolute_url()
    win(brawl, *foes[:2])
    assert list(delve.visit.standing) == [foes[2].id]


def test_a_lost_fight_leaves_the_foes_standing(brawl, delve, gm, player):
    brawl.rule("life", who=brawl.piece(player), life="dead")
    brawl.until(None)
    assert (brawl.board.outcome, len(delve.visit.standing)) == ("foes", 3)
    assert 'data-stage="place"' in delve.page(player)
    assert "Nobody in the party" in delve.send(gm, "place-fight", expect=400, drawn_in=[*delve.visit.standing]).text


def test_closing_an_unreadable_fight_frees_the_place(brawl, delve, gm, player):
    Revision.objects.update(compressed=b"damaged")
    brawl.send(gm, "close-fight", expect=200)
    assert called_to(delve) == gm.url("stage")
    delve.walk(player, (2, 2))


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=lambda one: one.id)
def test_every_system_explores_fights_explores_and_undoes(system, gm, player, seeded):
    with commanding(gm.member.campaign_id) as campaign:
        campaign.system_id = system.id
    hero = next(slug for slug, entry in system.starters.items() if isinstance(entry, ReadyMade))
    kind = next(entry for entry in system.starters.values() if isinstance(entry, Foe))
    guard, warden = (replace(foe_entrant(kind), at=at) for at in ((10, 3), (22, 3)))
    delve = Delve(gm, {player: (hero, (7, 3))}, guard, warden, map=WITH_A_VAULT)
    open_door(delve, player)
    before = delve.visit.state, delve.campaign.characters.get().document
    brawl = Brawl(delve, guard, surprised="foes")
    assert brawl.fight.is_mapless != system.has_map
    assert warden.id not in brawl.page(player)
    board = brawl.until(None).board
    assert warden.id not in board.fighters
    assert (guard.id in delve.visit.standing) == board.fighters[guard.id].is_up
    assert delve.at(player) == (board.fighters[brawl.piece(player)].at if system.has_map else (7, 3))
    assert 'data-stage="place"' in delve.page(player)
    delve.send(gm, "undo-in-place")
    assert brawl.fight.is_open
    while brawl.fight.head.parent_id:
        brawl.undo()
    accept(gm, brawl.undo(expect=422).text)
    assert (delve.visit.state, delve.campaign.characters.get().document) == before


def test_the_summoned_and_the_changed_stay_in_the_place_as_the_fight_left_them(gm, player):
    effects = Effect("summon", "war-hound", 1), Effect("summon", "bandit", 1, lasts=Duration("minutes", 5))
    abilities = [
        Ability("Call", "below", effects, share=99),
        Ability("Shift", "falling", (Effect("form", "war-hound"),)),
    ]
    witches = [foe("bandit", at) for at in ((6, 3), (6, 5))]
    witches = [replace(one, sheet=one.sheet | {"abilities": plain(abilities)}) for one in witches]
    delve = Delve(gm, {player: ("brannoch", (5, 3))}, *witches)
    for witch in witches:
        brawl = Brawl(delve, witch)
        brawl.rule("figure", who=witch.id, figure="vitals.health", value=1)
        brawl.rule("life", who=witch.id, life="dead")
        brawl.rule("life", who=next(one.id for one in brawl.board.up_on("foes") if "summoned" in one.id), life="dead")
        brawl.rule("end")
    residents, hound = delve.visit.residents, SYSTEMS["steel-age"].starters["war-hound"]
    assert [one.emblem for one in residents.values()] == [hound.emblem] * 4
    assert len(delve.visit.standing) == 2
