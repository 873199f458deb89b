"""What an entry does, as data that a GM can edit. One effect is one row."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from rules.common.wording import signed
from rules.last_war.sheet.dice_ladder import SIZES
from rules.last_war.sheet.skills import SKILLS

DamageType = Literal["wound", "rend", "fire", "frost", "shock", "poison"]
Tag = Literal["slashing", "piercing", "bludgeoning", "holy", "unholy"]
"""A qualifier or a source of damage. A Weakness can name a tag, as it can a type."""
ConditionName = Literal[
    "stunned", "stasis", "unconscious", "restrained", "prone", "blinded", "deafened",
    "burning", "bleeding", "poisoned", "diseased", "frightened", "exposed",
]  # fmt: skip

TRIGGERS = {
    "always": "Always",
    "use": "On use",
    "hit": "On a Hit",
    "damaging_hit": "On a Damaging Hit",
    "turn": "At the start of each turn",
}
EFFECT_KINDS = {
    "steps": "Steps a Skill",
    "advantage": "Advantage on a Skill",
    "disadvantage": "Disadvantage on a Skill",
    "supplement": "Supplemental die on a Skill",
    "award": "More Tallies to each award",
    "damage_die": "Adds a die to the Damage Pool",
    "buffer": "Buffer",
    "heal": "Restores Resolve",
    "stamina": "Restores Stamina",
    "mana": "Restores Mana",
    "resist": "Resistance",
    "weak": "Weakness",
    "immune": "Immunity",
    "condition": "Condition",
    "cure": "Ends a Condition",
    "fatigue": "Fatigue",
    "piety": "Piety",
    "corruption": "Corruption",
    "movement": "Feet of Movement",
    "carry": "Carry",
    "living_focus": "Living Focus",
}
_DAMAGE_KINDS = (*get_args(DamageType), *get_args(Tag))
_CONDITIONS = get_args(ConditionName)
_REQUIRED_SUBJECTS = {
    **dict.fromkeys(("steps", "advantage", "disadvantage", "supplement"), ("a Skill", SKILLS)),
    **dict.fromkeys(("resist", "weak", "immune"), ("a type of damage", _DAMAGE_KINDS)),
    **dict.fromkeys(("condition", "cure"), ("a Condition", _CONDITIONS)),
}
_SUBJECTS = {"": "Nothing"} | {word: word.title() for word in (*SKILLS, *_DAMAGE_KINDS, *_CONDITIONS)}


class Effect(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    when: Annotated[str, Meta(extra={"choices": TRIGGERS})] = "always"
    does: Annotated[str, Meta(extra={"choices": EFFECT_KINDS})] = "steps"
    about: Annotated[str, Meta(extra={"choices": _SUBJECTS})] = ""
    amount: Annotated[int, Meta(ge=-99, le=99)] = 0
    """The effect's steps, points or feet, a die's size, or a Condition's damage each turn."""
    on: Literal["target", "self"] = "target"
    rounds: Annotated[int, Meta(ge=0, le=99)] = 1
    """How many of its bearer's turns the effect lasts. With 0 it lasts until cured, or until its spell ends."""

    def __post_init__(self) -> None:
        if self.when not in TRIGGERS or self.does not in EFFECT_KINDS:
            raise ValueError("An effect has no such trigger or kind")
        what, allowed = _REQUIRED_SUBJECTS.get(self.does, ("", _SUBJECTS))
        if self.about not in allowed:
            raise ValueError(f"“{EFFECT_KINDS[self.does]}” must be about {what}")
        if self.does in ("supplement", "damage_die") and self.amount not in SIZES:
            raise ValueError(f"The amount of “{EFFECT_KINDS[self.does]}” is a die's size: 4, 6, 8, 10 or 12")

    @property
    def summary(self) -> str:
        about, amount = self.about.title(), self.amount
        words = {
            "steps": f"{about} {signed(amount)} {'step' if abs(amount) == 1 else 'steps'}",
            "advantage": f"Advantage on {about}",
            "disadvantage": f"Disadvantage on {about}",
            "supplement": f"+d{amount} to {about}",
            "award": f"{1 + amount} Tallies to each award",
            "damage_die": f"+d{amount} {about or 'damage'}",
            "resist": f"Resists {about}",
            "weak": f"Weak to {about}",
            "immune": f"Immune to {about}",
            "condition": f"{about} ({amount} a turn)" if amount else about,
            "cure": f"Ends {about}",
            "heal": f"Restores {amount} Resolve",
            "stamina": f"Restores {amount} Stamina",
            "mana": f"Restores {amount} Mana",
            "movement": f"Movement {signed(amount)} ft",
            "living_focus": EFFECT_KINDS["living_focus"],
        }.get(self.does, f"{EFFECT_KINDS[self.does]} {signed(amount)}")
        return words if self.when in ("always", "use") else f"{TRIGGERS[self.when]}: {words}"


Effects = Annotated[
    tuple[Effect, ...],
    Meta(
        max_length=12,
        description="Amount is steps, points, feet, a die's size, or a Condition's damage each turn. "
        "Rounds of 0 means until it is cured, or while a spell is kept up.",
    ),
]


def summarize_effects(effects: tuple[Effect, ...]) -> str:
    return "; ".join(effect.summary for effect in effects)
