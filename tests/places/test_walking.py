from campaigns.acts.commands import commanding
from campaigns.acts.taking_back import TakeBack
from tests.places.delves import Delve


def test_a_step_is_an_act_that_can_be_taken_back(gm, player):
    delve = Delve(gm, {player: ("brannoch", (2, 2))})
    delve.walk(player, (6, 5))
    assert delve.at(player) == (6, 5)
    assert 'data-stage="place"' in delve.page(player)
    assert 'data-at="6,5"' in delve.page(gm)
    with commanding(gm.member.campaign_id) as campaign:
        gm.member.campaign = campaign
        TakeBack(gm.member, campaign.acts.last()).carry_out()
    assert delve.at(player) == (2, 2)


def test_a_shut_door_stops_a_walk(gm, player):
    delve = Delve(gm, {player: ("brannoch", (2, 2))})
    delve.walk(player, (12, 3), expect=400)
    assert delve.at(player) == (2, 2)
