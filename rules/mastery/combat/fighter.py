"""A creature in a fight."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from rules.common.abilities.model import ActiveEffect, Duration
from rules.common.abilities.sheet import abilities_of_entry
from rules.common.vitals import CombatantWithVitals
from rules.engine.maps import Square
from rules.engine.rolls import Modifier, Modifiers
from rules.mastery.sheet.dice_ladder import DiceEffect
from rules.mastery.sheet.entries import UNARMED, Mount, Weapon
from rules.mastery.sheet.model import CustomCondition, Sheet
from rules.mastery.sheet.terms import LifeState, Speed, Style, title
from rules.mastery.sheet.training import Maneuver


class Declaration(Struct, frozen=True, forbid_unknown_fields=True):
    """What a fighter means to do this round (MA-9)."""

    weapon: str = ""
    style: Style | None = None
    spell: str = ""
    stance: Literal["mutable", "striking", "stable"] = "mutable"
    plan: Literal["", "moderate", "slow", "trigger", "deflect", "covering_fire", "maneuver"] = ""
    """The hold or the maneuver, if any."""
    words: str = ""
    """The player's own words for the trigger, or for a maneuver that the GM judges."""
    committed: int = 1
    also: tuple[Literal["interact", "skill", "triage"], ...] = ()
    maneuver: str = ""
    """The id of one from the sheet, when the plan is a maneuver."""


class RoundState(Struct, forbid_unknown_fields=True):
    """The part of a fighter's state that is reset each round."""

    declared: Declaration | None = None
    speed: Speed = "fast"
    """The declaration's speed, before any hold."""
    shown: bool = False
    """Whether the players have been shown the declaration."""
    begun: bool = False
    acted: bool = False
    """Whether the turn is over."""
    held: int = 0
    """The AP committed to a trigger."""
    casting: str = ""
    has_cast: bool = False
    moves: int = 0
    running: bool = False
    deflections: int = 0
    covering: Square | None = None
    covered: tuple[str, ...] = ()
    ap_bonus: int = 0
    """What modifiers have added to this round's AP."""
    extra_actions: int = 0


class LongTask(Struct, frozen=True, forbid_unknown_fields=True):
    """An action under way that costs more AP than the fighter had (MA-13)."""

    deed: str
    item: str
    paid: int


class Circumstance(Struct, frozen=True, forbid_unknown_fields=True):
    """Modifiers that the GM has set, for what the map doesn't show (MA-16)."""

    modifier: int = 0
    effects: tuple[DiceEffect, ...] = ()
    cover: int = 0
    height: int = 0
    flanked: bool = False


class Fighter(CombatantWithVitals[Sheet], kw_only=True):
    sheet: Sheet
    traits: tuple[str, ...] = ()
    health: int = 0
    life: LifeState = "up"
    timer: int = 0
    spent: int = 0
    wear: int = 0
    shield_wear: int = 0
    injuries: int = 0
    impaired: int = 0
    exhausted: int = 0
    infected: int = 0
    wasted: int = 0
    held: bool = False
    prone: bool = False
    blinded: bool = False
    deafened: bool = False
    labels: tuple[CustomCondition, ...] = ()
    ap: int = 0
    fell_in: int = -1
    """The round in which the dying timer began."""
    spanned: bool = True
    mounted: bool = False
    mount_at: Square | None = None
    """Where the mount was left. Until it has been ridden, it is led."""
    mount_is_frightened: bool = False
    faces: str = ""
    """The enemy whom the fighter last attacked or turned to (MA-51)."""
    has_components: bool = False
    engaged: tuple[str, ...] = ()
    task: LongTask | None = None
    circumstance: Circumstance = Circumstance()
    last_declared: Declaration | None = None
    now: RoundState = field(default_factory=RoundState)

    hiding_rule = "MA-7"

    @property
    def is_up(self) -> bool:
        return self.life in _UP and not self.out

    @property
    def can_act(self) -> bool:
        """Whether the fighter is up and isn't Helpless (MA-31)."""
        return self.impaired < 3 and self.life in _UP and not self.out

    @property
    def is_dying(self) -> bool:
        return self.life in ("fighting_on", "unconscious")

    @property
    def is_blind(self) -> bool:
        return self.blinded or "blinded" in self.sheet.body.effects

    @property
    def is_deaf(self) -> bool:
        return self.deafened or "deafened" in self.sheet.body.effects

    @property
    def max_health(self) -> int:
        return max(0, self.sheet.full_health - self.wasted)

    @property
    def max_ap(self) -> int:
        """The AP that the fighter gets each round (MA-13, MA-31, MA-32, MA-39)."""
        if not self.can_act:
            return 0
        ap = 1 if self.exhausted == 3 or "one_ap" in self.sheet.body.effects else self.sheet.ap
        ap += self.now.ap_bonus
        return self.now.extra_actions + (ap if ap > 0 else 0)

    @property
    def magan(self) -> int:
        return max(0, self.sheet.magan - self.spent)

    @property
    def durability(self) -> int:
        return max(0, self.sheet.durability - self.wear)

    @property
    def shield_durability(self) -> int:
        shield = self.sheet.gear.shield
        return max(0, shield.durability - self.shield_wear) if shield else 0

    @property
    def weapon(self) -> Weapon:
        return self.sheet.gear.weapon or UNARMED

    @property
    def declared(self) -> Declaration:
        return self.now.declared or _NO_DECLARATION

    @property
    def maneuver(self) -> Maneuver | None:
        """The one from the sheet that has been declared."""
        return self.sheet.maneuver(self.declared.maneuver) if self.sheet.maneuvers else None

    @property
    def mount(self) -> Mount | None:
        """The one that is being ridden."""
        return self.sheet.gear.mount if self.mounted else None

    @property
    def penalties(self) -> Modifiers:
        """The penalties to all of the fighter's rolls (MA-31, MA-32)."""
        found: Modifiers = ()
        if self.impaired:
            found += (Modifier("Impaired", -min(self.impaired, 2), "MA-31"),)
        if self.injuries:
            found += (Modifier("Injuries", -self.injuries, "MA-32"),)
        return found

    @property
    def is_dead(self) -> bool:
        return self.life == "dead"

    @property
    def vitality(self) -> int:
        return self.health

    bookkeeping = frozenset({"Durability", "Shield", "Magan", "Impaired", "Exhausted", "Infected"})

    def figures(self) -> dict[str, int | str]:
        return {
            "Health": self.health,
            "Durability": self.durability,
            "Shield": self.shield_durability,
            "Magan": self.magan,
            "Injuries": self.injuries,
            "Impaired": self.impaired,
            "Exhausted": self.exhausted,
            "Infected": self.infected,
            "Timer": self.timer,
            "State": title(self.life),
        }

    def maxima(self) -> dict[str, int]:
        return {"health": self.max_health}

    def take_sheet(self, sheet: Sheet, round: int) -> None:
        """Loads the fighter's values from a sheet, and makes health, state and timer agree."""
        super().take_sheet(sheet, round)
        if self.is_dead:
            self.health = 0
        if self.health:
            self.life = "up"
        elif self.life == "up":
            self.life, self.fell_in = "unconscious", round
        self.timer = (self.timer or sheet.dying_rounds) if self.is_dying else 0
        self.ap = min(self.ap, self.max_ap)

    def is_timed(self, condition: str) -> bool:
        """Whether the condition was given a duration, and so doesn't end by its own rule."""
        return any(one.condition == condition for one in self.active)

    def end_brief_conditions(self) -> None:
        """Ends those that wouldn't outlast a few rounds (MA-33)."""
        if not (self.held or self.is_timed("impaired")):
            self.impaired = 0
        self.prone = self.prone and self.is_timed("prone")

    def take_saddle(self) -> None:
        if mount := self.sheet.gear.mount:
            self.leave_saddle()
            self.mounted = True
            if mount.abilities:
                abilities = tuple(abilities_of_entry(mount))
                self.active += (ActiveEffect(mount.name[:60], abilities=abilities, lasts=Duration("fight")),)

    def leave_saddle(self) -> None:
        if mount := self.mount:
            self.mount_at, self.active = self.at, tuple(one for one in self.active if one.name != mount.name[:60])
        self.mounted = self.mount_is_frightened = False

    def change_gear(self, **changes: object) -> None:
        self.sheet = replace(self.sheet, gear=replace(self.sheet.gear, **changes))

    def engage(self, other: "Fighter") -> None:
        """Marks the other fighter as Engaged with this one (MA-25)."""
        if other.id not in self.engaged and other is not self:
            self.engaged += (other.id,)


_NO_DECLARATION = Declaration()
_UP = frozenset({"up", "fighting_on"})
