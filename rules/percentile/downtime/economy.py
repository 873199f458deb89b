"""Percentile's part in the holdings."""

from rules.common.holdings.economy import Economy
from rules.percentile.downtime.checks import SimpleTest
from rules.percentile.downtime.rest import DaysAtHome


class PercentileEconomy(Economy):
    usual_guard = "watchman"
    usual_mark = 20

    def work(self, who: str, mark: int) -> SimpleTest:
        """A Trade Test at +40, less what it is set against."""
        return SimpleTest(who, "trade", 40 - mark)

    def days_at_home(self, whom: tuple[str, ...], days: int) -> DaysAtHome:
        return DaysAtHome(whom, days)
