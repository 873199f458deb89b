"""Steel Age's part in the holdings."""

from rules.common.holdings.economy import Economy
from rules.steel_age.downtime.checks import Check
from rules.steel_age.downtime.rest import DaysAtHome


class SteelAgeEconomy(Economy):
    usual_guard = "spearman"
    usual_mark = 8

    def work(self, who: str, mark: int) -> Check:
        return Check(who, "construction", mark)

    def days_at_home(self, whom: tuple[str, ...], days: int) -> DaysAtHome:
        return DaysAtHome(whom, days)
