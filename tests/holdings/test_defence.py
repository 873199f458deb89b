from collections import Counter

from campaigns.acts.commands import commanding
from encounters import hooks, roster
from encounters.forecasts import simulations
from holdings.models import Defence
from play.fights.foes import foe_entrant
from play.fights.lookup import open_fight
from rules.common.forecast_stats import ForecastStats
from rules.common.refereeing.arrivals import End, Remove
from rules.common.refereeing.sheet_edits import EditSheet
from rules.registry import SYSTEMS
from tests.acts import last_act, offer, take_back
from tests.forms import OpenForm, words
from tests.holdings.stewards import misplace


def defended(home):
    home.act("stronghold", "defend")
    return Defence.objects.latest("pk").encounter.plan


def walls(home):
    return Counter(wall.kind for wall in defended(home).map.walls)


def test_only_what_stands_is_on_the_map(home):
    home.build("Palisade", adds="palisade", days=1)
    assert walls(home) == {}
    home.advance(1)
    gate = home.add("component", "Gate", stands="gate")
    assert walls(home) == {"window": 27, "door": 1}
    wall = home.add("component", "Wall", stands="wall")
    home.add("component", "Stakes", stands="palisade")
    home.edit(gate, marks=3)
    assert walls(home) == {"wall": 27}
    home.edit(wall, marks=3)
    assert walls(home) == {"window": 27}


def test_a_destroyed_gate_is_a_breach_in_its_wall(home):
    gate = home.add("component", "Gate", stands="gate", course="J4 J5")
    home.add("component", "Wall", stands="wall", course="J1 J9")
    assert walls(home) == {"wall": 7, "door": 1}
    home.edit(gate, marks=3)
    assert walls(home) == {"wall": 7}
    assert "the course of Gate" in words(home.editing(gate).send(course="north side"))
    misplace(home, gate)
    assert "the course of Gate" in home.act("stronghold", "defend", expect=400).text


def test_a_garrison_too_large_for_a_fight_is_refused(home):
    home.add("asset", "Host", count=9999, fights_as="spearman")
    home.act("stronghold", "defend", expect=400)
    assert not home.campaign.encounters.exists()


def test_the_garrison_fights_and_its_losses_are_confirmed_once(home, gm):
    guards, gate = home.add("asset", "Guard", count=3, fights_as="spearman"), home.add("component", "Gate")
    home.fund(10)
    assert [one.side for one in defended(home).entrants] == ["party"] * 3
    form = OpenForm(gm, gm.url("reckon", Defence.objects.get().pk))
    assert form.send({guards: 1}, plunder=11).status_code == 400
    form.save({guards: 2, gate: 3}, plunder=12, loot=5, items="Axe\nAxe")
    assert form.send().status_code == 404
    assert (home.all_records[guards].count, home.all_records[gate].marks, home.purse, home.stash) == (
        1,
        3,
        3,
        {"Axe": 2},
    )
    take_back(gm, home.campaign.ledger.get(item="Guard").act)
    assert (home.all_records[guards].count, home.all_records[gate].marks, home.purse, home.stash) == (3, 0, 10, {})
    form.save({guards: 2, gate: 3}, plunder=12, loot=5, items="Axe\nAxe")


def attacked(home):
    """A defence with one bandit at the gate."""
    home.act("stronghold", "defend")
    encounter = Defence.objects.latest("pk").encounter
    home.gm.command("add-foes", encounter.pk, "bandit", count=1)
    return encounter


def test_a_defence_is_fought_once_by_the_living_and_always_counted(home, gm):
    guards = home.add("asset", "Guard", count=3, fights_as="spearman")
    first, second = attacked(home), attacked(home)
    assert gm.command("start-fight", first.pk).status_code == 200
    fight, defence = first.fights.get(), Defence.objects.get(encounter=first)
    dead = list(defence.garrison)[:2]
    with commanding(fight.campaign_id) as campaign:
        resolver = open_fight(campaign, fight.pk)
        for step in (*[EditSheet(id, {"vitals.life": "dead"}) for id in dead], Remove(dead[0]), End("party")):
            resolver.interject(step)
        resolver.commit(None)
    ended = last_act(gm)
    for route, encounter in ("start-fight", first), ("start-fight", second), ("delete-encounter", first):
        assert "ount its cost first" in gm.command(route, encounter.pk).text
    OpenForm(gm, gm.url("reckon", defence.pk)).save()
    assert home.all_records[guards].count == 1
    assert "has been fought" in gm.command("start-fight", first.pk).text
    assert "cost is counted" in gm.command("reopen", fight.pk).text
    assert "cost is counted" in offer(gm, ended)

    gm.command("duplicate-encounter", first.pk)
    copy = home.campaign.encounters.first()
    assert gm.command("start-fight", copy.pk).status_code == 200
    board = open_fight(home.campaign, copy.fights.get().pk).live.board
    assert [one.side for one in board.fighters.values()].count("party") == 1
    assert "ount its cost first" in gm.command("start-fight", second.pk).text


def test_a_lost_facility_frees_its_space_and_shows_no_income(home, gm):
    mill = home.add("asset", "Mill", spaces=1, income=37)
    assert "1 used of 1" in (page := words(gm.visit("stronghold")))
    assert "Income a week 37" in page
    home.edit(mill, count=0)
    assert "0 used of 1" in (page := words(gm.visit("stronghold")))
    assert "Income a week" not in page
    assert "Mill Lost" in page
    home.build("Forge", adds="facility")


def test_the_forecast_shows_what_a_palisade_is_worth(home):
    home.add("asset", "Guard", count=3, fights_as="spearman")

    def forecast():
        plan = roster.with_added(defended(home), [foe_entrant(SYSTEMS["steel-age"].starters["bandit"])] * 4)
        setup = plan.setup(home.campaign, [])
        return ForecastStats(
            simulations.play(simulations.Simulation.of(setup), range(30)), simulations.heroes_of(setup)
        )

    in_the_open = forecast()
    home.add("component", "Palisade", stands="palisade")
    home.add("component", "Gate", stands="gate")
    behind_stakes = forecast()
    assert behind_stakes.victory.value > in_the_open.victory.value
    assert in_the_open.differences(behind_stakes)["Victory"].is_beyond_chance()


def test_the_forecast_takes_the_walls_and_the_garrison_as_they_now_are(home):
    guards = home.add("asset", "Guard", count=3, fights_as="spearman")
    gate = home.add("component", "Gate", stands="gate")
    defended(home)
    home.edit(guards, count=1)
    home.edit(gate, marks=2)
    plan = hooks.to_forecast(Defence.objects.get().encounter)
    assert (len(plan.entrants), plan.fortifications[0].marks) == (1, 2)
