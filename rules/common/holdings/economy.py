"""Where a game system has its say in the holdings."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from rules.common.clock import DAY
from rules.common.documents import Changes
from rules.common.holdings.records import Quest
from rules.common.holdings.trade import Deal
from rules.common.passing_time import PassTime
from rules.common.setup import Document
from rules.common.things import Thing
from rules.engine.steps import Step


class Economy(ABC):
    usual_guard: str
    """The starter foe that hired guards fight as."""
    usual_mark: int
    """What a check of work is set against unless the GM says otherwise."""
    currency: str = ""
    """What a new campaign's money is called, if the rules name it."""
    goods: tuple[str, ...] = ()
    """The kinds of catalogue entry that characters buy. With any, procedures are told their `Surroundings`."""
    kit_allowance: int | None = 250
    """What a new character's gear may be worth, unless the GM allows more. None if the rules charge for it."""

    @abstractmethod
    def work(self, who: str, mark: int) -> Step[Any]:
        """The check to repair or reinforce. It leaves its result in the board's `passed`."""

    def days_at_home(self, whom: tuple[str, ...], days: int) -> Step[Any]:
        """Moves the clock on by whole days, with whatever healing they bring."""
        return self.time_passing(whom, days * DAY)

    def time_passing(self, whom: tuple[str, ...], minutes: int) -> Step[Any]:
        """Moves the clock on with no rest."""
        return PassTime(whom, minutes)

    def pay(self, quest: Quest, sheet: Document) -> int:
        """What one participant gets."""
        return quest.reward

    def quest_terms(self, quest: Quest) -> str:
        """What a quest gives beyond its written reward, in words."""
        return ""

    def quest_done(self, whom: tuple[str, ...], quest: Quest) -> Step[Any] | None:
        """What completing it does to those who have just been paid."""
        return None

    def starting_purse(self, sheet: Document) -> int:
        return 0

    def on_joining(self, sheet: Document) -> Changes:
        """What a new character's sheet must remember of the kit that the starting purse has paid for."""
        return {}

    def tier_of(self, thing: Thing) -> int:
        """The stock tier that a settlement needs to sell it (HO-10)."""
        return 1

    def offer(self, value: int, black_market: bool) -> Decimal:
        """What a shop pays for things that are worth this much in all."""
        return Decimal(value // (4 if black_market else 2))

    def premium(self, sheet: Any, black_market: bool) -> int:
        """The percentage that this seller adds to a shop's offer."""
        return 0

    def take_in(self, sheet: Document, amount: Decimal) -> tuple[int, Changes]:
        """The whole coins that an offer puts in a seller's purse, and where their character keeps any part of one."""
        return int(amount), {}

    def haggle(self, who: str, deal: Deal) -> Step[Any] | None:
        """The step that rolls for a better offer and then makes the sale, in a game that has one."""
        return None

    def windfall(self, board: Any, who: str) -> Step[Any] | None:
        """What follows, if anything, when the ledger has made someone richer. Asked only if there are `goods`."""
        return None

    def statement(self, board: Any, who: str) -> dict[str, Any]:
        """For a sheet's templates, the figures that depend on the purse. Asked only if there are `goods`."""
        return {}

    def commission_warning(self, party: Sequence[Document]) -> str:
        """Why this party isn't yet the kind to be given a settlement."""
        return ""

    def heeds_warning(self, switches: Sequence[str]) -> bool:
        """Whether that warning bars the commission."""
        return False

    def reach_hint(self, party: Sequence[Document]) -> str:
        return ""

    def weakness(self, switches: Sequence[str]) -> float:
        """What a Weakness multiplies the damage to a component by."""
        return 2
