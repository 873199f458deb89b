"""What the catalogue holds (PO-17, PO-18)."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.common.abilities.model import is_constant
from rules.common.abilities.sentences import summary
from rules.common.entries import Carriable, Endowed, Entry
from rules.common.wording import counted, signed
from rules.engine.bag import Token

SMALLEST_BAG = 5
Condition = Literal["intact", "damaged", "broken"]
Power = Annotated[int, Meta(ge=0, le=20)]
CONDITIONS = {"intact": "Intact", "damaged": "Damaged", "broken": "Broken"}
_MARKS = {"": "None", "M": "M: Momentum", "!": "!: armor break"}


class Weapon(Carriable, frozen=True, kw_only=True):
    kind, noun, plural = "weapon", "weapon", "Weapons"

    power: Annotated[Power, Meta(description="Added once to a Trained fighter's draw.")] = 1

    @property
    def summary(self) -> str:
        return f"Power {self.power}"


class Armor(Carriable, frozen=True, kw_only=True):
    kind, noun, plural = "armor", "armor", "Armor"

    condition: Annotated[Condition, Meta(title="Starting condition", extra={"choices": CONDITIONS})] = "intact"

    @property
    def summary(self) -> str:
        return f"Starts {self.condition}"


class Shield(Carriable, frozen=True, kw_only=True):
    kind, noun, plural = "shield", "Shield", "Shields"

    @property
    def summary(self) -> str:
        return "Saves one step of Position, once a combat"


class Supply(Carriable, frozen=True, kw_only=True):
    """Anything else that is carried. One with an ability on use is used up (PO-19)."""

    kind, noun, plural = "supply", "supply", "Supplies"

    @property
    def clears_wounds(self) -> bool:
        return any(effect.does == "heal" for effect in self.effects)

    @property
    def is_consumable(self) -> bool:
        return bool(self.effects)

    @property
    def summary(self) -> str:
        effects = self.effects
        if any(one.dice or one.does not in ("heal", "clear_fatigue") for one in effects):
            return summary(self.abilities)
        wounds, fatigue = (sum(one.amount for one in effects if one.does == does) for does in ("heal", "clear_fatigue"))
        parts = [wounds and counted(wounds, "Wound"), fatigue and f"{fatigue} Fatigue"]
        return "Clears " + " and ".join(part for part in parts if part) if any(parts) else ""


class Tokens(Struct, frozen=True, forbid_unknown_fields=True):
    """Some like tokens (PO-3)."""

    value: Annotated[int, Meta(ge=0, le=20)] = 1
    mark: Annotated[Literal["", "M", "!"], Meta(extra={"choices": _MARKS})] = ""
    count: Annotated[int, Meta(title="How many", ge=1, le=20)] = 1


class Bag(Entry, frozen=True, kw_only=True):
    kind, noun, plural = "bag", "bag", "Bags"

    rows: Annotated[
        tuple[Tokens, ...],
        Meta(title="Tokens", max_length=16, description="At least 5 in all. M works for Heroes, and ! for enemies."),
    ] = (Tokens(count=SMALLEST_BAG),)
    for_heroes: Annotated[bool, Meta(title="For Heroes: players can see its tokens, and choose it")] = False

    def __post_init__(self) -> None:
        if sum(row.count for row in self.rows) < SMALLEST_BAG:
            raise ValueError(f"A bag needs at least {SMALLEST_BAG} tokens")

    @property
    def tokens(self) -> tuple[Token, ...]:
        return tuple(Token(row.value, row.mark) for row in self.rows for _ in range(row.count))

    @property
    def is_secret(self) -> bool:
        return self.is_hidden or not self.for_heroes

    @property
    def summary(self) -> str:
        return " ".join(f"{row.value}{row.mark}" + (f"×{row.count}" if row.count > 1 else "") for row in self.rows)


class Style(Endowed, frozen=True, kw_only=True):
    """Its abilities are the Hero's for the one attack that it is chosen for (PO-17)."""

    kind, noun, plural = "style", "Combat Style", "Combat Styles"

    @property
    def power(self) -> int:
        """What it adds to the draw, whatever is drawn."""
        always = [one for one in self.abilities if is_constant(one) and not one.dice_show]
        effects = [effect for one in always for effect in one.effects]
        return sum(one.amount for one in effects if (one.does, one.about) == ("modifier", "attack"))

    def flaws(self) -> Iterator[tuple[str, str]]:
        yield from super().flaws()
        for one in self.abilities:
            if not (is_constant(one) or one.when in ("use", "hit", "wounding_hit", "being_hit")):
                yield "abilities", "A Style lasts for one attack. It can act on its user always, on use or on a hit."

    @property
    def summary(self) -> str:
        is_only_power = self.power and sum(len(one.effects) for one in self.abilities) == 1
        return f"Power {signed(self.power)}" if is_only_power or not self.abilities else summary(self.abilities)
