"""Forecasts through their views, in real worker processes."""

import os
import re
import signal
import time
from html import unescape
from random import Random
from statistics import fmean, stdev

import pytest
from msgspec.structs import replace

from campaigns.acts.commands import commanding
from encounters import drafts
from encounters.forecasts import jobs, simulations, tuning
from encounters.forecasts.simulations import Simulation
from encounters.forecasts.variants import setup_of
from encounters.views import forecasts as views
from play.controllers import Controllers
from play.fights.lookup import find_fight, open_fight
from play.fights.resolver import FightResolver
from rules.common import forecast
from rules.common.forecast_stats import ForecastStats
from rules.common.refereeing.sheet_edits import EditSheet
from rules.engine import fog
from tests.characters.party import harm, take
from tests.encounters.building import Building
from tests.forms import words
from tests.rules.playing import play_out


@pytest.fixture(autouse=True)
def _own_jobs(monkeypatch):
    monkeypatch.setattr(jobs, "FIGHTS", 100)
    monkeypatch.setattr(jobs, "_jobs", {})
    monkeypatch.setattr("play.fights.resolver.DICE", Random(1))
    yield
    for job in jobs._jobs.values():
        job.is_dropped = True


@pytest.fixture
def hero(player):
    return take(player, "brannoch")


@pytest.fixture
def building(gm, hero):
    return Building(gm, bandit=2)


def until(look):
    deadline = time.monotonic() + 60
    while not (seen := look()):
        assert time.monotonic() < deadline
        time.sleep(0.03)
    return seen


def settled(gm, route, id, **query):
    """Polls as the page does."""
    return until(lambda: 'id="poll-' not in (response := gm.get(gm.url(route, id), query)).text and response)


def forecast_of(building, **query):
    return settled(building.gm, "forecast", building.pk, **query)


def simulation_of(building):
    return Simulation.of(setup_of(building.encounter.campaign, building.plan, rested=False))


class Endless(jobs.Job):
    def __init__(self, simulation):
        super().__init__()
        self.simulation, self.played = simulation, []

    def work(self):
        self.has_news.set()
        while True:
            self.play_more(self.simulation, self.played, len(self.played) + 5)


def endless(building, slot, question=None, campaign_id=None):
    simulation = simulation_of(building)
    return jobs.follow(campaign_id or building.gm.member.campaign_id, slot, question, lambda: Endless(simulation))


def test_it_shows_what_the_engine_gives(building, hero):
    expected = ForecastStats(simulations.play(simulation_of(building), range(100)), {hero.piece: hero.name})
    shown = words(forecast_of(building))
    assert f"{expected.difficulty.name} 100 fights" in shown
    for title, share in expected.headline.items():
        assert f"{title} {share.hits}% {share.span}" in shown
    assert all(text in shown for text in ("Brannoch", "Health lost", "simpler than players", "Easy from 95%"))


def test_it_starts_from_todays_wounds_or_from_full_health(building, gm, hero):
    fresh = forecast_of(building).context["figures"].victory
    harm(gm, hero, damage=9)
    assert forecast_of(building).context["figures"].victory.value < fresh.value
    assert forecast_of(building, rested="on").context["figures"].victory == fresh


def test_it_says_what_is_missing(gm, hero):
    assert "A place to explore" in words(forecast_of(Building(gm)))


def test_a_stalemate_is_shown_as_one(building, monkeypatch):
    monkeypatch.setattr(jobs, "FIGHTS", 3)
    building.draw("window", (10, 0), (10, 14))
    assert "3 fights were still undecided after 50 rounds" in words(forecast_of(building))


def test_the_links_lead_to_the_fights_that_were_counted(building, gm, monkeypatch):
    response = forecast_of(building)
    figures = response.context["figures"]
    links = [unescape(link) for link in re.findall(r'<a href="([^"]+)"', response.text)]
    for link, number in zip(links, (figures.typical, figures.worst), strict=True):
        counted, log = figures.fights[number], words(gm.get(link))
        assert re.findall(r"Round (\d+)", log)[-1] == str(counted.rounds)
        assert ("The party has won" in log) == (counted.outcome == "party")
    assert gm.visit("watch", building.pk, 100).status_code == 404
    monkeypatch.setattr(views, "MOST_LINES", 3)
    assert "only its first 3 lines" in words(gm.get(links[0]))


@pytest.fixture
def duel(gm, player):
    fighter = take(player, "wick")
    building = Building(gm, **{"bandit-captain": 1})
    building.do("place-token", id=fighter.piece, x=15, y=7)
    return building


def test_a_duels_forecast_agrees_with_the_same_duel_at_the_live_table(duel):
    """The live table's menus and prompts play each duel, with dice that the forecast never sees."""
    expected = ForecastStats(simulations.play(simulation_of(duel), range(1000)), {})
    fight, ends = duel.start(), []
    opening = setup_of(fight.campaign, duel.plan, rested=False)
    for _ in range(80):
        board = play_out(FightResolver(fight, fight.campaign.system.begin(opening)).live).board
        ends.append((float(board.outcome == "party"), board.round))
    assert 0.1 < expected.victory.value < 0.9
    for seen, mean in zip(zip(*ends, strict=True), (expected.victory.value, expected.mean_rounds), strict=True):
        assert fmean(seen) == pytest.approx(mean, abs=3 * stdev(seen) / len(seen) ** 0.5)


def test_with_the_same_dice_a_duel_through_the_pages_is_the_forecasts_own(duel, gm, monkeypatch):
    (counted,) = simulations.play(simulation_of(duel), range(1))
    # A die that waits for its player is drawn later than the rest of its batch.
    monkeypatch.setattr(Controllers, "rolls_by_hand", lambda controllers, owner: False)
    monkeypatch.setattr("play.fights.resolver.DICE", forecast._dice(1, counted.number))
    fight = duel.start()
    while not (table := FightResolver(find_fight(fight.campaign, fight.pk))).live.is_over:
        assert gm.command("answer", fight.pk, token=table.live.prompts[0].token).status_code == 204
    board, ((piece, fate),) = table.live.board, counted.fates.items()
    assert (board.outcome, board.round) == (counted.outcome, counted.rounds)
    assert board.pieces[piece].sheet.health - board.pieces[piece].health == fate.loss


def test_the_odds_from_here_follow_the_fight_and_leave_it_alone(building, gm, player, hero):
    fight = building.start()
    before = settled(gm, "odds-from-here", fight.pk).context["figures"].victory
    assert open_fight(fight.campaign, fight.pk).fight.head_id == fight.head_id
    table = open_fight(fight.campaign, fight.pk)
    table.interject(EditSheet(hero.piece, {"vitals.health": 1}))
    table.commit(None)
    assert settled(gm, "odds-from-here", fight.pk).context["figures"].victory.value < before.value
    assert player.visit("odds-from-here", fight.pk).status_code == 403


def test_a_stale_job_is_dropped_and_a_current_one_is_shared(building):
    first = endless(building, "slot", "before")
    assert endless(building, "slot", "before") is first
    second = endless(building, "slot", "after")
    assert until(lambda: first.is_done)
    assert not second.is_done


@pytest.mark.parametrize(("limit", "trouble"), [("ABANDONED", ""), ("LONGEST", "It was stopped after")])
def test_a_job_stops_when_nobody_asks_or_it_runs_too_long(building, monkeypatch, limit, trouble):
    job = endless(building, "slot")
    monkeypatch.setattr(jobs, limit, 0)
    until(lambda: job.is_done)
    assert job.trouble[:20] == trouble


def test_one_too_many_waits_its_turn_and_other_campaigns_do_not(building, gm):
    running = [endless(building, str(slot)) for slot in range(jobs.A_CAMPAIGN)]
    refused = gm.visit("forecast", building.pk).text
    assert "3 forecasts running" in refused
    assert 'id="poll-' in refused
    assert not endless(building, "slot", campaign_id=999).is_done
    running[0].is_dropped = True
    assert "100 fights" in words(forecast_of(building))


def test_a_killed_worker_is_replaced_and_no_fight_is_lost(building):
    worker, job = jobs.in_a_worker(os.getpid), endless(building, "slot")
    assert worker != os.getpid()
    os.kill(worker, signal.SIGTERM)
    so_far = len(job.played)
    until(lambda: endless(building, "slot") is job and len(job.played) > so_far + 20)
    assert [fight.number for fight in job.played[: so_far + 20]] == list(range(so_far + 20))
    assert jobs.in_a_worker(os.getpid) != worker


def test_tuning_proposes_a_number_that_gives_the_difficulty(gm, hero, monkeypatch):
    monkeypatch.setattr(tuning, "LOOKS", (30, 100))
    building = Building(gm, bandit=1)
    response = settled(gm, "tune", building.pk, difficulty="Dire", kind="Bandit")
    best, tried = response.context["best"], dict(response.context["tried"])
    assert best > 1
    assert abs(tried[best].victory.value - 0.5) == min(abs(one.victory.value - 0.5) for one in tried.values())
    assert best - 1 in tried or best + 1 in tried
    building.do("number-foes", kind="Bandit", count=best)
    assert len(building.names) == best
    assert forecast_of(building).context["figures"].victory == tried[best].victory


def test_tuning_says_when_no_number_will_do(gm, hero):
    building = Building(gm, **{"fen-wyrm": 2})
    assert "at least one kind" in words(settled(gm, "tune", building.pk, difficulty="Easy"))
    assert "No number of them makes it Easy" in words(
        settled(gm, "tune", building.pk, difficulty="Easy", kind="Fen wyrm")
    )


def test_comparing_tells_a_real_difference_from_none(building, gm):
    Building(gm, bandit=7)
    harder = settled(gm, "compare", building.pk, variant=f"encounter:{building.pk + 1}")
    assert re.search(r"Victory [^A-Z]+ Beyond chance", words(harder))
    # Nobody is wounded, so this is the same fight, and with the same dice it goes the same way.
    same = settled(gm, "compare", building.pk, variant="rested")
    assert re.search(r"Victory [^A-Z]+ 0 Within chance", words(same))
    assert same.context["ours"].fights == same.context["theirs"].fights


def test_every_change_on_offer_changes_the_fight(building, gm, hero, friend):
    take(friend, "maren")
    harm(gm, hero, damage=2)
    offered = views.variants(building.encounter, rested=False)
    assert {"more:Bandit", "fewer:Bandit", f"without:{hero.piece}", "switch:snap_shots"} < set(offered)
    assert (
        len({simulation_of(building), *(Simulation.of(variant.setup()) for variant in offered.values())})
        == len(offered) + 1
    )
    assert "no longer applies" in words(settled(gm, "compare", building.pk, variant="more:Dragon"))


def test_the_builder_and_the_odds_from_here_both_forecast_the_fog(duel, gm):
    (foe,) = duel.plan.entrants
    duel.do("place-token", id=foe.id, x=1, y=1)
    with commanding(gm.member.campaign_id):
        encounter = duel.encounter
        drafts.save(encounter, replace(encounter.plan, map=fog.with_fog(encounter.plan.map, [(1, 1)])))
    assert "comes into view" in words(gm.visit("watch", duel.pk, 0))
    assert "No fight reached the limit of 150 rounds" in words(settled(gm, "odds-from-here", duel.start().pk))
