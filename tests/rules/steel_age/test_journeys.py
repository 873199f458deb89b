"""Journeys, hunger and the weather (SA-100 to SA-107)."""

import pytest

from rules.common.clock import DAY, HOUR
from rules.common.documents import plain
from rules.common.things import Thing, stacked
from rules.engine.errors import Illegal
from rules.steel_age.downtime.hunger import Eat, rations_of
from rules.steel_age.downtime.rest import DaysAtHome
from rules.steel_age.downtime.travel.journey import Journey
from tests.rules.steel_age.helpers import BLEEDING, HIGH, LOW, between_fights, hero

DAWN = 6 * HOUR
NAMES = ("Ada", "Bo", "Cy")


def fed(name, rations=9, edits=None, **person):
    things = plain(stacked([Thing("Iron rations", rations)])) if rations else {}
    return hero(name, edits={"things": things} | (edits or {}), **person)


def travel(*party, dice=(), clock=DAWN, **route):
    party = party or [fed(name, health=5) for name in NAMES]
    return between_fights([Journey(tuple(one.id for one in party), **route)], *party, dice=dice, clock=clock)


def outlook(*party, **route):
    board = between_fights([], *party, clock=DAWN).board
    return Journey(tuple(one.id for one in party), **route).outlook(board).splitlines()


@pytest.mark.parametrize(
    ("route", "dice", "hours"),
    [
        ({"miles": 12}, [], 4),
        ({"miles": 36}, [], 28),
        ({"miles": 36, "mounted": True}, [], 8),
        ({"miles": 18, "pace": "careful"}, [], 8),
        ({"miles": 3, "weather": "storm"}, [], 2),
        ({"miles": 6, "ground": "forest"}, [HIGH], 4),
        ({"miles": 6, "ground": "forest", "mounted": True}, [LOW], 6),
        ({"miles": 30, "ground": "water"}, [HIGH], 8),
        ({"miles": 12, "sleeps_there": True}, [], 24),
        ({"miles": 0}, [], 24),
    ],
)
def test_how_long_it_takes(route, dice, hours):
    assert travel(dice=dice, **route).board.clock == DAWN + hours * HOUR


@pytest.mark.parametrize(("start", "end"), [(18, 24 + 8), (21, 24 + 10), (3, 10)])
def test_nobody_marches_in_the_dark(start, end):
    assert travel(miles=12, clock=start * HOUR).board.clock == end * HOUR


def test_the_fallen_are_carried_at_half_speed():
    party = fed("Ada"), fed("Bo", edits={"vitals.health": 0, "vitals.life": "stable"})
    assert travel(*party, miles=6).board.clock == DAWN + 4 * HOUR


@pytest.mark.parametrize(
    ("party", "route", "why"),
    [
        ([fed("Ada"), fed("Bo", edits=BLEEDING)], {}, "Bleeding Out"),
        ([fed("Bo", edits={"vitals.health": 0})], {}, "on their feet"),
        ([fed("Ada")], {"miles": 24 * 14 + 1}, "over 14 days"),
    ],
)
def test_a_journey_that_cannot_be_made(party, route, why):
    with pytest.raises(Illegal, match=why):
        travel(*party, **route)


@pytest.mark.parametrize(
    ("food", "left", "health", "hunger"), [("full", 21, 9, ""), ("half", 24, 5, "Underfed"), ("provided", 27, 9, "")]
)
def test_each_night_takes_food_and_gives_sleep(food, left, health, hunger):
    party = travel(miles=72, food=food).board.fighters
    assert (rations_of(party.values()), party["Ada"].health, party["Ada"].sheet.upkeep.hunger) == (left, health, hunger)


def test_food_is_shared():
    party = travel(fed("Ada", 0), fed("Bo", 2), miles=0).board.fighters.values()
    assert (rations_of(party), [one.sheet.upkeep.hunger for one in party]) == (0, ["", ""])


@pytest.mark.parametrize(
    ("nights", "state"), [(2, ("Underfed", 1, 5)), (3, ("Starving", 2, 4)), (9, ("Starving", 2, 1))]
)
def test_going_without(nights, state):
    ada = travel(fed("Ada", 0, health=5), miles=24 * nights + 1, nights="roof", dice=[LOW]).board.fighters["Ada"]
    assert (ada.sheet.upkeep.hunger, ada.lingering_fatigue, ada.health) == state


def test_a_forager_feeds_the_two_hungriest_each_day():
    party = travel(*[fed(name, 0) for name in NAMES], miles=49, dice=[HIGH]).board.fighters.values()
    assert [one.sheet.upkeep.hunger for one in party] == ["", "Underfed", ""]


@pytest.mark.parametrize(("meals", "hunger"), [(1, "Underfed"), (2, "")])
def test_each_days_food_mends_one_step(meals, hunger):
    ada = fed("Ada", 2, {"upkeep.starving": True})
    for steps in [Eat("Ada")] * meals, [DaysAtHome(("Ada",), meals)]:
        assert between_fights(steps, ada).board.fighters["Ada"].sheet.upkeep.hunger == hunger


@pytest.mark.parametrize(
    ("ada", "why"), [(fed("Ada"), "isn't hungry"), (fed("Ada", 0, {"upkeep.underfed": True}), "no food")]
)
def test_no_meal_is_wasted_or_conjured(ada, why):
    with pytest.raises(Illegal, match=why):
        between_fights([Eat("Ada")], ada)


@pytest.mark.parametrize(("miles", "fatigue"), [(36, [1, 3, 1]), (72, [1, 4, 1])])
def test_a_forced_march_tires_and_shortens_the_night(miles, fatigue):
    party = travel(miles=miles, pace="forced", dice=[HIGH, LOW, HIGH]).board.fighters.values()
    assert [(one.lingering_fatigue, one.health) for one in party] == [(one, 5) for one in fatigue]


@pytest.mark.parametrize(("nights", "state"), [("watches", (4, 5)), ("roof", (3, 7))])
def test_the_weather_wears_down_whoever_fails(nights, state):
    ada, bo, _ = travel(miles=48, weather="cold", nights=nights, dice=[HIGH, LOW, HIGH]).board.fighters.values()
    assert [(one.lingering_fatigue, one.health) for one in (ada, bo)] == [(0, 7), state]


@pytest.mark.parametrize(("nights", "health"), [("watches", 5), ("unwatched", 7)])
def test_two_are_too_few_to_keep_watch_and_sleep(nights, health):
    assert travel(fed("Ada", health=5), fed("Bo"), miles=0, nights=nights).board.fighters["Ada"].health == health


def test_the_outlook_gives_the_arrival_the_food_and_the_odds():
    party = fed("Ada", 1, skills={"survival": "skilled"}), fed("Bo", 0, toughness=10)
    assert outlook(*party, miles=24, ground="forest", weather="cold", danger="high") == [
        "They arrive on day 2, 14:00.",
        "They need 2 rations, and carry only 1.",
        "Finding the way: Ada 42%. If lost, day 3, 14:00.",
        "Foraging for 2 a day: Ada 72%.",
        "Enduring the weather: Ada 28%, Bo 58%.",
        "Short nights: too few to share the watches.",
        "Trouble in the night: 33%. The watch notices it: 28%.",
    ]


@pytest.mark.parametrize(
    ("nights", "dice", "is_caught"), [("watches", [HIGH], False), ("watches", [LOW], True), ("unwatched", [], True)]
)
def test_trouble_halts_the_journey_in_its_watch(nights, dice, is_caught):
    live = travel(miles=96, danger="low", nights=nights, dice=[[(3, 2, 1), (3,)], *dice])
    assert live.board.clock == 2 * DAY + 2 * HOUR
    assert ["unaware" in one.conditions for one in live.board.fighters.values()] == [is_caught] * 3
    told = " ".join(event.for_players.text for event in live.events if event.for_players)
    assert "48 miles still to go" in told
    assert "Trouble comes on" not in told
