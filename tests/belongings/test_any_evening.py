"""Whatever people do, in any order, coin and things change only by acts that say so, and all of it can go back.

STEELAGE_TEST_EVENINGS=30 plays that many seeds in each system.
"""

import os
from random import Random

import pytest

from campaigns.creation import create_campaign
from play.controllers import DICE
from rules.registry import SYSTEMS
from tests.belongings import deeds, fighting
from tests.belongings.evening import Evening
from tests.campaigns.visitors import Visitor, joined

AT_ANY_TIME = [deeds.pay, deeds.grant, deeds.give, deeds.wield, deeds.buy, deeds.take_back]
BETWEEN_FIGHTS = [
    *AT_ANY_TIME,
    *AT_ANY_TIME,
    deeds.edit_purse,
    deeds.take_from_the_stash,
    deeds.use,
    deeds.stock,
    deeds.sell,
    deeds.loot,
    deeds.loot,
    deeds.rest,
    deeds.pass_days,
    deeds.finish_a_quest,
    deeds.die_or_hand_on,
    deeds.die_or_hand_on,
]
IN_A_FIGHT = [*AT_ANY_TIME, deeds.give, fighting.play_on, fighting.play_on, fighting.undo, fighting.undo, fighting.redo]


def shuffled(random, deeds):
    return random.sample(deeds, len(deeds))


def play(evening):
    """Every deed comes up, so that one seed covers them all."""
    random = evening.random
    plan = shuffled(random, BETWEEN_FIGHTS)
    fight_at = random.randrange(4, len(plan) - 4)
    plan[fight_at:fight_at] = [fighting.start_a_fight, *shuffled(random, IN_A_FIGHT), fighting.win]
    plan.insert(random.randrange(fight_at + len(IN_A_FIGHT) + 2, len(plan)), fighting.undo)
    for deed in plan:
        if deed not in (fighting.redo, fighting.win) or fighting.is_fighting(evening):
            evening.story.append(deed.__name__)
            deed(evening)


@pytest.mark.parametrize("seed", range(int(os.environ.get("STEELAGE_TEST_EVENINGS", "1"))))
@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
@pytest.mark.sweep
def test_coin_and_things_change_only_by_acts_and_all_of_it_goes_back(owner, monkeypatch, system, seed):
    chance = Random(seed)
    monkeypatch.setattr(DICE, "random", chance.random)
    # Ids decide the order of pieces and records.
    monkeypatch.setattr("secrets.token_hex", lambda size=32: chance.randbytes(size).hex())
    gm = Visitor(create_campaign("The Salt Road", system.id, owner))
    invitation = gm.member.campaign.invitations.first().get_absolute_url()
    players = [joined(invitation, name) for name in ("Pip", "Quill", "Rue")]
    evening = Evening(gm, players, Random(f"{system.id} {seed}"))
    try:
        play(evening)
        assert len(evening.moved) > 15, "too much was refused to prove anything"
        while evening.standing():
            evening.story.append("take_back")
            assert deeds.take_back(evening, by=gm)
        assert evening.now == evening.start
    finally:
        print(*evening.story, sep="\n")
