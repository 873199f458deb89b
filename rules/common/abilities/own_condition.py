"""A condition that the GM has made."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from rules.common.abilities.model import Ability, ActiveEffect, Duration
from rules.common.emblems import EMBLEMS
from rules.common.entries import HIDDEN, Endowed


def names_a_foe(abilities: Iterable[Ability]) -> bool:
    return any(effect.does in ("summon", "form") for one in abilities for effect in one.effects)


class OwnCondition(Endowed, frozen=True, kw_only=True):
    """Whoever has it has its abilities."""

    kind, noun, plural = "condition", "condition", "Conditions"

    icon: Annotated[str, Meta(extra={"choices": EMBLEMS})] = "sun"
    lasts: Annotated[Duration, HIDDEN] = Duration("never")
    """Unless whatever gives it says otherwise."""

    secret: Annotated[
        bool, Meta(title="Only GMs can read its entry", description="Players still see its name on whoever has it.")
    ] = False

    @property
    def is_secret(self) -> bool:
        return self.secret or names_a_foe(self.abilities)

    @property
    def as_given(self) -> ActiveEffect:
        return ActiveEffect(self.name, self.id, self.icon, abilities=self.abilities, lasts=self.lasts)
