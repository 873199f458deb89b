"""The largest fight that the manual allows can be played through its pages."""

import re

import pytest

from campaigns.acts.commands import commanding
from campaigns.creation import create_campaign
from characters.roster import new_character
from encounters import roster
from encounters.plans import MAX_ENTRANTS, Plan
from encounters.starting import start_fight
from play.fights.foes import foe_entrant
from play.fights.lookup import find_fight
from rules.common.entries import Foe, ReadyMade
from rules.common.setup import MAX_COMBATANTS
from rules.engine.maps import BattleMap
from rules.registry import SYSTEMS
from tests.campaigns.visitors import Visitor
from tests.forms import Controls, words

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_the_gm_can_answer_for_the_most_foes_against_the_most_heroes(system, owner):
    gm, entries = Visitor(create_campaign("The Salt Road", system.id, owner)), system.starter_entries()
    hero = next(entry for entry in entries if isinstance(entry, ReadyMade))
    # A hundred must fit on the map, and mustn't win before anyone is asked.
    foes = [one for one in entries if isinstance(one, Foe) and one.size == 1 and one.grade != "boss"]
    foe = max(foes, key=lambda entry: len(str(entry.sheet)))
    with commanding(gm.member.campaign_id) as campaign:
        gm.member.campaign = campaign
        for number in range(MAX_COMBATANTS - MAX_ENTRANTS):
            new_character(gm.member, None, f"Hero {number}", hero.emblem, hero.sheet)
        plan = Plan(BattleMap(20, 14), party_at=(3, 7), foes_at=(14, 7), mapless=not system.has_map)
        id = start_fight(gm.member, "Crowd", roster.with_added(plan, [foe_entrant(foe)] * MAX_ENTRANTS)).pk
    for _ in range(2):
        head, controls = find_fight(campaign, id).head_id, Controls()
        controls.feed(max(re.findall(r'<form id="prompt-.*?</form>', gm.get(gm.url("table", id)).text, re.S), key=len))
        response = gm.command("answer", id, **controls.values)
        assert response.status_code == 204, words(response)
        assert find_fight(campaign, id).head_id > head
