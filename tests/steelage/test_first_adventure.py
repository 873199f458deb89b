"""The adventure that ships with the server."""

import pytest
from django.urls import reverse
from msgspec.structs import replace

from adventures import building
from campaigns.accounts.links import seat_link
from campaigns.models import Member
from encounters.forecasts import simulations
from encounters.placement import Placement
from evenings.scenes import cues
from files.adventures import format
from rules.common.abilities.flaws import Setting, flaws
from rules.common.entries import Endowed
from rules.common.forecast_stats import ForecastStats
from rules.registry import SYSTEMS
from steelage.demo import FIRST_ADVENTURE, start_first_adventure
from tests.campaigns.visitors import Visitor


def story_of(held):
    """Without the copies of starter entries, which may move on."""
    places = [
        (
            one.map,
            [(foe.name, foe.at) for foe in one.entrants],
            [(it.at, it.words, it.note) for it in one.layout.features],
        )
        for one in held.places
    ]
    return held.tonight, held.scenes, held.pages, [one.record for one in held.records], places


def test_the_shipped_file_is_what_the_sources_say():
    assert story_of(format.read(FIRST_ADVENTURE.read_bytes())) == story_of(building.build({}))


def test_the_editor_would_accept_its_entries():
    held = format.read(FIRST_ADVENTURE.read_bytes())
    system, ids = SYSTEMS[held.system], {one.id for one in held.catalogue}
    for one in held.catalogue:
        abilities = one.abilities if isinstance(one, Endowed) else system.sheet(one.sheet).abilities
        setting = Setting(system.abilities, ids, ids, default_name=one.name, can_be_used=True)
        assert [*one.flaws(), *(flaw for ability in abilities for flaw in flaws(ability, setting))] == [], one.name


def test_a_new_owner_is_offered_it_first_and_can_pass_it_on(owner):
    visitor = Visitor()
    visitor.force_login(owner, "django.contrib.auth.backends.ModelBackend")
    front = visitor.get("/").text
    assert front.index("Run the adventure") < front.index("Try the Steel Age demo")
    visitor.post(reverse("demo"), {"adventure": "first"})
    gm = Visitor(Member.objects.get(account=owner))
    campaign = gm.member.campaign
    seen = Visitor().post(seat_link(campaign.members.get(name="Wick")), follow=True).text
    assert "sleeps badly" in seen
    assert 'data-stage="scene"' in seen
    assert "her father" not in seen
    assert [row.cue.is_shown for row in cues.listed(campaign)] == [True, False, False, False, False]

    opening = cues.listed(campaign)[0].cue.target
    again = format.read(gm.get(gm.url("export-adventure"), {"name": "Again", "scene": opening}).content)
    assert [one.title for one in again.scenes] == ["The bell at Saltby", "The Sallow Marsh"]
    assert (len(again.places), len(again.pages), len(again.pictures)) == (2, 4, 5)
    assert {"named", "ears-stopped", "drowned-man"} <= {one.id for one in again.catalogue}

    gm.command("end-evening")
    assert "began with **The bell at Saltby**, where they met Reeve Aldith" in campaign.pages.first().body


@pytest.mark.sweep
def test_the_rested_party_beats_the_prior_about_three_times_in_four(db):
    campaign = start_first_adventure().gm.campaign
    plan = campaign.encounters.get(name="Saint Orrow's Priory").plan
    inside = {f"start{number}": Placement(at, "E") for number, at in enumerate([(12, 7), (11, 7), (11, 8), (11, 9)])}
    plan = replace(plan, entrants=tuple(one for one in plan.entrants if one.group == "The chapel"), places=inside)
    setup = plan.setup(campaign, plan.party(campaign))
    played = simulations.play(simulations.Simulation.of(setup, 1), range(150))
    assert 0.62 < ForecastStats(played, simulations.heroes_of(setup)).headline["Victory"].value < 0.88
    deaths = sum(any(fate.died for fate in one.fates.values()) for one in played)
    assert deaths < 0.15 * len(played)
