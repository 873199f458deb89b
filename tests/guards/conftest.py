from random import Random

import pytest
from django.template import Template

from encounters.forecasts import jobs
from rules.engine.errors import Illegal
from tests.campaigns.visitors import Visitor
from tests.guards.world import World


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    """Thousands of pages are asked for here. None starts a worker, or keeps a copy of each template's context."""

    def follow(*question):
        raise Illegal("No forecast is run.")

    monkeypatch.setattr(jobs, "follow", follow)
    monkeypatch.setattr(jobs, "in_a_worker", lambda work, *arguments: work(*arguments))
    monkeypatch.setattr(Template, "_render", lambda self, context: self.nodelist.render(context))
    monkeypatch.setattr("play.fights.resolver.DICE", Random(7))


@pytest.fixture
def ours(gm):
    return World(gm, "Ourword")


@pytest.fixture
def theirs(other_gm):
    return World(other_gm, "Theirword")


@pytest.fixture
def people(ours, other_gm):
    return {"stranger": Visitor(), "another GM": other_gm, **ours.people}
