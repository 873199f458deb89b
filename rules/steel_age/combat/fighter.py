"""One combatant's changing state."""

from functools import cache
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.common.abilities.model import Ending
from rules.common.abilities.modifiers import modifiers_of
from rules.common.spacing import direction_to
from rules.common.vitals import CombatantWithVitals
from rules.engine.geometry import Direction, direction
from rules.engine.rolls import Modifier, Modifiers, add_up
from rules.steel_age.sheet.entries import Condition, Working
from rules.steel_age.sheet.model import Life, Sheet

State = Literal["unwounded", "wounded", "bleeding", "stable", "dead", "routed"]
Cover = Literal["none", "partial", "solid"]

OBLIVIOUS = frozenset[Condition]({"unaware", "asleep", "bound"})
OFF_BALANCE = frozenset[Condition]({"prone", "blind", "restrained", "dazed", "panicked"}) | OBLIVIOUS
SHIELDLESS = frozenset[Condition]({"prone", "blind", "restrained"}) | OBLIVIOUS
_FRIGHTENED = Modifier("Frightened", -2, "SA-7")


@cache
def _fatigue_penalty(fatigue: int) -> Modifiers:
    return (Modifier("Fatigue", -fatigue, "SA-7"),) if fatigue > 0 else ()


class Record(Struct, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Cause(Record):
    """Why a condition holds, and so when it ends."""

    by: str = ""
    working: str = ""
    until: int | None = None
    """The round in whose Aftermath it ends."""


class Task(Record):
    """The first of an action's two segments (SA-31)."""

    kind: Literal["aim", "cast", "stabilize"]
    target: str
    working: Working | None = None
    on_surroundings: bool = False
    """Its target is then the caster."""


class Sustained(Record):
    working: Working
    since: int


class Declaration(Record, omit_defaults=False):
    """It is written in full, so that a menu can tell which of its options an answer came from."""

    target: str
    disengage: bool = False
    perk: str = ""
    seize: bool = False


class ThisRound(Record):
    """What is forgotten when the round ends."""

    fatigue_due: int = 0
    fatigue_new: int = 0
    """Applied in this Aftermath, whose own rolls ignore it (SA-63)."""
    declared: Declaration | None = None
    turned_from: Direction | None = None
    """The facing before turning to the declared target, by which the rear is judged (SA-43)."""
    named_by: int = 0
    lost_clash: bool = False
    won_every_clash: bool = True
    disengaging: bool = False
    hit: bool = False
    hit_in_melee: bool = False
    improvising: str = ""
    spent: str = ""
    """The phase whose action went on something else (SA-38)."""


class Fighter(CombatantWithVitals[Sheet], kw_only=True, gc=False):
    sheet: Sheet
    """As it was on entering. The figures that change are the fields below."""
    health: int
    life: Life = "alive"
    fatigue: int = 0
    lingering_fatigue: int = 0
    strain: int = 0
    lingering_strain: int = 0
    conditions: dict[Condition, list[Cause]] = {}
    leader: bool = False
    committed: bool = False
    order: int | None = None
    momentum: str | None = None
    holding: str = ""
    """Whom they last seized, until they let go. That one may have broken free since (SA-66)."""
    last_declared: Declaration | None = None
    task: Task | None = None
    sustaining: list[Sustained] = []
    reloads_due: int = 0
    taking_cover: bool = False
    ruled_cover: Cover | None = None
    """The GM's word on the cover against this fighter's next shot (SA-34)."""
    ruled_mark: int | None = None
    """The GM's word on the CM of this fighter's next Stabilize (SA-36)."""
    situational: int = 0
    """The GM's modifier to this fighter's rolls (SA-6)."""
    now: ThisRound

    hiding_rule = "SA-25"

    @property
    def is_up(self) -> bool:
        return self.health > 0 and not self.out

    @property
    def is_wounded(self) -> bool:
        """Whether the fighter counts as Wounded (SA-60)."""
        return 0 < self.health * 2 <= self.sheet.max_health

    @property
    def looks_wounded(self) -> bool:
        return self.shows != "nothing" and self.health < self.sheet.max_health and self.is_wounded

    @property
    def is_aware(self) -> bool:
        return not self.conditions or OBLIVIOUS.isdisjoint(self.conditions)

    @property
    def is_helpless(self) -> bool:
        return "asleep" in self.conditions or "bound" in self.conditions

    @property
    def can_hold_momentum(self) -> bool:
        """Whether the fighter is in a state to hold Momentum (SA-55)."""
        return OFF_BALANCE.isdisjoint(self.conditions)

    @property
    def has_shield_up(self) -> bool:
        if not self.sheet.shield:
            return False
        bow = self.sheet.gear.bow
        is_drawing = self.task and self.task.kind == "aim" and bow and bow.hands == 2
        return not is_drawing and SHIELDLESS.isdisjoint(self.conditions)

    @property
    def state(self) -> State:
        if self.life != "alive":
            return self.life
        return "routed" if self.has_fled else "wounded" if self.is_wounded else "unwounded"

    @property
    def squares_a_move(self) -> int:
        feet = self.sheet.speed
        if self.active or self.sheet.passives:
            feet += add_up(modifiers_of(self, "speed"))
        return max(0, feet // 5 - ("slowed" in self.conditions))

    @property
    def total_strain(self) -> int:
        return self.strain + self.lingering_strain

    @property
    def penalty(self) -> Modifiers:
        """SA-7, with whatever the GM has added."""
        if not (self.fatigue or self.lingering_fatigue or self.conditions or self.situational):
            return ()
        fatigue = self.fatigue + self.lingering_fatigue - self.now.fatigue_new
        penalty: Modifiers = _fatigue_penalty(fatigue)
        if "frightened" in self.conditions:
            penalty += (_FRIGHTENED,)
        if self.situational:
            penalty += (Modifier("Situation", self.situational, "SA-6"),)
        return penalty

    def melee_perk(self, subject: str) -> Modifiers:
        """What the plain perk declared for this melee adds to a roll or a figure."""
        declared = self.now.declared
        return self.sheet.perk_modifiers.get((declared.perk, subject), ()) if declared and declared.perk else ()

    def timer_of(self, condition: str) -> Ending | None:
        """How a condition ends, if it was given a duration."""
        return next((one.lasts.ends for one in self.active if one.condition == condition), None)

    def copy(self) -> "Fighter":
        twin = replace(self)
        twin.conditions = {name: list(causes) for name, causes in self.conditions.items()} if self.conditions else {}
        twin.sustaining, twin.now = [*self.sustaining], replace(self.now)
        if self.now.declared:
            twin.now.declared = replace(self.now.declared)
        return twin

    def face(self, other: "Fighter") -> None:
        """Turn to face another fighter (SA-24)."""
        if self.size != 1 or other.size != 1:
            self.facing = direction_to(self, other) or self.facing
        elif other.at != self.at:
            self.facing = direction(self.at, other.at)

    @property
    def is_dead(self) -> bool:
        return self.life == "dead"

    @property
    def vitality(self) -> int:
        return self.health

    bookkeeping = frozenset({"Fatigue", "Fatigue due", "Lingering Fatigue", "Strain", "Lingering Strain"})

    def figures(self) -> dict[str, int | str]:
        return {
            "Health": self.health,
            "Fatigue": self.fatigue,
            "Fatigue due": self.now.fatigue_due,
            "Lingering Fatigue": self.lingering_fatigue,
            "Strain": self.strain,
            "Lingering Strain": self.lingering_strain,
        }

    def maxima(self) -> dict[str, int]:
        return {"health": self.sheet.max_health}

    def take_sheet(self, sheet: Sheet, round: int) -> None:
        causes = self.conditions
        super().take_sheet(sheet, round)
        self.health, self.life = sheet.health, sheet.life
        self.conditions = {
            condition: causes.get(condition)
            or [Cause(until=None if self.timer_of(condition) else natural_end(condition, round))]
            for condition in sheet.vitals.conditions
        }

    def vitals(self) -> dict[str, Any]:
        return super().vitals() | {"conditions": tuple(sorted(self.conditions))}


def natural_end(condition: Condition, round: int) -> int | None:
    """The round in which a condition ends by itself, if it does (SA-59)."""
    return round if condition == "dazed" else round + 1 if condition == "chilled" else None
