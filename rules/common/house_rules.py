"""What a GM has added to the book, as a fight or a procedure needs it."""

from typing import Literal

from msgspec import Struct

from rules.common.abilities.model import Ability, ActiveEffect


class StandingAbility(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    ability: Ability
    side: Literal["", "party", "foes"] = ""
    """Empty for everyone."""


class HouseRules(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    conditions: tuple[ActiveEffect, ...] = ()
    """The GM's own, each as it is when first given."""
    standing: tuple[StandingAbility, ...] = ()
    skills: tuple[str, ...] = ()
    """The keys of those that the GM has added."""

    def granted_to(self, side: str) -> list[ActiveEffect]:
        held = [one.ability for one in self.standing if one.side in ("", side)]
        return [ActiveEffect(ability.name, abilities=(ability,), granted=True) for ability in held]
