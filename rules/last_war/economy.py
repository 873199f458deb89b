from typing import Any

from rules.common.holdings.economy import Economy
from rules.engine.steps import Step


class LastWarEconomy(Economy):
    usual_guard = "militia"
    usual_mark = 4

    def work(self, who: str, mark: int) -> Step[Any]:
        raise NotImplementedError

    def days_at_home(self, whom: tuple[str, ...], days: int) -> Step[Any]:
        raise NotImplementedError
