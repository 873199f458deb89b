"""Equipment (LW-70)."""

from typing import Annotated

from msgspec import Meta

from rules.common.entries import Carriable
from rules.common.things import Thing, Wear, figure_in
from rules.last_war.sheet.dice_ladder import Die, Tier
from rules.last_war.sheet.effect_kinds import DamageType, Tag, summarize
from rules.last_war.sheet.skills import Affinity, Skill

Feet = Annotated[int, Meta(ge=0, le=600)]


class Item(Carriable, frozen=True, kw_only=True):
    tier: Tier = 1
    price: Annotated[int, Meta(title="Price in Gold", ge=0, le=1_000_000)] = 0
    carry: Annotated[int, Meta(ge=0, le=99, description="When stowed.")] = 1
    imperishable: bool = False

    def _summary(self, *figures: object) -> str:
        return ", ".join(str(part) for part in (*figures, summarize(self.abilities)) if part)


class Weapon(Item, frozen=True, kw_only=True):
    kind, noun, plural = "weapon", "weapon", "Weapons"
    is_used_in_attacks = True

    affinity: Affinity = "might"
    skill: Skill = "force"
    die: Die = 6
    count: Annotated[int, Meta(title="How many dice", ge=0, le=6)] = 1
    type: Annotated[DamageType, Meta(title="Damage type")] = "wound"
    tags: tuple[Tag, ...] = ()
    reach: Annotated[Feet, Meta(title="Reach or range in feet")] = 5
    requires: Annotated[Die, Meta(title="Requirement, in its Affinity")] = 4
    blocks: Annotated[bool, Meta(title="Can Block")] = False

    @property
    def summary(self) -> str:
        pool = self.affinity.title()
        if self.count:
            pool += f" + {self.count}d{self.die}"
        return self._summary(
            f"{pool} {self.type.title()}", self.reach > 5 and f"{self.reach} ft", self.blocks and "Blocks"
        )


UNARMED = Weapon(id="unarmed", name="Unarmed", count=0, tags=("bludgeoning",), imperishable=True)
"""The weapon that everyone has (LW-20)."""


class Armor(Item, frozen=True, kw_only=True):
    kind, noun, plural = "armor", "armor", "Armor"

    support: Die = 6
    requires: Annotated[Die, Meta(title="Might Requirement")] = 4

    @property
    def summary(self) -> str:
        return self._summary(f"Support d{self.support}", self.requires > 4 and f"needs Might d{self.requires}")


class Shield(Item, frozen=True, kw_only=True):
    kind, noun, plural = "shield", "shield", "Shields"

    die: Die = 6

    @property
    def summary(self) -> str:
        return self._summary(f"Block up to d{self.die}")


class Focus(Item, frozen=True, kw_only=True):
    kind, noun, plural = "focus", "Focus", "Foci"

    @property
    def summary(self) -> str:
        return self._summary(f"Tier {self.tier}")


class Supply(Item, frozen=True, kw_only=True):
    """Any other item. One with an ability "When used" is used up."""

    kind, noun, plural = "supply", "supply or tool", "Supplies and tools"

    @property
    def is_consumable(self) -> bool:
        return any(ability.when == "use" for ability in self.abilities)

    @property
    def summary(self) -> str:
        return self._summary()


KINDS: dict[str, type[Item]] = {kind.kind: kind for kind in (Weapon, Armor, Shield, Focus, Supply)}


def item_of(thing: Thing) -> Item | None:
    """None for a thing that is only named."""
    return thing.entry_as(KINDS[thing.kind]) if thing.kind in KINDS else None


def strikes_in(wear: Wear) -> int:
    return figure_in(wear, "strikes", 99)
