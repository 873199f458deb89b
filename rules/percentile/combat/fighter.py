"""One combatant's changing state."""

from rules.common.vitals import CombatantWithVitals
from rules.percentile.sheet.entries import UNARMED, Weapon
from rules.percentile.sheet.hit_locations import ARMS, LEGS, Location
from rules.percentile.sheet.model import Injury, Life, Sheet


class Fighter(CombatantWithVitals[Sheet], kw_only=True):
    sheet: Sheet

    # The sheet's vitals, kept here while they change.
    wounds: int = 0
    advantage: int = 0
    bleeding: int = 0
    stunned: int = 0
    rounds_at_zero: int = 0
    life: Life = "conscious"
    prone: bool = False
    injuries: tuple[Injury, ...] = ()

    # What lasts for a round.
    moved: bool = False
    acted: bool = False
    done: bool = False
    stunned_late: bool = False
    """Too late to cost this round's Action (PC-19)."""
    oops: str = ""

    # What lasts for a fight at most.
    engaged: tuple[str, ...] = ()
    prepared: str = ""
    last_defence: str | None = None
    last_shot_defence: str | None = None
    """Kept apart, so that letting a shot go unopposed never lets a blow through."""
    winded: bool = False
    exposed: bool = False
    dropped: tuple[str, ...] = ()
    struck: Location | None = None
    """Where the last hit landed."""

    # The GM's rulings.
    difficulty: int = 0
    allowed: tuple[str, ...] = ()
    precedence: int = 0
    skips_turn: bool = False

    hiding_rule = "PC-5"

    @property
    def is_up(self) -> bool:
        """At 0 Wounds, a fighter goes on from the ground until they pass out (PC-19)."""
        return self.life == "conscious" and not self.out

    @property
    def is_hurt(self) -> bool:
        return self.wounds * 2 <= self.sheet.max_wounds

    @property
    def place_in_order(self) -> tuple[int, int, int]:
        """PC-5: the lowest goes first."""
        return -self.sheet.scores["initiative"], -self.sheet.scores["agility"], -self.precedence

    @property
    def useless(self) -> set[Location]:
        return {injury.location for injury in self.injuries if injury.harm == "useless"} if self.injuries else set()

    @property
    def squares_a_move(self) -> int:
        return self.sheet.movement if self.useless.isdisjoint(LEGS) else 1

    @property
    def weapons(self) -> list[Weapon]:
        """Those that can be used just now, bare hands last. Drawing one is free (PC-5)."""
        if not (self.injuries or self.dropped):
            return [*self.sheet.gear.weapons, UNARMED]
        arms = 2 - len(self.useless.intersection(ARMS))
        held = [weapon for weapon in (*self.sheet.gear.weapons, UNARMED) if weapon.id not in self.dropped]
        return held if arms == 2 else [weapon for weapon in held if arms and not weapon.needs_both_arms]

    def weapon(self, id: str) -> Weapon | None:
        for weapon in self.weapons:
            if weapon.id == id:
                return weapon
        return None

    def best_weapon(self, skill: str) -> Weapon | None:
        return max((one for one in self.weapons if one.skill == skill), key=self.sheet.damage, default=None)

    @property
    def in_hand(self) -> Weapon | None:
        """What a Fumbled defence puts at risk: the best blade, or else whatever is carried."""
        blade = self.best_weapon("melee")
        return next(iter(self.weapons), None) if blade is UNARMED else blade

    @property
    def is_dead(self) -> bool:
        return self.life == "dead"

    @property
    def vitality(self) -> int:
        return self.wounds

    def figures(self) -> dict[str, int | str]:
        return {"Wounds": self.wounds, "Advantage": self.advantage, "Bleeding": self.bleeding, "Stunned": self.stunned}

    def maxima(self) -> dict[str, int]:
        return {"wounds": self.sheet.max_wounds}

    def take_sheet(self, sheet: Sheet, round: int) -> None:
        super().take_sheet(sheet, round)
        if not self.wounds:
            self.prone = True
        else:
            self.rounds_at_zero = 0
            self.life = "dead" if self.is_dead else "conscious"
