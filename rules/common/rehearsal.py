"""What the boards that forecasts play on have in common. They are never stored, and live play never uses one."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Generic

from rules.common.battlefield import Battlefield, C
from rules.common.combat import Outcome
from rules.common.sides import Side


class KeepsWhoIsUp(Battlefield[C], Generic[C], kw_only=True):
    """Goes before a system's board among a class's bases, if all its rules call `recount` when someone falls or rises.

    That class must give `kept_up` a field, since a struct can inherit fields along only one line.
    """

    if TYPE_CHECKING:
        kept_up: dict[Side, Sequence[C]] = {}

    def up_on(self, side: Side) -> Sequence[C]:
        if side not in self.kept_up:
            self.kept_up[side] = Battlefield.up_on(self, side)
        return self.kept_up[side]

    @property
    def outcome(self) -> Outcome | None:
        if not self.ended and self.up_on("party") and self.up_on("foes"):
            return None
        return super().outcome

    def recount(self, fallen: C | None = None) -> None:
        if fallen is None:
            self.kept_up = {}
        elif fallen.side in self.kept_up:
            self.kept_up[fallen.side] = without(fallen, self.kept_up[fallen.side])


def without(fallen: C, fighters: Sequence[C]) -> list[C]:
    """A new list, since a rule may be going through the old one."""
    return [fighter for fighter in fighters if fighter is not fallen]
