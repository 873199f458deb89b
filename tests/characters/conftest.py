from types import SimpleNamespace

import pytest

from campaigns.creation import create_campaign
from rules.registry import SYSTEMS
from steelage.demo import make_demo
from tests.campaigns.visitors import Visitor, joined
from tests.characters.party import take


@pytest.fixture
def brannoch(player):
    """The player's: Health 12, Toughness 10, Resilience from mail."""
    return take(player, "brannoch")


@pytest.fixture
def maren(friend):
    """The friend's: Health 9, a healer and a caster."""
    return take(friend, "maren")


@pytest.fixture
def dice(monkeypatch):
    """Faces that the server's d6s will show next. After them come threes."""
    faces = []
    monkeypatch.setattr(
        "play.procedures.resolver.DICE", SimpleNamespace(random=lambda: ((faces.pop(0) if faces else 3) - 0.5) / 6)
    )
    return faces


@pytest.fixture
def battle(db):
    """A fight under way, with Brannoch's player."""
    gm, players, fight = make_demo(SYSTEMS["steel-age"])
    return SimpleNamespace(gm=Visitor(gm), player=Visitor(players[0]), hero=players[0].characters.get(), fight=fight)


@pytest.fixture
def party_of(owner):
    """Founds a campaign of any system, with a player for each of these ready-made characters."""

    def party_of(system, *slugs):
        gm = Visitor(create_campaign("Between fights", system, owner))
        invitation = gm.member.campaign.invitations.first().get_absolute_url()
        players = [joined(invitation, f"Player of {slug}") for slug in slugs]
        return gm, *[(player, take(player, slug)) for player, slug in zip(players, slugs, strict=True)]

    return party_of
