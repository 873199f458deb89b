"""The rows of the Trauma table, and the combined effects of a creature's Traumas (MA-39, MA-40)."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.common.entries import Entry
from rules.common.wording import counted, signed
from rules.engine.errors import Malformed
from rules.engine.rolls import Modifier, Modifiers
from rules.mastery.sheet.terms import Faculty, title

EFFECTS = {
    "sight": "Sight −1",
    "one_hand": "One hand",
    "half_speed": "Half speed",
    "needs_aid": "Needs aid to walk",
    "limp": "Speed −1",
    "falls": "Always Stumbles",
    "no_walking": "Cannot walk",
    "one_ap": "1 AP",
    "strain": "Strain",
    "wet_strain": "Strain in wet weather",
    "mumbling": "Verbal spells need a Miscast trial",
    "finger": "Takes a finger",
    "festering": "Festers daily",
    "bleeding": "−1 health an hour",
}
_BOTH_SIDES_EFFECTS = {
    "": "Nothing more",
    "blinded": "Blinded",
    "deafened": "Deafened",
    "breathless": "Exhausted +1 each turn",
}
_EASED_BY = {
    "": "Nothing",
    "prosthesis": "A prosthesis",
    "practice": "A year with a prosthesis, or 5 levels",
    "same_day": "Treatment on the same day, which leaves a minor scar",
}
D100Result = Annotated[int, Meta(ge=1, le=100)]


class TrialPenalty(Struct, frozen=True, forbid_unknown_fields=True):
    use: Annotated[Faculty, Meta(title="Trials of")] = "balance"
    by: Annotated[int, Meta(ge=-9, le=9)] = -1


class Trauma(Entry, frozen=True, kw_only=True):
    """A row of the Trauma table. A number that no row covers is a Close Call."""

    kind, noun, plural = "trauma", "Trauma", "Trauma table"

    low: Annotated[D100Result, Meta(title="From")] = 1
    high: Annotated[D100Result, Meta(title="To", description="A number that no row covers is a Close Call.")] = 1
    paired: Annotated[bool, Meta(title="The lower half of the range is left, the rest right")] = False
    effects: Annotated[tuple[str, ...], Meta(extra={"choices": EFFECTS})] = ()
    stumble: Annotated[int, Meta(ge=0, le=30, title="Stumble DC")] = 0
    trials: Annotated[tuple[TrialPenalty, ...], Meta(max_length=9)] = ()
    both: Annotated[str, Meta(title="With both", extra={"choices": _BOTH_SIDES_EFFECTS})] = ""
    severity: Literal["minor", "severe", "grievous", "harmless"] = "minor"
    healer: Annotated[int, Meta(ge=0, le=7, title="Healer tier to treat it")] = 0
    treatments: Annotated[int, Meta(ge=1, le=99, title="Daily treatments", description="If it needs a Healer.")] = 1
    days: Annotated[int, Meta(ge=0, le=365, title="Days of rest")] = 0
    eased_by: Annotated[str, Meta(extra={"choices": _EASED_BY})] = ""

    def __post_init__(self) -> None:
        if self.high < self.low:
            raise Malformed(f"The range can't end at {self.high}, before it starts at {self.low}.")

    @property
    def effects_text(self) -> str:
        parts = [EFFECTS.get(effect, effect) for effect in self.effects]
        if self.stumble:
            parts.append(f"Stumble {self.stumble}")
        parts += [f"{title(row.use)} {signed(row.by)}" for row in self.trials]
        if self.both:
            parts.append(f"both: {_BOTH_SIDES_EFFECTS.get(self.both)}")
        return ", ".join(parts) or "No effect"

    @property
    def summary(self) -> str:
        span = f"{self.low}–{self.high}" if self.high > self.low else self.low
        return f"{span}: {self.effects_text}. {title(self.severity)}"


class Wound(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A Trauma that someone has, and how far it has mended."""

    trauma: Trauma
    side: Literal["", "left", "right"] = ""
    finger: int = 0
    level: int = 1
    """The creature's level when it took the wound."""
    dc: int = 6
    """The DC of the daily trial against festering."""
    minutes: int = 0
    """The time since the wound was taken."""
    treated: int = 0
    treated_on: int = -1
    rested: int = 0
    prosthetic_days: int | None = None

    @property
    def name(self) -> str:
        return self.trauma.name + (f" ({self.side})" if self.side else "")

    @property
    def treatments_due(self) -> int:
        return max(0, self.trauma.treatments - self.treated) if self.trauma.healer else 0

    def is_eased(self, level: int) -> bool:
        if self.trauma.eased_by == "practice":
            return level >= self.level + 5 or (self.prosthetic_days or 0) >= 365
        return self.trauma.eased_by == "prosthesis" and self.prosthetic_days is not None

    @property
    def prognosis(self) -> str:
        row = self.trauma
        if row.severity in ("grievous", "harmless"):
            eased = f" Eased by: {_EASED_BY.get(row.eased_by, '').lower()}." if row.eased_by else ""
            return f"Only timely magic mends it.{eased}" if row.severity == "grievous" else ""
        due = self.treatments_due
        needs = [f"{counted(due, 'treatment')} by a Healer {row.healer}"] if due else []
        if row.days:
            needs.append(f"{counted(row.days - self.rested, 'day')} of rest")
        return f"Needs {', then '.join(needs)}."


class Body:
    """The combined effects of all the Traumas that a creature has."""

    def __init__(self, wounds: Sequence[Wound], level: int) -> None:
        self.wounds = [wound for wound in wounds if not wound.is_eased(level)]
        self.effects = Counter(effect for wound in self.wounds for effect in wound.trauma.effects)
        self.stumble = max((wound.trauma.stumble for wound in self.wounds), default=0)
        fingers = {wound.finger for wound in self.wounds}
        if fingers >= {1, 2, 3, 4, 5} or fingers >= {6, 7, 8, 9, 10}:
            self.effects["one_hand"] += 1
        for row in {wound.trauma for wound in self.wounds if wound.trauma.both}:
            sides = [wound.side for wound in self.wounds if wound.trauma == row]
            if len(set(sides) if row.paired else sides) > 1:
                self.effects[row.both] += 1
        self.sight: Modifiers = (Modifier("Sight", -self.effects["sight"], "MA-40"),) if "sight" in self.effects else ()

    def trial_penalties(self, uses: Sequence[str]) -> Modifiers:
        """The penalties to a trial that depends on these faculties. Lost fingers count once, however many."""
        wounds = {wound.trauma.id if wound.finger else place: wound for place, wound in enumerate(self.wounds)}
        rows = [(wound, row) for wound in wounds.values() for row in wound.trauma.trials if row.use in uses]
        return (
            *[Modifier(wound.name, row.by, "MA-39") for wound, row in rows],
            *(self.sight if "sight" in uses else ()),
        )
