"""Where a character comes from (LW-11)."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.common.entries import Endowed
from rules.last_war.sheet.dice_ladder import Die
from rules.last_war.sheet.effect_kinds import summarize
from rules.last_war.sheet.effect_rows import EffectRow


class Expression(EffectRow, frozen=True):
    """One of a Hybrid's picks."""

    name: Annotated[str, Meta(min_length=1, max_length=60)] = "Unnamed"
    category: Annotated[str, Meta(min_length=1, max_length=60)] = "Any"
    role: Literal["trait", "ability"] = "ability"


class Race(Endowed, frozen=True, kw_only=True):
    kind, noun, plural = "race", "Race", "Races"

    movement: Annotated[int, Meta(title="Movement in feet", ge=0, le=120, multiple_of=5)] = 30
    modes: Annotated[tuple[Literal["flight", "tunneling"], ...], Meta(title="Also moves by")] = ()
    support: Annotated[Die, Meta(title="Natural Support")] = 4
    expressions: Annotated[
        tuple[Expression, ...],
        Meta(title="A Hybrid's picks", max_length=40, description="One trait and one ability, of one category."),
    ] = ()

    @property
    def summary(self) -> str:
        parts = [
            self.movement != 30 and f"Movement {self.movement} ft",
            *[mode.title() for mode in self.modes],
            self.support > 4 and f"Support d{self.support}",
            summarize(self.abilities),
            self.expressions and "Picks a trait and an ability",
        ]
        return "; ".join(str(part) for part in parts if part)

    @property
    def categories(self) -> list[str]:
        return list(dict.fromkeys(expression.category for expression in self.expressions))

    def offers(self, category: str, role: str) -> list[str]:
        return [
            expression.name
            for expression in self.expressions
            if (expression.category, expression.role) == (category, role)
        ]


class Background(Endowed, frozen=True, kw_only=True):
    knowledge: Annotated[str, Meta(max_length=200, description="What needs no roll.")] = ""

    @property
    def summary(self) -> str:
        return summarize(self.abilities)


class Homeland(Background, frozen=True, kw_only=True):
    kind, noun, plural = "homeland", "Homeland", "Homelands"


class Profession(Background, frozen=True, kw_only=True):
    kind, noun, plural = "profession", "Profession", "Professions"

    tools: Annotated[str, Meta(max_length=200)] = ""
