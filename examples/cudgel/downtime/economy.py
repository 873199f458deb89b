"""The game's part in the holdings."""

from examples.cudgel.downtime.procedures import Check
from rules.common.holdings.economy import Economy


class CudgelEconomy(Economy):
    usual_guard = "lout"
    usual_mark = 5

    def work(self, who: str, mark: int) -> Check:
        return Check(who, mark)
