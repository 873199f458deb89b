"""Techniques and spells, as the catalogue holds them."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from rules.common.entries import Endowed
from rules.last_war.sheet.dice_ladder import Die, Tier, tier_of
from rules.last_war.sheet.effect_kinds import DamageType, Tag, summarize
from rules.last_war.sheet.effect_rows import EffectRows
from rules.last_war.sheet.items import Feet
from rules.last_war.sheet.skills import Defense, Skill

Cost = Annotated[int, Meta(ge=0, le=99)]
_RESOLUTIONS = {
    "automatic": "Automatic",
    "test": "A Test",
    "contest": "A Contest",
    "attack": "A Damage Pool",
}


class Learnable(Endowed, frozen=True, kw_only=True):
    """A Technique or a spell: what fills a slot (LW-61)."""

    skill: Annotated[Skill, Meta(description="It is rolled, and its Tallies pay for this.")] = "force"
    requires: Annotated[Die, Meta(title="Required Skill die")] = 4
    prerequisite: Annotated[str, Meta(max_length=60, description="The name of a Technique that must be known.")] = ""
    cost: Annotated[
        Cost | None, Meta(title="Printed cost in Tallies", description="Leave it empty to use the threshold.")
    ] = None
    other_bank: Annotated[Skill | None, Meta(title="Also charges the bank of")] = None
    other_cost: Annotated[Cost, Meta(title="Tallies from that bank")] = 0
    action: Literal["action", "bonus_action", "reaction", "passive"] = "action"
    stamina: Cost = 0
    mana: Annotated[Cost, Meta(description="For a spell, on top of its tier's.")] = 0
    range: Annotated[Feet, Meta(title="Range in feet", description="0 for the weapon's, or for oneself.")] = 0
    targets: Literal["enemy", "ally", "self"] = "enemy"
    area: Annotated[Feet, Meta(title="Radius in feet", description="0 for one target.")] = 0
    resolution: Annotated[str, Meta(extra={"choices": _RESOLUTIONS})] = "automatic"
    defenses: Annotated[tuple[Defense, ...], Meta(description="None ticked means Evade, Block or Withstand.")] = ()
    uses: Annotated[Cost, Meta(description="0 for no limit.")] = 0
    resets: Annotated[
        Literal["fight", "short_rest", "long_rest", "full_rest"], Meta(title="Uses come back after a")
    ] = "full_rest"

    def flaws(self) -> Iterator[tuple[str, str]]:
        if self.action == "passive":
            return
        triggers = {ability.when for ability in self.abilities}
        if self.resolution == "attack" and self.targets != "enemy":
            yield "targets", "A Damage Pool could then hit only friends. Choose Enemy."
        if "wounding_hit" in triggers and self.resolution != "attack":
            yield "abilities", "Only a Damage Pool can make a Damaging Hit. Choose “On a hit” or “When used”."
        if "always" in triggers:
            yield "abilities", "“Always” works only for what is Passive. Choose “When used”."


class Technique(Learnable, frozen=True, kw_only=True):
    kind, noun, plural = "technique", "Technique", "Techniques"

    tier: Annotated[Tier | None, Meta(description="Leave it empty to go by its required die.")] = None
    accessible: Annotated[bool, Meta(title="Accessible: it can be a Starter")] = False

    @property
    def rank(self) -> int:
        return self.tier or tier_of(self.requires)

    @property
    def summary(self) -> str:
        price = [self.stamina and f"{self.stamina} Stamina", self.mana and f"{self.mana} Mana"]
        parts = [f"{self.skill.title()} d{self.requires}", self.action.replace("_", " ").title(), *price]
        return ", ".join(str(part) for part in (*parts, summarize(self.abilities)) if part)


class Spell(Learnable, frozen=True, kw_only=True):
    """A spell, at its base tier (LW-32)."""

    kind, noun, plural = "spell", "spell", "Spells"

    skill: Annotated[Skill, Meta(title="Casting Skill")] = "invoke"
    tier: Annotated[Tier, Meta(title="Base tier")] = 1
    die: Annotated[Die, Meta(title="Channel die", description="For a damaging spell.")] = 8
    type: Annotated[DamageType, Meta(title="Damage type")] = "rend"
    tags: tuple[Tag, ...] = ()
    extra_dice: Annotated[bool, Meta(title="Each 3 Mana buys another channel die")] = False
    persistent: bool = False
    upcast: Annotated[EffectRows, Meta(title="Effects for each tier above its base")] = ()

    @property
    def rank(self) -> int:
        return self.tier

    @property
    def summary(self) -> str:
        parts = [
            f"Tier {self.tier} {self.skill.title()}",
            self.resolution == "attack" and f"d{self.die} {self.type.title()}",
            self.range and f"{self.range} ft",
            self.area and f"{self.area} ft radius",
            self.persistent and "Persistent",
            summarize(self.abilities),
        ]
        return ", ".join(str(part) for part in parts if part)
