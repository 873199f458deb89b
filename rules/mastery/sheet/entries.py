"""The kinds of entry in the catalogue (MA-42)."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.common.abilities.model import Ability, Effect
from rules.common.abilities.sheet import abilities_of_entry
from rules.common.battlefield import FEET
from rules.common.entries import Carriable, Endowed
from rules.common.wording import capitalized, signed
from rules.engine.errors import Malformed
from rules.mastery.sheet.dice_ladder import DIE_NAMES
from rules.mastery.sheet.effects import in_brief, is_hostile, protects_from
from rules.mastery.sheet.terms import MUNDANE, Attribute, DamageType, MagicForm, Speed, WeaponFamily, title

SmallCount = Annotated[int, Meta(ge=0, le=99)]
Feet = Annotated[int, Meta(ge=0, le=1000)]
Die = Annotated[
    str,
    Meta(pattern=f"^({'|'.join(DIE_NAMES)}|)$", extra={"choices": {"": "None"} | {name: name for name in DIE_NAMES}}),
]
WeaponKind = Literal["melee", "natural", "thrown", "bow", "sling", "crossbow", "unarmed"]


def _briefly(entry: Endowed, when: str) -> list[str]:
    effects = [effect for one in entry.abilities if one.when == when and not one.dice_show for effect in one.effects]
    return list(filter(None, map(in_brief, effects)))


class Weapon(Carriable, frozen=True, kw_only=True, dict=True):
    kind, noun, plural = "weapon", "weapon", "Weapons"

    sort: Annotated[WeaponKind, Meta(title="Kind")] = "melee"
    mastery: WeaponFamily = "blades"
    speed: Speed = "fast"
    attribute: Annotated[
        Literal["strength", "physique"], Meta(description="Bows and slings use Physique, and crossbows Perception.")
    ] = "physique"
    track: Annotated[int, Meta(ge=0, le=6, description="Rolls step mastery + track − 2. With 0, no dice.")] = 1
    dice: Annotated[Die, Meta(title="Fixed dice", description="In place of the track.")] = ""
    harm: Annotated[DamageType, Meta(title="Damage type")] = "cutting"
    hands: Annotated[int, Meta(ge=1, le=2)] = 1
    reach: Annotated[int, Meta(ge=5, le=30, title="Reach in feet")] = 5
    close: Annotated[Feet, Meta(title="Close range in feet")] = 0
    moderate: Annotated[Feet, Meta(title="Moderate range")] = 0
    far: Annotated[Feet, Meta(title="Far range")] = 0

    def __post_init__(self) -> None:
        if self.is_ranged and not (self.close or self.moderate or self.far):
            raise Malformed("A ranged or thrown weapon needs a range.")

    @cached_property
    def is_ranged(self) -> bool:
        return self.sort == "thrown" or self.is_launcher

    @cached_property
    def is_launcher(self) -> bool:
        return self.sort in ("bow", "sling", "crossbow")

    @cached_property
    def is_crafted(self) -> bool:
        """Whether this is a real weapon, as a fist or a claw is not (MA-21)."""
        return self.sort not in ("natural", "unarmed")

    @property
    def is_natural(self) -> bool:
        return self.natural or not self.is_crafted

    @property
    def summary(self) -> str:
        parts = [title(self.speed), self.dice or f"track {self.track}", self.harm]
        if self.is_ranged:
            parts.append(f"{self.close}/{self.moderate}/{self.far} ft")
        if self.reach > 5:
            parts.append(f"reach {self.reach} ft")
        if self.hands == 2:
            parts.append("two hands")
        return ", ".join([*parts, *_briefly(self, "always")])


UNARMED = Weapon(id="unarmed", name="Unarmed", sort="unarmed", track=0, harm="crushing")
SHIELD_BASH = Weapon(id="bash", name="Shield bash", attribute="strength", track=0, harm="crushing")


class Resistance(Struct, frozen=True, forbid_unknown_fields=True):
    harm: Annotated[DamageType, Meta(title="Type")] = "cutting"
    amount: SmallCount = 1


Resistances = Annotated[tuple[Resistance, ...], Meta(max_length=13)]


class Armor(Carriable, frozen=True, kw_only=True):
    kind, noun, plural = "armor", "armor", "Armor"

    durability: Annotated[int, Meta(ge=0, le=999)] = 0
    mundane: Annotated[SmallCount, Meta(title="Resistance to mundane damage")] = 0
    resists: Annotated[Resistances, Meta(title="Resistance by type", description="In place of the figure above.")] = ()

    def resistance_to(self, harm: str) -> int:
        return next((row.amount for row in self.resists if row.harm == harm), self.mundane if harm in MUNDANE else 0)

    @property
    def summary(self) -> str:
        rows = [f", {row.harm} {row.amount}" for row in self.resists]
        return f"Durability {self.durability}, resistance {self.mundane}{''.join(rows)}"


class Shield(Carriable, frozen=True, kw_only=True):
    kind, noun, plural = "shield", "shield", "Shields"

    bonus: SmallCount = 3
    durability: Annotated[int, Meta(ge=0, le=999)] = 12
    strapped: Annotated[bool, Meta(title="Strapped: 1 AP to take off")] = False

    @property
    def summary(self) -> str:
        return f"Defense {signed(self.bonus)}, Durability {self.durability}" + (", strapped" if self.strapped else "")


class Item(Carriable, frozen=True, kw_only=True):
    kind, noun, plural = "item", "item", "Items"

    for_healers: Annotated[bool, Meta(title="Counts as Healing Supplies, for one Give aid")] = False
    scroll: Annotated[bool, Meta(title="A scroll: it takes 2 AP, and light to read by")] = False
    light: Annotated[int, Meta(ge=0, le=150, title="Feet that it lights when it burns")] = 0
    kindles: Annotated[bool, Meta(title="It strikes a flame, as a tinderbox does")] = False
    crutch: Annotated[bool, Meta(title="It serves as a crutch, while it is a quick item")] = False

    @property
    def is_consumable(self) -> bool:
        return any(ability.when == "use" for ability in self.abilities)

    @property
    def has_own_action(self) -> bool:
        """Whether it is lit, struck or leant on, and so isn't simply used."""
        return bool(self.light or self.kindles or self.crutch)

    @property
    def summary(self) -> str:
        uses = {
            "treats an Injury or restores health, between fights": self.for_healers,
            "2 AP to read": self.scroll,
            f"lights {self.light} ft": self.light,
            "strikes a flame in 6 AP": self.kindles,
            "a crutch": self.crutch,
        }
        return capitalized(", ".join([*_briefly(self, "use"), *[use for use, is_so in uses.items() if is_so]]))


class Mount(Carriable, frozen=True, kw_only=True):
    """Its abilities count while it is ridden."""

    kind, noun, plural = "mount", "mount", "Mounts"

    speed: Annotated[int, Meta(ge=1, le=30, title="Speed in squares")] = 9
    nerves: Annotated[int, Meta(ge=0, le=30, title="DC to keep it calm", description="With 0, nothing scares it.")] = 5
    tall: Annotated[bool, Meta(title="Its rider is higher than those on foot")] = True

    @property
    def summary(self) -> str:
        parts = [f"{self.speed * FEET} ft", f"DC {self.nerves} to keep calm" if self.nerves else "fearless"]
        return ", ".join([*parts, "gives height"] if self.tall else parts)


class Spell(Endowed, frozen=True, kw_only=True, dict=True):
    """Its fields say how it is cast and whom it reaches. Its abilities say what it does to them."""

    kind, noun, plural = "spell", "spell", "Spells"

    magan: Annotated[int, Meta(ge=1, le=99, description="1-3 is Fast, 4-6 Moderate, more Slow. 12 takes 2 AP.")] = 1
    form: MagicForm = "fire"
    range: Annotated[Feet, Meta(title="Range in feet")] = 30
    area: Annotated[int, Meta(ge=0, le=100, title="Radius in feet", description="It spares nobody.")] = 0
    save: Annotated[Attribute | None, Meta(description="Passing halves damage and avoids the rest.")] = None
    verbal: bool = True
    stored: Annotated[bool, Meta(title="Its components are stored: 2 AP to retrieve")] = False
    reaction: Annotated[bool, Meta(title="Can be a reaction, if Fast")] = False

    def flaws(self) -> Iterator[tuple[str, str]]:
        if self.purpose == "harm" and self.range < FEET and not self.area:
            yield "range", f"With less than {FEET} feet and no radius, it could never reach a foe."

    @cached_property
    def when_cast(self) -> list[Ability]:
        return [ability for ability in abilities_of_entry(self) if ability.when == "use"]

    @cached_property
    def purpose(self) -> Literal["harm", "heal", "counter", "other"]:
        """One that has only its description, for the GM to judge, is taken to be against its target."""
        effects = [effect for ability in self.when_cast for effect in ability.effects]
        aimed = [one for held in self.when_cast if held.on not in ("self", "allies") for one in held.effects]
        if any(effect.does == "counter" for effect in effects):
            return "counter"
        if not effects or any(is_hostile(effect) and not effect.on_self for effect in aimed):
            return "harm"
        return "heal" if any(effect.does in ("heal", "treat") for effect in aimed) else "other"

    @cached_property
    def speed(self) -> Speed:
        """The phase in which the spell is cast (MA-29)."""
        return "fast" if self.magan <= 3 else "moderate" if self.magan <= 6 else "slow"

    @property
    def is_reaction(self) -> bool:
        """Whether it can be cast out of turn. A counter has a moment of its own."""
        return self.reaction and self.speed == "fast" and self.purpose != "counter"

    def warding(self, harm: str, on_self: bool) -> list[Effect]:
        """What it does to protect its caster, or else an ally, from an attack with this type of damage (MA-52)."""
        if self.purpose == "harm":
            return []
        reaching = [one for one in self.when_cast if one.on == "target" or (one.on == "self" and on_self)]
        effects = [effect for one in reaching for effect in one.effects if on_self or not effect.on_self]
        return [effect for effect in effects if protects_from(effect, harm)]

    @property
    def cost(self) -> int:
        return 2 if self.magan >= 12 else 1

    @property
    def summary(self) -> str:
        parts = [f"{self.magan} magan", title(self.speed), *_briefly(self, "use"), f"{self.range} ft"]
        parts += [f"radius {self.area} ft" if self.area else "", f"{title(self.save)} save" if self.save else ""]
        return ", ".join(filter(None, [*parts, "can be a reaction" if self.is_reaction else ""]))
