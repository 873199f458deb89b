"""Where a character comes from (LW-11)."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.common.entries import Entry
from rules.last_war.effects import Effects, in_words
from rules.last_war.ladder import Die


class Race(Entry, frozen=True, kw_only=True):
    kind, noun, plural = "race", "Race", "Races"

    movement: Annotated[int, Meta(title="Movement in feet", ge=0, le=120, multiple_of=5)] = 30
    modes: Annotated[tuple[Literal["flight", "tunneling"], ...], Meta(title="Also moves by")] = ()
    support: Annotated[Die, Meta(title="Natural Support")] = 4
    effects: Effects = ()

    @property
    def summary(self) -> str:
        return in_words(self.effects)


class Background(Entry, frozen=True, kw_only=True):
    knowledge: Annotated[str, Meta(max_length=200, description="What needs no roll.")] = ""
    effects: Effects = ()

    @property
    def summary(self) -> str:
        return in_words(self.effects)


class Homeland(Background, frozen=True, kw_only=True):
    kind, noun, plural = "homeland", "Homeland", "Homelands"


class Profession(Background, frozen=True, kw_only=True):
    kind, noun, plural = "profession", "Profession", "Professions"

    tools: Annotated[str, Meta(max_length=200)] = ""
