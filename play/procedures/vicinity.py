"""Who and what is around someone between fights. The `places` app supplies it."""

from collections.abc import Callable, Sequence
from typing import Protocol

from campaigns.models import Campaign
from rules.common.combat import Combatant
from rules.common.deeds import Deed
from rules.common.documents import Changes
from rules.common.setup import Entrant


class Vicinity(Protocol):
    key: str

    def bystanders(self) -> dict[str, Entrant]:
        """Those in view who aren't characters, ready for a procedure's board."""

    def bystander(self, id: str) -> Entrant | None:
        """As they now are, whether or not they are still in view."""

    def refuse_out_of_reach(self, target: str, feet: int | None) -> None: ...

    def refuse_in_vain(self, deeds: Sequence[Deed]) -> None:
        """Refuses only what the party can tell would do nothing."""

    def write(self, bystander: Combatant, changes: Changes, is_over: bool) -> None:
        """Store what a procedure has done to one."""

    def carry_out(self, deed: Deed) -> list[str]:
        """Gives what it reached, in words."""


FINDERS: list[Callable[[Campaign, str], Vicinity | None]] = []


def vicinity_of(campaign: Campaign, piece: str) -> Vicinity | None:
    return next((found for find in FINDERS if (found := find(campaign, piece))), None)
