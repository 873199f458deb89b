"""A condition that the GM has made."""

from typing import Annotated

from msgspec import Meta

from rules.common.abilities.model import ActiveEffect, Duration
from rules.common.emblems import EMBLEMS
from rules.common.entries import HIDDEN, Endowed


class OwnCondition(Endowed, frozen=True, kw_only=True):
    """Whoever has it has its abilities."""

    kind, noun, plural = "condition", "condition", "Conditions"

    icon: Annotated[str, Meta(extra={"choices": EMBLEMS})] = "sun"
    lasts: Annotated[Duration, HIDDEN] = Duration("never")
    """Unless whatever gives it says otherwise."""

    @property
    def as_given(self) -> ActiveEffect:
        return ActiveEffect(self.name, self.id, self.icon, abilities=self.abilities, lasts=self.lasts)
