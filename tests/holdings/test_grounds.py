"""A holding's ground as a place, and the damage that a fight does there."""

import re
from collections import Counter

import pytest

from holdings.models import Defence
from places.visit import current_visit
from tests.characters.party import take
from tests.forms import words
from tests.holdings.stewards import misplace
from tests.play.tables import Table

DOOR = re.compile(r'class="door" d="M(?!0 \.5H1")')
"""On the map, and not in its key."""


class Siege(Table):
    def __init__(self, home):
        self.gm, self.heroes, self.id = home.gm, {}, home.campaign.fights.first().pk


@pytest.fixture
def gate(home, player):
    take(player, "brannoch")
    home.add("component", "Wall", stands="wall")
    return home.add("component", "Gate", stands="gate", integrity=2)


def walls(map):
    return Counter(wall.kind for wall in map.walls)


def test_the_party_goes_there_and_the_ground_follows_the_components(home, gate, player):
    home.act("stronghold", "visit", by=player, expect=409)
    home.act("stronghold", "visit")
    assert walls(current_visit(home.campaign).map) == {"wall": 27, "door": 1}
    assert player.get(player.url("stage")).status_code == 200
    home.edit(gate, marks=2)
    assert walls(current_visit(home.campaign).map) == {"wall": 27}
    for course in "north side", "A1 CA90":
        assert "t a square of this map" in words(home.editing(gate).send(course=course))
    home.edit(gate, marks=0)
    misplace(home, gate)
    assert walls(current_visit(home.campaign).map) == {"wall": 27}
    assert not home.campaign.encounters.get().plan.map.walls


def fight_on_the_ground(home):
    home.act("stronghold", "map")
    encounter = home.campaign.encounters.get()
    home.gm.command("add-foes", encounter.pk, "bandit", count=1)
    home.act("stronghold", "visit")
    home.gm.command("place-fight", drawn_in=[home.campaign.encounters.get().plan.entrants[0].id])


def defence(home):
    home.act("stronghold", "defend")
    encounter = Defence.objects.get().encounter
    home.gm.command("add-foes", encounter.pk, "bandit", count=1)
    home.gm.command("start-fight", encounter.pk)


@pytest.mark.parametrize("begin", [fight_on_the_ground, defence])
def test_a_breach_opens_the_way_and_is_written_back_until_it_is_undone(home, gate, player, begin):
    begin(home)
    siege = Siege(home)
    (door,) = siege.live.board.grid.doors
    assert door in siege.page(home.gm)
    assert DOOR.search(siege.page(player))
    for _ in range(2):
        siege.rule("damage_fortification", target=gate, damage=9)
    assert not siege.live.board.grid.doors
    assert door not in siege.page(home.gm)
    assert not DOOR.search(siege.page(player))
    siege.rule("end", winner="party")
    assert home.all_records[gate].marks == 2
    siege.undo()
    assert home.all_records[gate].marks == 0
    siege.undo()
    assert door in siege.live.board.grid.doors
    siege.rule("end", winner="party")
    assert home.all_records[gate].marks == 1
    home.gm.command("reopen", siege.id)
    assert siege.live.board.ended is None
    siege.rule("end", winner="party")
    assert home.all_records[gate].marks == 1


def test_a_defence_starts_with_the_walls_as_they_then_are(home, gate):
    home.act("stronghold", "defend")
    encounter = Defence.objects.get().encounter
    home.gm.command("add-foes", encounter.pk, "bandit", count=1)
    home.edit(gate, marks=2)
    home.gm.command("start-fight", encounter.pk)
    assert walls(Siege(home).live.board.grid.map) == {"wall": 27}


def test_a_ground_holds_every_course_and_cant_be_shrunk_from_under_one(home, gm):
    home.add("component", "Long wall", stands="wall", course="AD1 AD21")
    home.act("stronghold", "visit")
    ground = home.campaign.encounters.get()
    assert (ground.plan.map.width, ground.plan.map.height) == (29, 20)
    refusal = gm.command("choose-map", ground.pk, width=20, height=20)
    assert "cut off Long wall, which needs a map of 29 × 20" in refusal.text
    assert home.campaign.encounters.get().plan.map == ground.plan.map
    assert walls(current_visit(home.campaign).map) == {"wall": 20}
