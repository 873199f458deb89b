"""What a finished fight says that it cost, in every system."""

import pytest

from campaigns.acts.commands import commanding
from characters.roster import new_character
from play.fights.arrivals import bring_character
from play.fights.lookup import find_fight, open_fight
from play.fights.resolver import FightResolver
from play.fights.summary import summary
from rules.common.entries import ReadyMade
from rules.common.refereeing.arrivals import End
from rules.registry import SYSTEMS
from steelage.demo import make_demo
from tests.campaigns.visitors import Visitor

pytestmark = pytest.mark.django_db


def hurt(fighter):
    """By one, in whichever figure the system counts."""
    was = fighter.vitality
    for figure in ("health", "resolve", "wounds"):
        if hasattr(fighter, figure):
            setattr(fighter, figure, getattr(fighter, figure) + (1 if was <= 0 else -1))
    assert fighter.vitality == was - 1


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_harm_before_the_first_pause_counts_and_so_does_a_latecomers(system, monkeypatch):
    begin = system.begin

    def begin_with_a_blow(setup):
        state = begin(setup)
        hurt(next(iter(state.board.fighters.values())))
        return state

    monkeypatch.setattr(system, "begin", begin_with_a_blow)
    gm, _, fight = make_demo(system)
    with commanding(gm.campaign_id) as campaign:
        ready = next(entry for entry in system.starter_entries() if isinstance(entry, ReadyMade))
        late = new_character(gm, None, "Late", ready.emblem, ready.sheet)
        resolver = open_fight(campaign, fight.pk)
        bring_character(resolver, late, gm)
        hurt(resolver.live.board.fighters[late.piece])
        resolver.interject(End())
        resolver.commit(gm)
    resolver = FightResolver(find_fight(campaign, fight.pk))
    losses = {card.id: loss for card, loss in summary(resolver, gm=True)["party"]}
    first = next(iter(resolver.live.board.fighters.values()))
    assert losses[first.id] == first.entered_with - first.vitality >= 1
    assert losses[late.piece] == 1
    assert Visitor(gm).get(fight.get_absolute_url()).status_code == 200
