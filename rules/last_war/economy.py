from typing import Any

from rules.common.holdings.economy import Economy
from rules.common.setup import Document
from rules.engine.steps import Step
from rules.last_war.career import STARTING_GOLD


class LastWarEconomy(Economy):
    usual_guard = "militia"
    usual_mark = 4

    def starting_purse(self, sheet: Document) -> int:
        return STARTING_GOLD[sheet["career"]["renown"]]

    def work(self, who: str, mark: int) -> Step[Any]:
        raise NotImplementedError

    def days_at_home(self, whom: tuple[str, ...], days: int) -> Step[Any]:
        raise NotImplementedError
