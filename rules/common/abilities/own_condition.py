"""A condition that the GM has made."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from rules.common.abilities.model import Ability, ActiveEffect, Duration
from rules.common.abilities.sentences import duration_in_words
from rules.common.emblems import EMBLEMS
from rules.common.entries import HIDDEN, Endowed
from rules.common.own_skills import skill_name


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
        return self.is_hidden or self.secret or names_a_foe(self.abilities)

    @property
    def summary(self) -> str:
        if self.lasts.ends == "roll" and self.lasts.save:
            return f"Lasts until shaken off with {skill_name(self.lasts.save.skill).replace('_', ' ')}"
        return f"Lasts {duration_in_words(self.lasts)}" if self.lasts.ends != "now" else ""

    @property
    def as_given(self) -> ActiveEffect:
        return ActiveEffect(self.name, self.id, self.icon, abilities=self.abilities, lasts=self.lasts)
