"""Steel Age's part in the holdings."""

from rules.common.holdings.economy import Economy
from rules.steel_age.rest import DaysAtHome
from rules.steel_age.trials import Check


class SteelAgeEconomy(Economy):
    usual_guard = "spearman"
    usual_mark = 8

    def work(self, who: str, mark: int) -> Check:
        return Check(who, "construction", mark)

    def days_at_home(self, whom: tuple[str, ...], days: int) -> DaysAtHome:
        return DaysAtHome(whom, days)
