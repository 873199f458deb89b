"""Putting things on a map in the builder."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from encounters.features.doors import doors_of, with_map, with_settings
from encounters.map_editing import resized, stroke
from encounters.plans import Plan
from files.maps import uvtt
from rules.common.checks import Check
from rules.common.features import DoorSettings
from rules.engine.lights import Light, Lighting
from rules.engine.maps import BattleMap, Wall
from tests.deleted import erase
from tests.encounters.building import Building
from tests.files.cartography import picture, two_rooms
from tests.forms import words

LOCKED = DoorSettings("locked", key="Iron key")


def png(width=40):
    return SimpleUploadedFile("idol.png", picture(width, 40))


def test_each_kind_is_placed_by_a_tap_and_saving_its_form_changes_nothing(gm):
    building = Building(gm)
    for x, kind in enumerate(["prop", "person", "trap", "trigger", "pin", "exit", "light"]):
        building.put(kind, (x, 0))
        building.put(kind, (x, 0))
        before = building.plan
        building.tap((x + 0.5, 0.5)).save()
        assert building.plan == before
    assert (len(before.features), before.lighting.lights) == (6, (Light((6.5, 0.5), 4),))
    listed = words(gm.visit("encounters"))
    assert "Place 1 prop, 1 person, 1 trap, 1 trigger, 1 pin, 1 exit · 20 × 14" in listed
    assert ("Bring the party" in listed, "Start" in listed) == (True, False)


def test_a_trapped_chest_is_filled_moved_erased_and_brought_back(gm):
    building = Building(gm)
    building.put("prop", (5, 5)).save(things="2 knives\nA wax seal", coins=12)
    trap = building.put("trap", (5, 5))
    assert "can't be read as dice" in words(trap.send(harm="7"))
    trap.save(harm="2d6", avoid_difficulty=(hardest := list(gm.member.campaign.system.checks.difficulties)[-1]))
    chest, trap = building.plan.features
    assert {(one.label, bool(one.entry)) for one in chest.things.values()} == {
        ("Knife ×2", True),
        ("A wax seal", False),
    }
    assert (chest.coins, trap.harm, trap.avoid, trap.find) == (12, "2d6", Check("", hardest), Check())
    assert "A chest A trap" in words(building.tap((5.5, 5.5)).response)
    assert "off the map" in building.attempt("move-feature", chest.id, x=20, y=1).text
    building.do("move-feature", chest.id, x=19, y=13)
    building.do("choose-map", width=10, height=10)
    assert [one.at for one in building.plan.features] == [(9, 9), (5, 5)]
    building.draw("erase", (5.5, 5.5), (5.5, 5.5))
    assert [one.id for one in building.plan.features] == [chest.id]
    building.do("undo-plan")
    assert building.plan.features[1] == trap


def test_both_leaves_of_a_gate_are_barred_from_the_far_side(gm):
    building = Building(gm)
    building.draw("wall", (8, 0), (8, 14))
    building.draw("door", (8, 3), (8, 5))
    building.tap((8.1, 3.5)).save(fastening="barred")
    plan = building.plan
    assert plan.doors == dict.fromkeys(doors_of(plan.map), DoorSettings("barred", barred_from=(8, 3)))
    building.tap((7.9, 4.5)).save()
    assert all(plan.doors[id].can_lift_bar(door, (8, 4)) for id, door in doors_of(building.plan.map).items())
    building.tap((7.9, 4.5)).save(fastening="")
    assert building.plan.doors == {}


@pytest.mark.parametrize("ends", [((4, 2), (4, 3)), ((4, 2), (4, 4)), ((4.1004, 2), (4.1004, 3))])
def test_a_door_keeps_its_id_and_lock_until_it_is_erased(ends):
    door = Wall("w2", *ends, door=True)
    plan = with_settings(Plan(BattleMap(9, 9, (Wall("w1", (4, 0), (4, 2)), door))), door, LOCKED)
    for tool, start, end in [("wall", (3, 2), (4, 2)), ("erase", (4, 0.5), (4, 0.5)), ("door", (4, 2), (4, 3))]:
        plan = resized(with_map(plan, stroke(plan.map, tool, start, end)), plan.map.width + 1, 8)
        assert "w2" in plan.doors
        assert plan.doors == dict.fromkeys(doors_of(plan.map), LOCKED)
    assert with_map(plan, stroke(plan.map, "window", (4, 2), (4, 4))).doors == {}


def test_an_exit_makes_its_way_back_and_outlives_the_place_that_it_led_to(gm):
    cellar, inn = Building(gm), Building(gm)
    inn.put("exit", (5, 5)).save(destination=f"{cellar.encounter.key}:")
    inn.tap((5.5, 5.5)).save()
    (down,), (up,) = inn.plan.features, cellar.plan.features
    assert (down.leads_to, down.arrives_at) == (cellar.encounter.key, up.id)
    assert (up.leads_to, up.arrives_at) == (inn.encounter.key, down.id)
    attic = Building(gm)
    attic.put("exit", (1, 1)).save(destination=f"{inn.encounter.key}:{down.id}")
    assert [one.leads_to for one in inn.plan.features] == [cellar.encounter.key, attic.encounter.key]
    cellar.do("delete-encounter")
    inn.tap((5.5, 5.5)).save()
    assert inn.plan.features[0] == down
    erase(gm, cellar.encounter)
    assert (inn.plan.features[0].leads_to, inn.plan.features[0].arrives_at) == ("", "")


def test_a_picture_is_the_gms_and_goes_only_when_nothing_has_it(gm, player):
    building, other, pictures = Building(gm), Building(gm), gm.member.campaign.pictures
    building.put("person", (1, 1)).save(upload=png())
    assert player.visit("picture", first := pictures.get().key).status_code == 404
    building.tap((1.5, 1.5)).save(upload=png(50))
    other.do("delete-encounter")
    erase(gm, other.encounter)
    building.do("undo-plan")
    assert (building.plan.features[0].picture, pictures.count()) == (first, 2)
    building.do("duplicate-encounter")
    building.do("delete-encounter")
    assert pictures.count() == 2
    erase(gm, building.encounter)
    assert pictures.get().key == first


def test_a_foes_light_is_typed_in_feet(gm):
    building = Building(gm, bandit=1)
    building.form("entrant", "Bandit").save(light=20, group="Guards", sees_in_dark="on")
    building.form("entrant", "Bandit").save()
    assert [(one.light, one.group, one.sees_in_dark) for one in building.plan.entrants] == [(4, "Guards", True)]


def test_a_maps_lights_and_darkness_come_in():
    spots = [(3.5, 13.25, 4, 1), (3.5, 13.25, "6", 1), (4, 13, 900, 1), (90, 13, 4, 1), (5, 13, 4, 0), (6, 13, 0, 1)]
    lights = [{"position": {"x": x, "y": y}, "range": reach, "intensity": glow} for x, y, reach, glow in spots]
    file = two_rooms(lights=[*lights, None], environment={"ambient_light": "ff1a1a2e"})
    assert uvtt.read(file).lighting == Lighting(True, (Light((2, 1), 30), Light((1.5, 1.25), 6)))
    assert uvtt.read(two_rooms()).lighting == Lighting()
