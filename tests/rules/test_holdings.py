from random import Random

import pytest
from msgspec.structs import replace

from rules.common.holdings import structures
from rules.common.holdings.all_records import AllRecords, reassessed, stage_of, with_status
from rules.common.holdings.days import Days
from rules.common.holdings.records import Asset, Charter, Commission, Component, Project, Settlement, Stronghold, Threat
from rules.engine.errors import Illegal

DOOR = Component(id="door", name="Door")
HOST = Threat(id="host", name="Host")


def estate(*records, **settings):
    return AllRecords.of(
        [Charter(id="charter", name="Settings", **settings), Stronghold(id="home", name="Home"), *records]
    )


def town(*tiers, **details):
    settlement = Settlement(id="town", name="Town", **details)
    for day, tier in tiers:
        settlement = reassessed(replace(settlement, tier=tier), day)
    return settlement


@pytest.mark.parametrize(
    ("door", "blow", "marks"),
    [
        ({}, {"damage": 8}, 0),
        ({}, {"damage": 9}, 1),
        ({}, {"damage": 16, "interaction": "resist"}, 0),
        ({}, {"damage": 17, "interaction": "resist"}, 1),
        ({}, {"damage": 5, "interaction": "weak"}, 1),
        ({}, {"damage": 99, "interaction": "immune"}, 0),
        ({"marks": 1}, {"damage": 40}, 2),
        ({"braces": (6,)}, {"damage": 14}, 0),
        ({"braces": (6,)}, {"damage": 14, "braced": False}, 1),
        ({"braces": (6,), "marks": 2}, {"damage": 15}, 3),
    ],
)
def test_a_blow_above_durability_makes_one_mark(door, blow, marks):
    struck = structures.damaged(replace(DOOR, **door), **blow)
    assert (struck.marks, structures.is_destroyed(struck)) == (marks, marks == 3)


def test_a_sword_is_no_use_on_masonry():
    with pytest.raises(Illegal, match="massive"):
        structures.damaged(replace(DOOR, massive=True), 99, by_hand=True)


def test_a_repair_removes_one_mark_from_what_still_stands():
    assert structures.mended(replace(DOOR, marks=2)).marks == 1
    for marks in (0, 3):
        with pytest.raises(Illegal):
            structures.mended(replace(DOOR, marks=marks))


@pytest.mark.parametrize(
    ("tiers", "today", "stock"),
    [
        ([], 5, 0),
        ([(5, 3)], 5, 3),
        ([(0, 1), (10, 3)], 16, 1),
        ([(0, 1), (10, 3)], 17, 3),
        ([(0, 4), (60, 2)], 60, 2),
        ([(0, 4), (10, 1), (12, 4)], 18, 1),
        ([(0, 4), (10, 1), (12, 4)], 19, 4),
        pytest.param([(1, 2), (8, 4), (2, 1)], 30, 1, id="set again after days were undone"),
    ],
)
def test_stock_lags_a_rise_and_follows_a_fall(tiers, today, stock):
    assert estate().stock_tier(town(*tiers), today) == stock


def test_the_lag_can_be_changed_and_stock_withheld():
    assert estate(stock_days=0).stock_tier(town((1, 1), (10, 3)), 10) == 3
    assert estate().stock_tier(town((1, 3), withheld=True), 10) == 0


@pytest.mark.parametrize(("days", "opposed", "improvements", "stage"), [(16, 3, 0, 1), (17, 3, 1, 3), (60, 0, 0, 6)])
def test_the_threat_grows_with_unopposed_days_and_improvements(days, opposed, improvements, stage):
    works = [Project(id=f"p{n}", name="Work", status="under way") for n in range(improvements)]
    held = Days(estate(replace(HOST, opposed=True), *works), 0, 0, opposed).estate
    held["host"] = replace(held["host"], opposed=False)
    assert stage_of(Days(held, 0, opposed, days - opposed).estate["host"]) == stage


def test_a_threat_without_a_pace_moves_only_by_hand():
    assert stage_of(replace(HOST, pace=0, unopposed_days=70, improvements=3, pushed=2)) == 2


def test_income_comes_before_upkeep_which_never_overdraws():
    assets = Asset(id="guard", name="Guard", upkeep=8), Asset(id="mill", name="Mill", income=5)
    passed = Days(estate(*assets, town(income=100)), 3, 1, 14)
    assert [(one.day, one.coins) for one in passed.happenings] == [(8, 5), (8, -8), (15, 5), (15, 0)]
    assert (passed.purse, passed.happenings[-1].text) == (5, "The upkeep of Guard goes unpaid.")


def test_days_come_to_the_same_however_they_are_split():
    hall = Project(id="hall", name="Hall", at="home", days=9, status="under way", adds="facility", income=3, spaces=2)
    start = estate(HOST, hall, town((1, 1), (2, 3)))
    whole, first = Days(start, 0, 2, 20), Days(start, 0, 2, 8)
    rest = Days(first.estate, first.purse, 10, 12)
    assert (rest.estate, rest.purse, first.happenings + rest.happenings) == (whole.estate, 6, whole.happenings)
    assert (whole.estate.stronghold.spaces, whole.estate.spaces_used("home"), start["hall"]) == (3, 1, hall)


@pytest.mark.parametrize(("now", "then"), [("offered", "completed"), ("declined", "accepted"), ("failed", "completed")])
def test_a_commission_skips_no_step_and_never_goes_back(now, then):
    with pytest.raises(Illegal):
        with_status(Commission(id="charge", name="Charge", status=now), then)


def _busy_estate(random):
    numbers = random.randrange
    found = [Charter(id="charter", name="Rules", stock_days=numbers(12)), Stronghold(id="home", name="Home")]
    for n in range(3):
        tiers = tuple(sorted((numbers(60), numbers(1, 5)) for _ in range(3)))
        found += [
            Project(
                id=f"p{n}", name=f"P{n}", at="home", days=numbers(1, 70), status="under way", adds="facility", upkeep=4
            ),
            Asset(id=f"a{n}", name=f"A{n}", income=numbers(5), upkeep=numbers(9)),
            Threat(id=f"t{n}", name=f"T{n}", pace=numbers(20), pushed=numbers(-3, 3), opposed=not numbers(3)),
            Settlement(id=f"s{n}", name=f"S{n}", tier=tiers[-1][1], tiers=tiers),
        ]
    return AllRecords.of(found)


@pytest.mark.parametrize("seed", range(20))
def test_many_days_at_once_are_the_same_as_one_at_a_time(seed):
    estate, purse, happenings = _busy_estate(Random(seed)), 30, []
    at_once = Days(estate, purse, 5, 60)
    for today in range(5, 65):
        day = Days(estate, purse, today, 1)
        estate, purse, happenings = day.estate, day.purse, happenings + day.happenings
    assert (at_once.estate, at_once.purse, at_once.happenings) == (estate, purse, happenings)
    towns = estate.all(Settlement)
    risen = [
        day for day in range(6, 66) for town in towns if estate.stock_tier(town, day) > estate.stock_tier(town, day - 1)
    ]
    assert [one.day for one in happenings if one.text.startswith("Stock")] == risen


def test_a_week_of_very_many_payments_has_one_line_for_each_kind():
    mills = [Asset(id=f"a{n}", name=f"Mill {n}", income=1, upkeep=2) for n in range(40)]
    estate = AllRecords.of([Charter(id="charter", name="Rules"), Stronghold(id="home", name="Home"), *mills])
    week = Days(estate, 1, 1, 7)
    assert [(one.text, one.coins) for one in week.happenings] == [
        ("Income from Mill 0, Mill 1 and 38 others", 40),
        ("Upkeep of Mill 0, Mill 1 and 18 others", -40),
        ("The upkeep of Mill 20, Mill 21 and 18 others goes unpaid.", 0),
    ]
    assert week.purse == 1
