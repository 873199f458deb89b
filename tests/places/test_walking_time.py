import pytest

from campaigns.models import Campaign
from rules.common.clock import DAY
from rules.engine.maps import BattleMap
from tests.acts import last_act, offer, take_back
from tests.characters.party import put
from tests.places.delves import Delve


@pytest.fixture
def delve(gm, player, friend):
    return Delve(gm, {player: ("brannoch", (0, 0)), friend: ("maren", (0, 1))}, map=BattleMap(30, 2))


def pass_an_hour(delve):
    delve.send(delve.gm, "pass-time", days=0, hours=1, minutes=0)
    return last_act(delve.gm)


def test_the_clock_goes_by_whoever_has_walked_furthest(delve, player, friend):
    start, minutes = delve.campaign.clock, []
    for visitor, goal in [(player, (19, 0)), (player, (25, 0)), (friend, (25, 1)), (friend, (5, 1)), (player, (5, 0))]:
        delve.walk(visitor, goal)
        minutes.append(delve.campaign.clock - start)
    assert minutes == [0, 1, 1, 2, 2]


def test_a_walk_and_a_rest_are_each_taken_back_without_the_other(delve, gm, player):
    start, hour = delve.campaign.clock, pass_an_hour(delve)
    delve.walk(player, (25, 0))
    take_back(gm, hour)
    assert (delve.campaign.clock - start, delve.at(player)) == (1, (25, 0))
    pass_an_hour(delve)
    delve.send(gm, "undo-in-place")
    assert (delve.campaign.clock - start, delve.at(player)) == (60, (0, 0))


def test_a_walk_that_a_new_day_rests_on_takes_that_day_with_it(delve, gm, player):
    Campaign.objects.update(clock=DAY - 61)
    delve.walk(player, (25, 0))
    hour = pass_an_hour(delve)
    assert hour.title in delve.send(gm, "undo-in-place", expect=422).text
    delve.walk(player, (20, 0))
    delve.walk(player, (21, 0))
    assert "2 small moves on a map" in offer(gm, hour)


def test_the_clock_waits_for_the_dying(delve, gm, player, friend):
    start = delve.campaign.clock
    put(gm, delve.heroes[friend], vitals__health=0, vitals__life="bleeding")
    delve.walk(player, (25, 0))
    assert delve.campaign.clock == start
