"""The latest lines under a scene."""

from play.captions import captions
from tests.characters.party import take
from tests.evenings.scenery import make, show
from tests.holdings.stewards import Steward


def test_they_tell_of_a_quests_pay_but_not_of_a_hidden_quest(gm, player):
    hero, home = take(player, "maren"), Steward(gm)
    show(gm, "scene", make(gm, "The ferry").key)
    quest = home.add("quest", "Wolves", reward=7, is_hidden="on")
    assert "Wolves" not in captions(home.campaign)
    home.act(quest, "completed")
    assert f"{hero.name} is paid 7 silver." in captions(home.campaign)
