from types import SimpleNamespace

import pytest

from campaigns.creation import create_campaign
from characters import roster
from rules.common.documents import plain
from tests.campaigns.visitors import Visitor
from tests.holdings.last_war.careers import STARTERS


@pytest.fixture
def gm(owner):
    return Visitor(create_campaign("The Salt Road", "last-war", owner))


@pytest.fixture
def ada(player):
    """50 Gold, a knife worth 2, and a d8 in everything."""
    sheet = {"gear": {"weapon": plain(STARTERS["knife"])}, "start": {"departed": True}}
    return roster.new_character(player.member, player.member, "Ada", "helm", sheet)


@pytest.fixture
def town(home):
    return home.add("settlement", "Aldermere", tier=1)


@pytest.fixture
def d8s(monkeypatch):
    """Faces that the server's d8s will show next. After them come fives, which a d12 shows as 7."""
    faces = []
    monkeypatch.setattr(
        "play.procedures.resolver.DICE", SimpleNamespace(random=lambda: ((faces.pop(0) if faces else 5) - 0.5) / 8)
    )
    return faces
