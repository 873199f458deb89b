"""The catalogue's kinds that hold a GM's additions to the book. Every system has them."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.common import own_skills
from rules.common.abilities.own_condition import OwnCondition, names_a_foe
from rules.common.entries import HIDDEN, Endowed, Entry
from rules.common.house_rules import StandingAbility

_SIDES = {"": "Everyone", "party": "The party and its allies", "foes": "The foes"}


class KeptOverruling(Struct, frozen=True, forbid_unknown_fields=True):
    tool: Annotated[str, Meta(max_length=80)]
    """The key of one of the system's rulings."""
    values: Annotated[dict[str, Any], Meta(max_length=60)] = {}
    """What its form starts with. The form checks them, so they need no upgrade."""


class HouseRule(Endowed, frozen=True, kw_only=True):
    kind, noun, plural = "house-rule", "house rule", "House rules"

    text: Annotated[str, Meta(title="The ruling", max_length=2000, extra={"long": True})] = ""
    beside: Annotated[
        str,
        Meta(
            title="Noted beside",
            description="Results that use that rule cite this one too.",
            max_length=12,
            extra={"source": "book-rule"},
        ),
    ] = ""
    side: Annotated[Literal["", "party", "foes"], Meta(title="Who has its abilities", extra={"choices": _SIDES})] = ""
    secret: Annotated[bool, Meta(title="Kept from players", description="A rule for the foes alone always is.")] = False
    overruling: Annotated[KeptOverruling | None, HIDDEN] = None

    @property
    def anchor(self) -> str:
        """Its place on the Rules page."""
        return f"house-{self.id}"

    @property
    def is_secret(self) -> bool:
        return self.is_hidden or self.secret or self.side == "foes" or names_a_foe(self.abilities)

    @property
    def holders(self) -> str:
        return _SIDES[self.side]

    @property
    def summary(self) -> str:
        parts = [self.beside and f"Beside {self.beside}", self.abilities and self.holders]
        return " · ".join(str(part) for part in [*parts, self.overruling and "A kept overruling"] if part)

    @property
    def standing(self) -> list[StandingAbility]:
        return [StandingAbility(replace(one, name=one.name or self.name), self.side) for one in self.abilities]


class OwnSkill(Entry, frozen=True, kw_only=True):
    kind, noun, plural = "own-skill", "skill", "Added skills"

    name: Annotated[str, Meta(min_length=1, max_length=own_skills.MAX_NAME, title="Name")]
    rests_on: Annotated[str, Meta(title="Rolled with", max_length=20, extra={"source": "skill-base"})] = ""

    @property
    def key(self) -> str:
        return str(own_skills.OwnSkillKey(self.name, self.rests_on))

    @property
    def summary(self) -> str:
        return f"Rolled with {self.rests_on.replace('_', ' ').title()}" if self.rests_on else ""

    def flaws(self) -> Iterator[tuple[str, str]]:
        if not re.fullmatch(own_skills.NAME, self.name):
            yield "name", "A skill's name can't have a full stop or brackets in it."


HOUSE_TYPES: tuple[type[Entry], ...] = (OwnCondition, HouseRule, OwnSkill)
