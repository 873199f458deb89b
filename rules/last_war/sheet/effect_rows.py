"""One effect as a row of a form: a Hybrid's pick, or what a spell adds for each tier. Each is played as an ability."""

from collections.abc import Iterable
from itertools import groupby
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.common.abilities.model import Ability, Duration, Effect, When
from rules.last_war.sheet.conditions import CONDITION_NAMES
from rules.last_war.sheet.dice_ladder import SIZES
from rules.last_war.sheet.effect_kinds import DAMAGE_KINDS, EFFECT_KINDS, summarize
from rules.last_war.sheet.skills import SKILLS

_TRIGGERS = {
    "always": "Always",
    "use": "On use",
    "hit": "On a Hit",
    "damaging_hit": "On a Damaging Hit",
    "turn": "At the start of each turn",
}
_WHENS: dict[str, When] = {
    "always": "always",
    "use": "use",
    "hit": "hit",
    "damaging_hit": "wounding_hit",
    "turn": "round",
}
_KINDS = {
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
_REQUIRED_SUBJECTS = {
    **dict.fromkeys(("steps", "advantage", "disadvantage", "supplement"), ("a Skill", SKILLS)),
    **dict.fromkeys(("resist", "weak", "immune"), ("a type of damage", tuple(DAMAGE_KINDS))),
    **dict.fromkeys(("condition", "cure"), ("a Condition", CONDITION_NAMES)),
}
_SUBJECTS = {"": "Nothing"} | {word: word.title() for word in (*SKILLS, *DAMAGE_KINDS, *CONDITION_NAMES)}
_RESTORING = ("heal", "stamina", "mana", "cure")


class EffectRow(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    when: Annotated[str, Meta(extra={"choices": _TRIGGERS})] = "always"
    does: Annotated[str, Meta(extra={"choices": _KINDS})] = "steps"
    about: Annotated[str, Meta(extra={"choices": _SUBJECTS})] = ""
    amount: Annotated[int, Meta(ge=-99, le=99)] = 0
    """The effect's steps, points or feet, a die's size, or a Condition's damage each turn."""
    on: Literal["target", "self"] = "target"
    rounds: Annotated[int, Meta(ge=0, le=99)] = 1
    """How many of its bearer's turns the effect lasts. With 0 it lasts until cured, or until its spell ends."""

    def __post_init__(self) -> None:
        if self.when not in _TRIGGERS or self.does not in _KINDS:
            raise ValueError("An effect has no such trigger or kind")
        what, allowed = _REQUIRED_SUBJECTS.get(self.does, ("", _SUBJECTS))
        if self.about not in allowed:
            raise ValueError(f"“{_KINDS[self.does]}” must be about {what}")
        if self.does in ("supplement", "damage_die") and self.amount not in SIZES:
            raise ValueError(f"The amount of “{_KINDS[self.does]}” is a die's size: 4, 6, 8, 10 or 12")

    @property
    def summary(self) -> str:
        return summarize(abilities_from([self]))


EffectRows = Annotated[
    tuple[EffectRow, ...],
    Meta(
        max_length=12,
        description="Amount is steps, points, feet, a die's size, or a Condition's damage each turn. "
        "Rounds of 0 means until it is cured, or while a spell is kept up.",
    ),
]


def effect_from(row: EffectRow, lasts: Duration | None = None) -> Effect:
    does, about, amount = row.does, row.about, row.amount
    if does in ("movement", "carry"):
        does, about = "modifier", does
    elif does == "heal" and amount < 0:
        does, amount = "drain", -amount
    effect = Effect(does, about, amount, on_self=row.on == "self")
    return replace(effect, lasts=lasts) if lasts else effect


def _timed(row: EffectRow, is_used: bool) -> tuple[When, Effect]:
    once = effect_from(row)
    lasting = (
        Duration("rounds", row.rounds) if row.rounds else Duration("never" if row.does == "condition" else "fight")
    )
    if row.when == "always":
        return "round" if row.does in _RESTORING else "always", once
    if EFFECT_KINDS[once.does].recurs:
        return ("use", effect_from(row, lasting)) if is_used and row.when == "turn" else (_WHENS[row.when], once)
    is_this_turn = row.does == "damage_die" and row.when == "use" and row.rounds == 1
    return _WHENS[row.when], once if is_this_turn else effect_from(row, lasting)


def abilities_from(rows: Iterable[EffectRow], is_used: bool = False) -> tuple[Ability, ...]:
    """`is_used` is for the rows of something cast, declared or drunk, whose recurring effects go to its target."""
    timed = [_timed(row, is_used) for row in rows]
    return tuple(
        Ability(
            when=when,
            effects=tuple(effect for _, effect in run),
            on="self" if when in ("always", "round") else "target",
            when_down=when == "round",
        )
        for when, run in groupby(timed, lambda one: one[0])
    )
