"""What an ability can name in Steel Age, and what an entry's "use" abilities come to (SA-90)."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.common.abilities.kinds import KINDS, Kind
from rules.common.abilities.model import Ability
from rules.common.abilities.surroundings import DEEDS, SENSES
from rules.steel_age.sheet.paths import FIGURES, TASKS
from rules.steel_age.sheet.skills import ATTRIBUTES, SKILLS

OWN_KINDS = {
    "fatigue": Kind(
        "Give Fatigue",
        amount="Fatigue",
        has_dice=True,
        helps=False,
        phrases=("gains {amount} Fatigue", "gives {whom} {amount} Fatigue"),
    ),
    "clears_fatigue": Kind(
        "Clear Fatigue",
        amount="Fatigue cleared",
        has_dice=True,
        phrases=("clears {amount} Fatigue", "clears {amount} Fatigue from {whom}"),
    ),
    "clears_lingering_fatigue": Kind(
        "Clear Lingering Fatigue",
        amount="Lingering Fatigue cleared",
        has_dice=True,
        phrases=("clears {amount} Lingering Fatigue", "clears {amount} Lingering Fatigue from {whom}"),
    ),
    "clears_strain": Kind(
        "Clear scene Strain",
        amount="Strain cleared",
        has_dice=True,
        phrases=("clears {amount} Strain", "clears {amount} Strain from {whom}"),
    ),
    "stops_bleeding": Kind("Stop Bleeding Out", phrases=("stops Bleeding Out", "stops {whom} Bleeding Out")),
    "panic": Kind(
        "Test nerve",
        amount="Challenge Mark",
        helps=False,
        phrases=("must beat {amount} or panic", "makes {whom} beat {amount} or panic"),
    ),
    "ends_momentum": Kind("End Momentum", helps=False, phrases=("loses Momentum", "makes {whom} lose Momentum")),
}
ALL_KINDS = KINDS | OWN_KINDS | SENSES | DEEDS
HARM_TYPES = {"physical": "Physical", "fire": "Fire", "cold": "Cold", "unresisted": "Unresisted"}
ROLLS: dict[str, str] = {
    "clash": "Clash",
    "press": "Press",
    "defence": "Defence",
    "shot": "Shot",
    "dodge": "Dodge",
    "cast": "Casting",
    "resist": "Resisting a Working",
    "grapple": "Holding or breaking free",
    "morale": "Morale",
    "trauma": "Trauma Check",
    "check": "Any check",
    **{key: f"{skill.name} checks" for key, skill in SKILLS.items()},
    **{name: f"{name.title()} checks" for name in ATTRIBUTES},
    **TASKS,
}
MODIFIERS = {
    "damage": "Damage",
    "weapon_damage": "Weapon damage",
    "melee_damage": "Melee damage",
    "shot_damage": "Shot damage",
    "working_damage": "Working damage",
    "resilience": "Resilience",
    "fire_resilience": "Resilience to fire",
    "cold_resilience": "Resilience to cold",
    "speed": "Speed in feet",
    "threshold": "Strain Threshold",
    "roll": "Every roll",
    "order": "Opening Order",
    **ROLLS,
    **FIGURES,
}
_MENDING = ("heal", "clears_fatigue", "clears_strain", "cure", "stops_bleeding")


class Gist(NamedTuple):
    """What using an entry does to its target, for choosing that target."""

    heals: bool
    relieves: bool
    calms: bool
    stabilizes: bool
    cures: tuple[str, ...]
    conditions: tuple[str, ...]
    modifies: bool
    """Whether it leaves a modifier or a reroll on them."""
    does_more: bool
    """Whether it has any other effect, or any on someone else."""

    @classmethod
    def of(cls, abilities: Iterable[Ability]) -> "Gist":
        used = [(ability, effect) for ability in abilities if ability.when == "use" for effect in ability.effects]
        theirs = [effect for ability, effect in used if ability.on == "target" and not effect.on_self]
        kinds = {effect.does for effect in theirs}
        return cls(
            heals="heal" in kinds,
            relieves="clears_fatigue" in kinds,
            calms="clears_strain" in kinds,
            stabilizes="stops_bleeding" in kinds,
            cures=tuple(effect.about for effect in theirs if effect.does == "cure"),
            conditions=tuple(effect.about for effect in theirs if effect.does == "condition"),
            modifies=bool(kinds & {"modifier", "reroll"}),
            does_more=len(theirs) < len(used) or not kinds <= {*_MENDING, "condition", "modifier", "reroll"},
        )

    @property
    def mends(self) -> bool:
        return self.heals or self.relieves or self.calms or self.stabilizes or bool(self.cures)

    @property
    def only_mends(self) -> bool:
        return self.mends and not (self.conditions or self.modifies or self.does_more)
