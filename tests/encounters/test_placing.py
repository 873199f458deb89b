"""Where everyone stands in an encounter, and the walls between them."""

from math import dist

import pytest
from msgspec.structs import replace

from encounters.drafts import save
from encounters.plans import Placement
from tests.characters.party import take
from tests.encounters.building import Building
from tests.forms import words


@pytest.fixture
def building(gm, player):
    take(player, "brannoch")
    return Building(gm, bandit=1)


def stand(building, name, x, y, **more):
    return building.attempt("place-token", id=building.everyone[name].id, x=x, y=y, **more)


def test_a_newcomer_stands_by_the_party(building, friend):
    stand(building, "Brannoch", 10, 1, facing="S")
    take(friend, "wick")
    wick = building.everyone["Wick"]
    assert (dist(wick.at, (10, 1)), wick.facing) == (1, "S")


def test_another_party_takes_the_places_of_the_one_that_it_was_laid_out_for(building, friend):
    take(friend, "wick")
    places = {"cfar": Placement((9, 0), "S"), "caway": Placement((12, 13), "N")}
    save(building.encounter, replace(building.plan, places=places))
    building.do("add-foes", "bandit", count=1)
    assert [Placement(one.at, one.facing) for one in list(building.everyone.values())[:2]] == list(places.values())


@pytest.mark.parametrize("name", ["Brannoch", "Bandit"])
def test_no_wall_runs_through_a_token(building, name):
    stand(building, name, 5, 5)
    refusal = building.attempt("stroke", tool="wall", x=4, y=4, to_x=8, to_y=8)
    assert f"That would run through {name}, at F6" in refusal.text
    stand(building, name, 5, 4)
    building.draw("wall", (4, 4), (8, 8))
    assert "A wall runs through F6" in stand(building, name, 5, 5).text


def test_a_forecast_says_when_walls_part_the_sides(building, gm):
    stand(building, "Bandit", 15, 5)
    building.wall_in(15, 5)
    said = words(gm.get(gm.url("forecast", building.pk)))
    assert "The sides can't meet. Walls separate the party from Bandit (P6)." in said
    assert "Hopeless" not in said
