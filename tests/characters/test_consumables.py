"""A healing draught, through the pages of every system."""

import pytest
from msgspec.structs import replace

from campaigns.acts.commands import commanding
from encounters.plans import Placement, Plan
from encounters.starting import start_fight
from play.fights.foes import foe_entrant
from play.fights.lookup import open_fight
from rules.common.documents import plain
from rules.common.entries import Foe, ReadyMade
from rules.engine.maps import BattleMap
from rules.registry import SYSTEMS
from tests.acts import last_act, take_back
from tests.characters.party import fresh, put, roll
from tests.forms import words
from tests.rules.playing import things_of

HURT = {
    "steel-age": {"vitals__health": 1},
    "last-war": {"vitals__resolve": 1},
    "mastery": {"vitals__health": 1},
    "percentile": {"vitals__wounds": 1},
    "position": {"vitals__wounds": 2},
}
pytestmark = [pytest.mark.usefixtures("dice"), pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)]


def starters(system, kind):
    return [entry for entry in system.starter_entries() if isinstance(entry, kind)]


def draught_of(system):
    return system.starters.get("healing-draught") or system.starters["red-draught"]


def test_a_draught_is_used_up_on_a_friend_and_can_be_taken_back(system, party_of):
    gm, (player, giver), (_, patient) = party_of(system.id, *[one.id for one in starters(system, ReadyMade)[1:3]])
    put(gm, giver, things=things_of(system, draught_of(system).id))
    put(gm, patient, **HURT[system.id])
    before = fresh(giver).document, fresh(patient).document
    (thing,) = fresh(giver).sheet.things.values()
    order, values = system.gear.use_order(thing)
    roll(player, giver, order).save(**values)
    assert fresh(giver).sheet.things == {}
    assert fresh(patient).document != before[1]
    assert last_act(gm).title.startswith(f"{giver.name} uses {thing.name} on {patient.name}")
    assert roll(player, giver, order).send(values).status_code != 200
    take_back(gm)
    assert (fresh(giver).document, fresh(patient).document) == before


def test_a_turn_offers_a_draught_and_undo_brings_it_back(system, party_of):
    gm, (player, hero) = party_of(system.id, starters(system, ReadyMade)[0].id)
    draught = draught_of(system)
    kit = {"gear__quick": [plain(draught)]} if system.id == "mastery" else {"things": things_of(system, draught.id)}
    put(gm, hero, **kit, **HURT[system.id])
    with commanding(hero.campaign_id) as campaign:
        campaign.switches = ["free_deeds"] if system.id == "mastery" else []
        campaign.save(update_fields=["switches"])
        gm.member.campaign, foe = campaign, replace(foe_entrant(starters(system, Foe)[0]), at=(39, 0))
        plan = Plan(BattleMap(40, 4), (foe,), {hero.piece: Placement((0, 0), "E")})
        id = start_fight(gm.member, "Far apart", plan).pk

    def use_option():
        live = open_fight(campaign, id).live
        prompt = live.prompts[0]
        choices = prompt.question.menu(live.board).choices if prompt.question else []
        offered = [one for choice in choices for one in choice.offered]
        return prompt.token, next((one for one in offered if one.label.endswith(draught.name)), None)

    for _ in range(12):
        token, option = use_option()
        if option:
            break
        gm.command("answer", id, token=token)
    assert option.label in words(player.visit("table", id))
    before = fresh(hero).document
    assert player.command("answer", id, token=token, **{f"{token}:0": option.key}).status_code == 204
    commands = 1
    if system.id == "mastery":
        commands += 1
        player.command("answer", id, token=use_option()[0])
    assert draught.id not in [thing.entry_id for thing in system.gear.everything(fresh(hero).sheet)]
    assert fresh(hero).document["sheet"]["vitals"] != before["sheet"]["vitals"]
    for _ in range(commands):
        assert gm.command("undo", id, stamp=campaign.fights.get().stamp).status_code == 204
    assert fresh(hero).document == before
