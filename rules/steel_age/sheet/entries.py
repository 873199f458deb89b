"""Weapons, armour, supplies, perks and Workings."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from rules.common.abilities.badges import time_left
from rules.common.abilities.model import Ability, Effect
from rules.common.abilities.sentences import summary
from rules.common.abilities.sheet import abilities_of_entry
from rules.common.abilities.surroundings import DEEDS, SENSES
from rules.common.entries import Carriable, Endowed
from rules.common.wording import article_for, capitalized, signed
from rules.steel_age.sheet.effects import ALL_KINDS, Gist
from rules.steel_age.sheet.families import Family
from rules.steel_age.sheet.skills import SKILLS, Attribute, Omen, Rank

Condition = Literal[
    "prone", "blind", "restrained", "dazed", "frightened", "slowed", "chilled", "unaware", "asleep", "bound", "panicked"
]
CONDITIONS: tuple[Condition, ...] = get_args(Condition)
PERK_PATHS = {path: key for key, skill in SKILLS.items() for path in skill.paths}

Small = Annotated[int, Meta(ge=0, le=20)]
Shift = Annotated[int, Meta(ge=-10, le=10)]
Mark = Annotated[int, Meta(ge=2, le=30)]
Hands = Annotated[int, Meta(ge=1, le=2)]
# SA-33, in feet
LONGEST_SHOT, USUAL_THROW = 300, 60


class Weapon(Carriable, frozen=True, kw_only=True):
    kind, noun, plural = "weapon", "weapon", "Weapons"

    lethality: Annotated[int, Meta(ge=-5, le=20, description="Added to damage.")] = 0
    reach: Annotated[Shift, Meta(description="Added to Clashes, not to Presses.")] = 0
    lethal: Annotated[bool, Meta(title="Can finish off the helpless")] = True
    family: Annotated[
        Family | None, Meta(description="It decides which melee path's perks it serves. With none, it serves them all.")
    ] = None
    hands: Annotated[Hands, Meta(description="A shield counts for nothing beside a weapon that takes two.")] = 1

    @property
    def summary(self) -> str:
        parts = [f"Lethality {self.lethality}, Reach {self.reach}", self.family, self.hands == 2 and "two hands"]
        return ", ".join(str(part) for part in parts if part)


UNARMED = Weapon(id="unarmed", name="Unarmed", lethal=False, family="fist")


class Bow(Carriable, frozen=True, kw_only=True):
    """Any ranged weapon."""

    kind, noun, plural = "bow", "ranged weapon", "Ranged weapons"

    lethality: Annotated[int, Meta(ge=-5, le=20, description="Added to damage.")] = 0
    thrown: Annotated[bool, Meta(title="Thrown: uses Prowess, not Mind")] = False
    reload: Annotated[int, Meta(ge=0, le=10, description="Segments needed between shots.")] = 0
    range: Annotated[
        Annotated[int, Meta(ge=5, le=LONGEST_SHOT)] | None,
        Meta(title="Range in feet", description=f"Empty is {USUAL_THROW} if it is thrown, and {LONGEST_SHOT} if not."),
    ] = None
    hands: Annotated[Hands, Meta(description="With two, a shield gives no cover during an Aim.")] = 1

    @property
    def furthest(self) -> int:
        """In feet."""
        return self.range or (USUAL_THROW if self.thrown else LONGEST_SHOT)

    @property
    def summary(self) -> str:
        parts = [f"Lethality {self.lethality}", f"{self.furthest} ft", self.thrown and "thrown"]
        parts += [f"Reload {self.reload}" if self.reload else "", self.hands == 2 and "two hands"]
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


class Supply(Carriable, frozen=True, kw_only=True, dict=True):
    """Anything else that is carried. One with an ability "when used" is used up (SA-39)."""

    kind, noun, plural = "supply", "supply", "Supplies"

    for_healers: Annotated[bool, Meta(title="Counts as healing supplies for Stabilize")] = False
    is_food: Annotated[bool, Meta(title="A day's food for one")] = False

    @cached_property
    def as_used(self) -> "Supply":
        """What it does to "oneself" is for whoever it is used on."""
        abilities = [replace(one, on="target") if one.on == "self" else one for one in self.abilities]
        return replace(self, abilities=tuple(abilities))

    @cached_property
    def gist(self) -> Gist:
        return Gist.of(self.as_used.abilities)

    @cached_property
    def throwing_range(self) -> int:
        """In feet, if it is meant for enemies at a distance."""
        aimed = [one for one in self.abilities if one.when == "use" and one.on in ("target", "area")]
        return max((one.range for one in aimed if _is_hostile(one)), default=0)

    @property
    def is_consumable(self) -> bool:
        return any(one.when == "use" for one in self.abilities) and not self.throwing_range

    @property
    def summary(self) -> str:
        parts = [summary(self.abilities), "makes Stabilize easier" if self.for_healers else ""]
        parts.append("a day's food" if self.is_food else "")
        return capitalized(", ".join(filter(None, parts)))


def _is_hostile(ability: Ability) -> bool:
    known = [one for one in ability.effects if one.does in ALL_KINDS and not one.on_self]
    return any(ALL_KINDS[one.does].helps != (one.amount >= 0) for one in known)


_IN_MELEE = ("clash", "press", "defence", "resilience", "melee_damage")
_WITH_A_SHOT = ("shot", "shot_damage")


class Perk(Endowed, frozen=True, kw_only=True, dict=True):
    """Abilities that come with a path. Most martial ones are declared with an attack (SA-14, SA-92)."""

    kind, noun, plural = "perk", "perk", "Perks"

    path: Annotated[str, Meta(title="Required path", extra={"choices": list(PERK_PATHS)})] = "Dueling"
    rank: Annotated[Rank, Meta(title="Required rank")] = "skilled"
    ranged: Annotated[bool, Meta(title="Declared with a Release, not in melee")] = False

    @property
    def skill(self) -> str:
        return PERK_PATHS.get(self.path, "melee")

    @property
    def is_martial(self) -> bool:
        return SKILLS[self.skill].group == "Martial"

    @cached_property
    def is_declared(self) -> bool:
        """A perk that is only words is declared if it is martial, so that the GM can rule on it."""
        if not self.abilities:
            return self.is_martial
        return any(one.when in ("use", "hit", "wounding_hit") for one in self.abilities)

    @cached_property
    def is_plain(self) -> bool:
        """Whether declaring it does nothing but add to its own attack's rolls and figures."""
        subjects = ("damage", "weapon_damage", *(_WITH_A_SHOT if self.ranged else _IN_MELEE))
        effects = [effect for one in self.abilities for effect in one.effects]
        return all(one == Ability(one.name, "use", one.effects) for one in self.abilities) and all(
            one.does == "modifier" and one.about in subjects and one.lasts.ends == "now" for one in effects
        )

    def flaws(self) -> Iterator[tuple[str, str]]:
        idle = _IN_MELEE if self.ranged else _WITH_A_SHOT
        for effect in [effect for one in self.abilities if one.when == "use" for effect in one.effects]:
            if effect.does == "modifier" and effect.lasts.ends == "now" and effect.about in idle:
                what = effect.about.replace("_", " ")
                yield "ranged", f"A {'ranged' if self.ranged else 'melee'} perk never adds to {what}."

    @property
    def effects_in_brief(self) -> str:
        return summary(self.abilities)

    @property
    def summary(self) -> str:
        return f"{self.effects_in_brief} ({self.path}, {self.rank.title()})".lstrip()


def _with_their_reach(abilities: tuple[Ability, ...]) -> Iterator[str]:
    """What the caster shares with allies is said once."""
    own = [one.effects for one in abilities if one.on == "self"]
    shared = [one.effects for one in abilities if one.on == "allies" and one.effects in own]
    for one in abilities:
        if one.on == "area":
            yield f"{summary([one])} in {article_for(one.size)} {one.size} ft {one.shape}"
        elif one.on in ("allies", "enemies"):
            whom = "the caster and allies" if one.effects in shared else one.on
            yield f"{summary([one])}, on {whom} within {one.range} ft"
        elif one.on == "target" or one.effects not in shared:
            yield summary([one])


def _is_for_a_fight(subject: str) -> bool:
    others = (
        "",
        "roll",
        "order",
        "speed",
        "threshold",
        "shot",
        "dodge",
        "cast",
        "resist",
        "grapple",
        "morale",
        "trauma",
    )
    return subject in _IN_MELEE or subject in others or subject.endswith(("damage", "resilience"))


class Working(Endowed, frozen=True, kw_only=True, dict=True):
    """SA-70. It is contested if it names an attribute to resist with, and marked otherwise."""

    kind, noun, plural = "working", "Working", "Workings"

    path: Annotated[Omen | None, Meta(description="Leave empty if any Path may learn it.")] = None
    tier: Annotated[int, Meta(ge=1, le=4)] = 1
    resist: Annotated[
        Attribute | None, Meta(title="Resisted with", description="Leave it empty for a marked Working.")
    ] = None
    cm: Annotated[Mark, Meta(title="Challenge Mark", description="For a marked Working.")] = 8
    range: Annotated[Annotated[int, Meta(ge=0, le=500)] | None, Meta(title="Range in feet")] = None
    lethality: Annotated[
        Annotated[int, Meta(ge=-5, le=20)] | None, Meta(description="Leave it empty if it does no damage.")
    ] = None
    cold: bool = False
    fire: bool = False
    sustain: Annotated[Mark | None, Meta(title="Sustained at Challenge Mark")] = None
    ritual: Annotated[bool, Meta(title="Ritual: never cast in a fight")] = False
    minutes: Annotated[int, Meta(title="Minutes that a ritual takes", ge=1, le=1440)] = 60

    def flaws(self) -> Iterator[tuple[str, str]]:
        if self.lethality is not None and not self.resist:
            yield "resist", "With nothing to resist it, it could never hit a foe. Choose one, or empty Lethality."
        if self.lethality is not None and self.ritual:
            yield "ritual", "A ritual is never cast in a fight, so it could never hit. Untick this, or empty Lethality."
        if self.cold and self.fire:
            yield "fire", "Its damage is cold or fire, not both."
        if self.resist and self.range == 0:
            yield "range", "0 is the caster alone, so it could never reach a foe. Empty is any range."
        if self.resist and self.gist.mends and not self.gist.does_more:
            yield "resist", "A contested Working is cast on foes, so it would mend only them. Choose None."

    @cached_property
    def gist(self) -> Gist:
        return Gist.of(self.abilities)

    @cached_property
    def used_effects(self) -> tuple[Effect, ...]:
        return tuple(effect for one in self.abilities if one.when == "use" for effect in one.effects)

    @cached_property
    def is_for_surroundings(self) -> bool:
        """Whether all that it does is done to them."""
        return bool(self.used_effects) and not self.resist and all(one.does in DEEDS for one in self.used_effects)

    @cached_property
    def is_for_fights(self) -> bool:
        """Whether it could help to win one. The rest are for light, finding, opening, checks and the road."""
        if self.ritual or self.lethality is not None or not self.used_effects:
            return not self.ritual
        return not all(
            one.does in (*DEEDS, *SENSES, "clears_lingering_fatigue")
            or (one.does in ("modifier", "reroll") and not _is_for_a_fight(one.about))
            for one in self.used_effects
        )

    @cached_property
    def effect_names(self) -> frozenset[str]:
        """The names under which it leaves anything on anyone."""
        return frozenset(one.name for one in abilities_of_entry(self) if one.when == "use")

    @property
    def element(self) -> str:
        return "cold" if self.cold else "fire" if self.fire else ""

    @property
    def summary(self) -> str:
        effects = "; ".join(_with_their_reach(self.abilities))
        parts = [
            f"Tier {self.tier}" + (f" ritual of {time_left(self.minutes)}" if self.ritual else ""),
            f"against {self.resist.title()}" if self.resist else f"CM {self.cm}",
            self.range and f"{self.range} ft",
            self.lethality is not None and f"{self.element} Lethality {self.lethality}".lstrip(),
            effects.replace(" until the fight ends", "") if self.sustain else effects,
            self.sustain and f"sustained at CM {self.sustain}",
        ]
        return ", ".join(str(part) for part in parts if part)
