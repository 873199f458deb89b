"""The forecast of a whole delve, through its views."""

import pytest
from msgspec.structs import replace

from campaigns.acts.commands import commanding
from encounters.forecasts import delve_job, jobs
from places.state import Resident
from places.visit import Visit
from rules.common.delves.groups import Stop
from rules.common.setup import Entrant
from rules.registry import SYSTEMS
from tests.encounters.test_forecasts import settled
from tests.forms import words
from tests.places.delves import Delve
from tests.rules.test_delves import ROOMS


@pytest.fixture(autouse=True)
def _few_runs(monkeypatch):
    monkeypatch.setattr(jobs, "_jobs", {})
    monkeypatch.setattr(delve_job, "RUNS", 12)
    monkeypatch.setattr(delve_job, "TRIAL_RUNS", 4)
    monkeypatch.setattr(delve_job, "in_a_worker", lambda work, *arguments: work(*arguments))


@pytest.fixture
def delve(gm, player, friend):
    bandit = SYSTEMS["steel-age"].starters["bandit"].sheet
    foes = [
        Entrant("a", "Bandit", "foes", bandit, (15, 3)),
        Entrant("b", "Chief", "foes", bandit, (45, 3), group="<i>the boss"),
    ]
    return Delve(gm, {player: ("brannoch", (1, 3)), friend: ("brannoch", (1, 4))}, *foes, map=ROOMS)


def forecast(delve, **query):
    return settled(delve.gm, "delve-figures", delve.encounter.pk, **query)


def test_it_says_how_they_reach_each_group_and_what_a_rest_is_worth(delve, gm):
    assert "They reach Bandit at P4 fresh." in words(forecast(delve))
    delve.send(gm, "arrange-delve", delve.encounter.pk, group="group:<i>the boss", rest="segment")
    response = forecast(delve)
    assert "12 delves" in words(response)
    assert "A Rest Segment before <i>the boss makes no difference beyond chance." in words(response)
    assert "<i>" not in response.text


def test_the_order_and_rests_are_kept_in_the_plan(delve, gm):
    id = delve.encounter.pk
    delve.send(gm, "arrange-delve", id, group="foe:a", rest="night")
    delve.send(gm, "arrange-delve", id, group="group:<i>the boss", before="foe:a")
    assert delve.visit.plan.delve == (Stop("group:<i>the boss"), Stop("foe:a", "night"))
    assert "1. <i>the boss" in words(gm.get(gm.url("delve", id)))
    assert "They also run into Bandit at P4 every time." in words(forecast(delve))
    delve.send(gm, "arrange-delve", id, group="foe:a", rest="nap", expect=400)
    delve.send(gm, "arrange-delve", id, group="foe:gone", rest="", expect=409)
    delve.send(gm, "arrange-delve", id, group="foe:a", before="foe:a")


def test_from_the_place_it_leaves_out_the_beaten(delve):
    with commanding(delve.campaign.pk) as campaign:
        visit = Visit(campaign, delve.encounter.key)
        visit.save(replace(visit.state, residents={"a": Resident((15, 3), fate="dead")}))
    assert "Bandit" in words(forecast(delve))
    now = words(forecast(delve, now=1))
    assert "They reach <i>the boss fresh." in now
    assert "Bandit" not in now
