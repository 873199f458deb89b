"""Foes of several squares in the builder, in an export and in a place."""

import json

import pytest

from encounters import exports
from encounters.map_editing import resized
from rules.common.spacing import squares_of
from rules.engine.errors import Illegal
from rules.engine.maps import BattleMap, Wall
from tests.characters.party import take
from tests.encounters.building import Building
from tests.encounters.test_placing import stand
from tests.places.delves import Delve
from tests.play.tables import foe

DOUBLE_DOOR = BattleMap(
    16, 8, (Wall("north", (8, 0), (8, 3)), Wall("door", (8, 3), (8, 5), door=True), Wall("south", (8, 5), (8, 8)))
)


@pytest.fixture
def building(gm, player):
    take(player, "brannoch")
    building = Building(gm, bandit=1)
    building.form("entrant", "Bandit").save({"size": "3"})
    stand(building, "Bandit", 10, 5)
    return building


def test_the_builder_refuses_whatever_would_cut_or_overlap_it(building):
    building.draw("wall", (5, 0), (5, 4))
    assert "fit at D2: a wall" in stand(building, "Bandit", 3, 1).text
    assert "the map ends there" in stand(building, "Bandit", 18, 1).text
    assert "M8 is taken" in stand(building, "Brannoch", 12, 7).text
    assert "run through Bandit" in building.attempt("stroke", tool="wall", x=12, y=0, to_x=12, to_y=6).text
    assert building.everyone["Bandit"].at == (10, 5)


def test_copies_and_a_smaller_map_leave_each_its_own_squares(building):
    building.do("copy-entrant", building.everyone["Bandit"].id)
    for plan in building.plan, resized(building.plan, 12, 7):
        assert len([square for square in squares_of(plan.entrants) if plan.map.holds(square)]) == 18


def test_an_export_keeps_its_size_and_is_refused_where_it_does_not_fit(building, gm):
    file = gm.visit("export-encounter", building.pk).json()
    assert exports.read(json.dumps(file).encode()).entrants[-1].size == 3
    file["entrants"][-1]["at"] = [19, 0]
    with pytest.raises(Illegal, match="the map ends there"):
        exports.read(json.dumps(file).encode())


def test_in_a_place_it_is_seen_by_any_square_and_holds_a_door_open(gm, player):
    troll = foe("bandit", (8, 0), size=4, traits=("unaware",))
    delve = Delve(gm, {player: ("brannoch", (0, 3))}, troll, map=DOUBLE_DOOR)
    assert 'data-size="4"' not in delve.page(player)
    delve.send(gm, "use-door", door="door", open="1")
    assert not delve.visit.grid.sight[(0, 3), troll.at]
    assert 'data-size="4"' in delve.page(player)
    assert "a wall" in delve.send(gm, "walk", piece=troll.id, x=7, y=3, put=1, expect=400).text
    delve.edit(entrants=(troll := foe("bandit", (10, 3), size=2),))
    delve.send(gm, "walk", piece=troll.id, x=7, y=3, put=1)
    assert "in the doorway" in delve.send(gm, "use-door", door="door", expect=400).text
