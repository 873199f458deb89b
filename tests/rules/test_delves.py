"""A place's groups of foes, played in a row."""

import pytest
from msgspec.structs import replace

from rules.common.combat import Fate
from rules.common.delves.groups import Stop, groups_in, in_order
from rules.common.delves.party import Camp
from rules.common.delves.playing import Delve, Delver, Run
from rules.common.delves.stats import LegStats, change_from_resting
from rules.common.documents import changed
from rules.common.forecast import SimulatedFight
from rules.common.obstacles import DoorSettings, Obstacles
from rules.common.setup import WAITING, Entrant
from rules.engine import fog
from rules.engine.lights import Lighting
from rules.engine.maps import BattleMap, Wall
from rules.registry import SYSTEMS

STEEL_AGE = SYSTEMS["steel-age"]
ROOMS = BattleMap(
    48,
    7,
    tuple(
        wall
        for x in (8, 28)
        for wall in (
            Wall(f"n{x}", (x, 0), (x, 3)),
            Wall(f"d{x}", (x, 3), (x, 4), door=True),
            Wall(f"s{x}", (x, 4), (x, 7)),
        )
    ),
)
"""Three rooms in a row, with their doors in the fourth row."""


def foe(id, at, **fields):
    return Entrant(id, id, "foes", {}, at, **fields)


def delver(system, *groups, **fields):
    """The demo's party, against one of its foes on each of these squares."""
    demo = system.demo()[1]
    party = [one for one in demo.entrants if one.side == "party"]
    heroes = [replace(one, at=(1, row)) for row, one in enumerate(party)]
    sheet = next(one.sheet for one in reversed(demo.entrants) if one.side == "foes")
    foes = [[Entrant(f"f{x}-{y}", "Foe", "foes", sheet, (x, y), wave=WAITING) for x, y in group] for group in groups]
    setup = replace(demo, map=ROOMS, entrants=(*heroes, *[one for group in foes for one in group]), **fields)
    ids = tuple(tuple(one.id for one in group) for group in foes)
    return Delver(system, Delve(setup, ids, tuple(group[0] for group in groups)))


def first_meeting(delver):
    meeting = delver.meetings[0, 0, frozenset(delver.group_of)]
    return meeting.entrants[0].at, delver.walks[0][meeting.pace].opened


def test_foes_are_grouped_by_name_or_else_by_room_and_met_nearest_first():
    foes = [foe("a", (40, 1)), foe("b", (27, 3)), foe("c", (28, 3), group="Priests"), foe("d", (24, 0))]
    foes += [foe("e", (9, 0), group="Priests"), foe("f", (45, 5)), foe("g", (26, 3), wave=-1)]
    groups = groups_in(ROOMS, foes)

    def ids(*stops):
        return ["".join(one.id for one in group.foes) + group.rest for group in in_order(groups, stops, ROOMS, (0, 0))]

    assert ids() == ["bd", "ce", "af"]
    assert ids(Stop("foe:f", "!"), Stop("foe:gone"), Stop("foe:a")) == ["af!", "ce", "bd"]


def test_the_sides_meet_where_they_first_see_each_other():
    assert first_meeting(delver(STEEL_AGE, [(20, 3)])) == ((7, 3), {"d8"})
    assert first_meeting(delver(STEEL_AGE, [(20, 3)], lighting=Lighting(is_dark=True))) == ((19, 3), {"d8"})


def test_foes_on_the_way_are_fought_first_and_only_once():
    run = delver(STEEL_AGE, [(45, 3)], [(15, 3)]).play(0, ("", ""))
    assert [leg.fought for leg in run.legs] == [{0, 1}, set()]


def test_foes_who_hear_join_unless_they_are_locked_in():
    def fought(**fields):
        played = delver(STEEL_AGE, [(27, 3), (27, 2), (27, 4)], [(28, 1)], lighting=Lighting(is_dark=True), **fields)
        return set().union(*[played.play(number, ("", "")).legs[0].fought for number in range(3)])

    assert fought() == {0, 1}
    assert fought(obstacles=Obstacles({"d28": DoorSettings("locked")})) == {0}


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_harm_is_carried_on_and_each_rest_is_the_systems_own(system):
    played = delver(system, [(15, 2), (15, 4)], [(45, 3)])
    weary = [played.play(number, ("", "")) for number in range(6)]
    arrivals = [LegStats(weary, stop, {}).legs for stop in (0, 1)]
    assert any(leg.arrival != arrivals[0][0].arrival for leg in arrivals[1])
    for kind in system.recovery.rests:
        rested = [played.play(number, ("", kind.id)) for number in range(6)]
        assert [run.legs[0] for run in rested] == [run.legs[0] for run in weary]
        assert [leg.arrival for leg in LegStats(rested, 1, {}).legs] != [leg.arrival for leg in arrivals[1]]


@pytest.mark.parametrize(
    ("id", "dying"),
    [
        ("steel-age", {"vitals.health": 0, "vitals.life": "bleeding"}),
        ("mastery", {"vitals.health": 0, "vitals.life": "unconscious", "vitals.timer": 3}),
        ("percentile", {"vitals.wounds": 2, "vitals.bleeding": 1}),
    ],
)
def test_the_dying_are_tended_by_the_systems_procedures(id, dying):
    system = SYSTEMS[id]
    camp = Camp(system, system.demo()[1])
    sheets, patient = {id: one.sheet for id, one in camp.side.items()}, next(iter(camp.side))
    sheets[patient] = changed(sheets[patient], dying)
    assert system.emergency(system.sheet(sheets[patient]))
    after = [camp.tend(sheets, 0, frozenset(), seed) for seed in range(5)]
    assert not any(system.emergency(system.sheet(party.sheets[patient])) for party in after)
    assert any(patient in party.up for party in after)


def test_a_third_short_rest_in_a_day_is_refused():
    system = SYSTEMS["last-war"]
    played = delver(system, [(15, 3)])
    party, taken = played.fresh, 0
    while party := played.camp.rest(party, system.recovery.rest("short"), taken):
        taken += 1
    assert taken == 2


def test_a_rest_is_credited_only_beyond_chance():
    def runs(deaths):
        return [Run(SimulatedFight(n, "party", 1, {"a": Fate(True, n < deaths, 0)}), []) for n in range(100)]

    heroes = {"a": "A"}
    assert change_from_resting(runs(40), runs(35), heroes) is None
    change = change_from_resting(runs(40), runs(12), heroes)
    assert (change.title, change.without.value, change.rested.value) == ("Any death", 0.4, 0.12)
    assert change_from_resting(runs(40), runs(12), heroes, skipping=40) is None


def test_the_sides_meet_only_where_the_fog_draws_back_from_the_foes():
    clear = delver(STEEL_AGE, [(20, 3)])
    fogged = replace(clear.delve.setup, map=fog.stroke(ROOMS, "fog-room", (20, 3), (20, 3)))
    misty = Delver(STEEL_AGE, replace(clear.delve, setup=fogged))
    assert (first_meeting(clear)[0], first_meeting(misty)[0]) == ((7, 3), (20 - fog.SIGHT, 3))
    assert misty.play(0, [""]).whole.outcome == "party"
