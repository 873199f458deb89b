"""How Mastery takes part in the party's holdings: work, and time that passes."""

from rules.common.holdings.economy import Economy
from rules.mastery.downtime.checks import Trial
from rules.mastery.downtime.rest import DaysAtHome, TimePasses


class MasteryEconomy(Economy):
    usual_guard = "town-guard"
    usual_mark = 6

    def work(self, who: str, mark: int) -> Trial:
        return Trial(who, "intelligence", "craft", mark)

    def time_passing(self, whom: tuple[str, ...], minutes: int) -> TimePasses:
        return TimePasses(whom, minutes)

    def days_at_home(self, whom: tuple[str, ...], days: int) -> DaysAtHome:
        return DaysAtHome(whom, days)
