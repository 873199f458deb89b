"""Where a game system has its say in the holdings."""

from abc import ABC, abstractmethod
from typing import Any

from rules.common.holdings.records import Quest, Shop, Ware
from rules.common.setup import Document
from rules.engine.steps import Step


class Economy(ABC):
    usual_guard: str
    """The starter foe that hired guards fight as."""
    usual_mark: int
    """What a check of work is set against unless the GM says otherwise."""

    @abstractmethod
    def work(self, who: str, mark: int) -> Step[Any]:
        """The check to repair or reinforce. It leaves its result in the board's `passed`."""

    @abstractmethod
    def days_at_home(self, whom: tuple[str, ...], days: int) -> Step[Any]:
        """Moves the clock on by whole days, with whatever healing they bring."""

    def time_passing(self, whom: tuple[str, ...], minutes: int) -> Step[Any] | None:
        """Moves the clock on with no rest, for a system in which that alone changes people."""
        return None

    def pay(self, quest: Quest, sheet: Document) -> int:
        """What one participant gets."""
        return quest.reward

    def price(self, ware: Ware, shop: Shop) -> int:
        return ware.price
