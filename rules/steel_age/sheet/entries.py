"""Weapons, armour, supplies, perks and Workings."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from rules.common.entries import Carriable, Entry
from rules.common.wording import capitalized, signed
from rules.steel_age.sheet.skills import SKILLS, Attribute, Omen, Rank

Condition = Literal[
    "prone", "blind", "restrained", "dazed", "frightened", "slowed", "chilled", "unaware", "asleep", "bound"
]
CONDITIONS: tuple[Condition, ...] = get_args(Condition)
PERK_PATHS = {path: key for key, skill in SKILLS.items() if skill.group == "Martial" for path in skill.paths}

Small = Annotated[int, Meta(ge=0, le=20)]
Shift = Annotated[int, Meta(ge=-10, le=10)]
Mark = Annotated[int, Meta(ge=2, le=30)]


class Weapon(Carriable, frozen=True, kw_only=True):
    kind, noun, plural = "weapon", "weapon", "Weapons"

    lethality: Annotated[int, Meta(ge=-5, le=20, description="Added to damage.")] = 0
    reach: Annotated[Shift, Meta(description="Added to Clashes, not to Presses.")] = 0
    lethal: Annotated[bool, Meta(title="Can finish off the helpless")] = True

    @property
    def summary(self) -> str:
        return f"Lethality {self.lethality}, Reach {self.reach}"


UNARMED = Weapon(id="unarmed", name="Unarmed", lethal=False)


class Bow(Carriable, frozen=True, kw_only=True):
    """Any ranged weapon."""

    kind, noun, plural = "bow", "ranged weapon", "Ranged weapons"

    lethality: Annotated[int, Meta(ge=-5, le=20, description="Added to damage.")] = 0
    thrown: Annotated[bool, Meta(title="Thrown: uses Prowess, not Mind")] = False
    reload: Annotated[int, Meta(ge=0, le=10, description="Segments needed between shots.")] = 0

    @property
    def summary(self) -> str:
        parts = [f"Lethality {self.lethality}", self.thrown and "thrown", self.reload and f"Reload {self.reload}"]
        return ", ".join(str(part) for part in parts if part)


class Armour(Carriable, frozen=True, kw_only=True):
    kind, noun, plural = "armour", "armour", "Armour"

    armor: Annotated[Small, Meta(description="Added to Resilience.")] = 0

    @property
    def summary(self) -> str:
        return f"Armor {self.armor}"


class Shield(Carriable, frozen=True, kw_only=True):
    kind, noun, plural = "shield", "shield", "Shields"

    bonus: Annotated[Small, Meta(description="Added to defence against a Press. Any shield is partial cover.")] = 1

    @property
    def summary(self) -> str:
        return f"Defence {signed(self.bonus)}, partial cover"


class Supply(Carriable, frozen=True, kw_only=True):
    """Anything else that is carried. One that mends is used up (SA-39)."""

    kind, noun, plural = "supply", "supply", "Supplies"

    heals: Annotated[Small, Meta(title="Health restored", description="Nothing to someone Bleeding Out.")] = 0
    relieves: Annotated[Small, Meta(title="Fatigue cleared")] = 0
    cures: Condition | None = None
    for_healers: Annotated[bool, Meta(title="Counts as healing supplies for Stabilize")] = False

    @property
    def is_consumable(self) -> bool:
        return bool(self.heals or self.relieves or self.cures)

    @property
    def summary(self) -> str:
        parts = [
            self.heals and f"restores {self.heals} Health",
            self.relieves and f"clears {self.relieves} Fatigue",
            self.cures and f"ends {self.cures.title()}",
            self.for_healers and "makes Stabilize easier",
        ]
        return capitalized(", ".join(str(part) for part in parts if part))


Use = Literal["clash", "press", "defence", "shot", "damage", "resilience"]


class Bonuses(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    clash: Annotated[Shift, Meta(title="Clash bonus")] = 0
    press: Annotated[Shift, Meta(title="Press bonus")] = 0
    defence: Annotated[Shift, Meta(title="Defence bonus")] = 0
    shot: Annotated[Shift, Meta(title="Shot bonus")] = 0
    damage: Annotated[Shift, Meta(title="Damage bonus")] = 0
    resilience: Annotated[Shift, Meta(title="Resilience bonus")] = 0

    @property
    def summary(self) -> str:
        return ", ".join(f"{use.title()} {signed(getattr(self, use))}" for use in get_args(Use) if getattr(self, use))


class Perk(Entry, frozen=True, kw_only=True):
    """A bonus that is declared with an attack (SA-14)."""

    kind, noun, plural = "perk", "perk", "Perks"

    path: Annotated[str, Meta(title="Required path", extra={"choices": list(PERK_PATHS)})] = "Dueling"
    rank: Annotated[Rank, Meta(title="Required rank")] = "skilled"
    ranged: Annotated[bool, Meta(title="Declared with a Release, not in melee")] = False
    bonuses: Bonuses = Bonuses()

    def flaws(self) -> Iterator[tuple[str, str]]:
        idle: tuple[Use, ...] = ("clash", "press", "defence", "resilience") if self.ranged else ("shot",)
        for use in idle:
            if getattr(self.bonuses, use):
                yield f"bonuses.{use}", f"A {'ranged' if self.ranged else 'melee'} perk never adds this."

    @property
    def summary(self) -> str:
        return f"{self.bonuses.summary} ({self.path}, {self.rank.title()})"


class Working(Entry, frozen=True, kw_only=True):
    """SA-70. It is contested if it names an attribute to resist with, and marked otherwise."""

    kind, noun, plural = "working", "Working", "Workings"

    path: Annotated[Omen | None, Meta(description="Leave empty if any Path may learn it.")] = None
    tier: Annotated[int, Meta(ge=1, le=4)] = 1
    resist: Annotated[Attribute | None, Meta(title="Resisted with", description="Empty for a marked Working.")] = None
    cm: Annotated[Mark, Meta(title="Challenge Mark", description="For a marked Working.")] = 8
    range: Annotated[Annotated[int, Meta(ge=0, le=500)] | None, Meta(title="Range in feet")] = None
    lethality: Annotated[Annotated[int, Meta(ge=-5, le=20)] | None, Meta(description="Empty if it does no damage.")] = (
        None
    )
    cold: bool = False
    condition: Annotated[Condition | None, Meta(title="Inflicts")] = None
    cures: Condition | None = None
    heals: Annotated[Small, Meta(title="Health restored", description="Nothing to someone at 0 Health.")] = 0
    relieves: Annotated[Small, Meta(title="Fatigue cleared")] = 0
    stabilizes: Annotated[bool, Meta(title="Stops Bleeding Out")] = False
    bonuses: Bonuses = Bonuses()
    rounds: Annotated[
        Annotated[int, Meta(ge=0, le=100)] | None,
        Meta(title="Lasts, in rounds after this one", description="Empty: while sustained, or the whole fight."),
    ] = None
    sustain: Annotated[Mark | None, Meta(title="Sustained at Challenge Mark")] = None
    ritual: Annotated[bool, Meta(title="Ritual: never cast in a fight")] = False

    def flaws(self) -> Iterator[tuple[str, str]]:
        if self.lethality is not None and not self.resist:
            yield "resist", "With nothing to resist it, it could never hit a foe. Choose one, or empty Lethality."
        if self.lethality is not None and self.ritual:
            yield "ritual", "A ritual is never cast in a fight, so it could never hit. Untick this, or empty Lethality."
        if self.resist and self.range == 0:
            yield "range", "0 is the caster alone, so it could never reach a foe. Empty is any range."
        if self.resist and self.mends:
            yield "resist", "A contested Working is cast on foes, so it would mend only them. Choose None."

    @property
    def mends(self) -> bool:
        return bool(self.heals or self.relieves or self.cures or self.stabilizes)

    @property
    def summary(self) -> str:
        parts = [
            f"Tier {self.tier}" + (" ritual" if self.ritual else ""),
            f"against {self.resist.title()}" if self.resist else f"CM {self.cm}",
            self.range and f"{self.range} ft",
            self.lethality is not None and f"{'cold ' if self.cold else ''}Lethality {self.lethality}",
            self.condition and self.condition.title(),
            self.cures and f"ends {self.cures.title()}",
            self.heals and f"restores {self.heals} Health",
            self.relieves and f"clears {self.relieves} Fatigue",
            self.stabilizes and "stops Bleeding Out",
            self.bonuses.summary,
            self.rounds is not None and f"for {self.rounds + 1} round{'s' if self.rounds else ''}",
            self.sustain and f"sustained at CM {self.sustain}",
        ]
        return ", ".join(str(part) for part in parts if part)
