import re

import pytest
from django.urls import reverse
from websockets.exceptions import ConnectionClosed

from campaigns.accounts.links import new_screen_token
from campaigns.creation import create_campaign
from campaigns.models import Campaign
from encounters.plans import Plan
from places.visit import current_visit
from rules.common.documents import plain
from rules.common.entries import ReadyMade
from rules.common.features import Exit
from rules.engine.geometry import squares_apart
from rules.engine.maps import BattleMap
from rules.registry import SYSTEMS
from tests.campaigns.test_sockets import PATIENCE
from tests.campaigns.visitors import Visitor
from tests.characters.party import keeping, kill, take
from tests.forms import words
from tests.places.delves import Delve
from tests.play.tables import foe
from tests.pushes import next_push


def stages(text):
    return re.findall(r'data-stage="(\w+)"', text)


def big_screen():
    Campaign.objects.update(screen_token=(token := new_screen_token()))
    return Visitor().get(reverse("big-screen", args=[token])).text


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_every_system_explores(system, owner):
    gm = Visitor(create_campaign("The Salt Road", system.id, owner))
    slug = next(entry.id for entry in system.starter_entries() if isinstance(entry, ReadyMade))
    delve = Delve(gm, {gm: (slug, (2, 2))})
    delve.walk(gm, (5, 5))
    assert delve.heroes[gm].name in gm.get(gm.url("place-card"), {"x": 5.5, "y": 5.5}).text
    assert "Pass time" in gm.visit("place-procedures").text
    assert stages(delve.page(gm)) == ["place"]


def test_every_screen_follows_the_stage_and_the_place_is_as_it_was_left(gm, player):
    delve = Delve(gm, {player: ("brannoch", (2, 2))})
    assert delve.campaign.summons["url"] == gm.url("stage")
    assert stages(delve.page(player)) == stages(big_screen()) == ["place"]
    assert "The party is exploring The crypt" in words(player.visit("campaign"))
    delve.send(player, "place-tap", piece=delve.piece(player), x=8, y=3.5)
    left = delve.visit.state

    delve.send(gm, "leave-place", expect=200)
    assert player.visit("stage").url == player.url("stage-scene")
    assert "exploring" not in words(player.visit("campaign"))
    assert stages(big_screen()) == stages(player.visit("campaign").text) == ["scene"]
    delve.walk(player, (3, 3), expect=409)

    for _ in range(2):
        delve.send(gm, "go-there", delve.encounter.pk, expect=200)
    assert delve.visit.state == left
    assert delve.page(player).count("The party comes to") == 4


def test_a_fight_elsewhere_takes_the_stage_and_holds_its_fighters(gm, player):
    delve = Delve(gm, {player: ("brannoch", (2, 2))})
    plan = Plan(BattleMap(9, 9), (foe("bandit", (7, 7)),))
    other = delve.campaign.encounters.create(name="Ambush", stored_plan=plain(plan))
    table = delve.send(gm, "start-fight", other.pk, expect=200)["HX-Redirect"]
    assert stages(player.get(table).text) == stages(big_screen()) == ["fight"]
    assert "is in “Ambush”" in delve.walk(player, (3, 3), expect=400).text
    assert "is in “Ambush”" in delve.send(gm, "go-there", other.pk, expect=400).text


def test_newcomers_appear_beside_the_party_and_the_away_and_retired_leave(gm, player, friend):
    delve = Delve(gm, {player: ("brannoch", (5, 5))})
    newcomer = take(friend, "maren")
    assert squares_apart(delve.visit.state.party[newcomer.piece].at, (5, 5)) == 1
    delve.send(player, "follow", piece=delve.piece(player), leader=newcomer.piece)
    delve.send(friend, "carry-light", piece=newcomer.piece, light="torch")

    keeping(gm, newcomer).save(is_away=True)
    assert [one.follows for one in delve.visit.state.party.values()] == [""]
    delve.send(gm, "undo-in-place")
    assert list(delve.visit.state.party) == [delve.piece(player)]
    keeping(gm, newcomer).save(is_away=False)
    assert newcomer.piece in delve.visit.state.party
    gm.command("retire", newcomer.pk)
    assert newcomer.piece not in delve.visit.state.party


def test_stairs_lead_to_the_matching_stairs_and_back(gm, player, friend):
    delve = Delve(gm, {player: ("brannoch", (2, 2)), friend: ("maren", (2, 3))})
    up = Exit(id="up", at=(8, 8), leads_to=delve.encounter.key)
    plan = Plan(BattleMap(12, 12), features=(Exit(id="out", at=(0, 5)), up))
    cellar = delve.campaign.encounters.create(name="The cellar", stored_plan=plain(plan))
    delve.edit(features=(Exit(id="down", at=(5, 5), name="Stairs", leads_to=cellar.key),))
    delve.send(player, "carry-light", piece=delve.piece(player), light="torch")
    card = player.get(player.url("place-card"), {"x": 5.5, "y": 5.5}).text
    delve.walk(player, (5, 5))
    assert "Stairs" in card
    assert "cellar" not in card + delve.page(player)
    assert "Take the party to The cellar" in delve.page(gm)

    delve.send(gm, "take-exit", exit="down", expect=200)
    party = current_visit(delve.campaign).state.party
    assert [squares_apart(one.at, up.at) for one in party.values()] == [1, 1]
    assert party[delve.piece(player)].light == 6
    delve.send(gm, "take-exit", exit="down", expect=409)
    delve.send(gm, "undo-in-place")
    assert (current_visit(delve.campaign).name, delve.at(player)) == ("The crypt", (5, 5))

    for exit in ("down", "up"):
        delve.send(gm, "take-exit", exit=exit, expect=200)
    assert [squares_apart(delve.at(one), (5, 5)) for one in (player, friend)] == [1, 1]
    for exit in ("down", "out"):
        delve.send(gm, "take-exit", exit=exit, expect=200)
    assert current_visit(delve.campaign) is None


def test_reset_puts_a_place_back_as_it_was_made_and_can_be_undone(gm, player):
    bandit = foe("bandit", (15, 7))
    delve = Delve(gm, {player: ("brannoch", (2, 2))}, bandit)
    fresh = delve.visit.state
    delve.send(player, "place-tap", piece=delve.piece(player), x=8, y=3.5)
    delve.send(gm, "walk", piece=bandit.id, x=15, y=0)
    explored = delve.visit.state
    delve.send(gm, "reset-place")
    assert delve.visit.state == fresh != explored
    delve.send(gm, "undo-in-place")
    assert delve.visit.state == explored


def test_a_reset_is_undone_although_everyone_was_holding_still(gm, player):
    delve = Delve(gm, {player: ("brannoch", (2, 2))})
    delve.walk(player, (5, 5))
    delve.send(gm, "hold-still", on=1)
    explored = delve.visit.state
    delve.send(gm, "reset-place")
    delve.send(gm, "undo-in-place")
    assert delve.visit.state == explored


def test_the_map_key_explains_the_markers_that_each_can_meet(gm, player):
    delve = Delve(gm, {player: ("brannoch", (2, 2))})
    assert "Someone to talk to" in delve.page(player)
    assert ("Your own pin" in delve.page(gm), "Your own pin" in delve.page(player)) == (True, False)


def test_the_gm_can_look_as_a_player_does(gm, player):
    delve = Delve(gm, {player: ("brannoch", (2, 2))}, foe("bandit", (12, 3), name="Lurker"))
    seen = gm.get(gm.url("stage"), {"as": player.member.pk}).text
    assert ("Lurker" in delve.page(gm), "Lurker" in seen, "data-tap" in seen) == (True, False, False)
    assert "Lurker" not in player.get(gm.url("stage"), {"as": gm.member.pk}).text


def test_a_page_of_a_place_that_the_party_has_left_is_told_to_load_again(gm, player, watch):
    delve = Delve(gm, {player: ("brannoch", (2, 2))})
    other = delve.campaign.encounters.create(name="The cellar", stored_plan=plain(Plan(BattleMap(9, 9))))
    with watch(player, f"place:{delve.encounter.pk}") as socket:
        assert "The crypt" in next_push(socket, PATIENCE)
        delve.send(gm, "go-there", other.pk, expect=200)
        with pytest.raises(ConnectionClosed):
            next_push(socket, PATIENCE)


def test_the_dead_lie_in_the_place_where_they_fell_and_in_no_other(gm, player, friend):
    delve = Delve(gm, {player: ("brannoch", (2, 2)), friend: ("maren", (2, 3))})
    cellar = delve.campaign.encounters.create(name="The cellar", stored_plan=plain(Plan(BattleMap(9, 9))))
    delve.send(gm, "see-in-dark", piece=delve.piece(player), on=1)
    delve.send(gm, "leave-place", expect=200)
    delve.send(gm, "go-there", cellar.pk, expect=200)
    assert current_visit(delve.campaign).state.party[delve.piece(player)].sees_in_dark
    kill(gm, delve.heroes[friend])
    for place, is_there in ((delve.encounter, False), (cellar, True)):
        delve.send(gm, "go-there", place.pk, expect=200)
        assert (delve.piece(friend) in current_visit(delve.campaign).state.party) == is_there
