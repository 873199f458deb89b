import pytest

from rules.common import forecast
from rules.common.entries import Foe
from rules.common.forecast_stats import ForecastStats
from rules.registry import SYSTEMS
from tests.benchmarks.ratings import victory


@pytest.fixture(params=SYSTEMS.values(), ids=SYSTEMS)
def system(request):
    return request.param


def test_the_party_wins_the_demo_about_three_times_in_four(system):
    played = list(forecast.play(system, system.begin(system.demo()[1]), 1, range(600)))
    assert ForecastStats(played, {}).victory.value == pytest.approx(0.75, abs=0.07)


def test_every_starter_foe_is_rated(system):
    assert [entry.id for entry in system.starter_entries() if isinstance(entry, Foe) and not entry.rating] == []


def test_a_rating_is_where_the_party_stops_winning():
    system = SYSTEMS["steel-age"]
    bear = next(entry for entry in system.starter_entries() if entry.id == "cave-bear")
    assert (
        victory(system, bear, bear.rating - 1, 150).interval[1]
        > 0.5
        > victory(system, bear, bear.rating, 150).interval[0]
    )
