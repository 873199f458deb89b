"""One combatant's changing state."""

from rules.common.abilities.modifiers import modifiers_of
from rules.common.abilities.sheet import abilities_of_entry
from rules.common.vitals import CombatantWithVitals
from rules.engine.rolls import Modifiers, Rolled, add_up
from rules.percentile.sheet.entries import UNARMED, Weapon
from rules.percentile.sheet.hit_locations import ARMS, LEGS, Location
from rules.percentile.sheet.model import FASTEST, Injury, Life, Sheet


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
    in_extra_action: bool = False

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
        initiative = self.sheet.scores["initiative"]
        if self.active or self.sheet.passives:
            initiative += add_up(modifiers_of(self, "initiative"))
        return -initiative, -self.sheet.scores["agility"], -self.precedence

    @property
    def useless(self) -> set[Location]:
        return {injury.location for injury in self.injuries if injury.harm == "useless"} if self.injuries else set()

    @property
    def squares_a_move(self) -> int:
        if self.injuries and not self.useless.isdisjoint(LEGS):
            return 1
        if self.active or self.sheet.passives:
            return max(0, min(self.sheet.movement + add_up(modifiers_of(self, "movement")), FASTEST))
        return self.sheet.movement

    def modifiers_to(self, about: str, weapon: Weapon | None = None, rolled: Rolled | None = None) -> Modifiers:
        """From abilities. What a weapon adds to an attack or its damage counts only for that weapon (PC-23)."""
        found = modifiers_of(self, about, rolled)
        if found and about in ("attack", "damage"):
            others = [one for one in self.sheet.gear.weapons if not (weapon and one.id == weapon.id)]
            idle = {ability.name for one in others for ability in abilities_of_entry(one)}
            idle -= {ability.name for ability in abilities_of_entry(weapon)} if weapon else set()
            return tuple(one for one in found if one.label not in idle)
        return found

    def is_held(self, condition: str) -> bool:
        """Whether one of its conditions has a duration, and so doesn't wear off by the usual rule."""
        return any(one.condition == condition for one in self.active)

    @property
    def weapons(self) -> list[Weapon]:
        """Those that can be used just now, bare hands last. Drawing one is free (PC-5)."""
        if not (self.injuries or self.dropped):
            return [*self.sheet.at_hand]
        arms = 2 - len(self.useless.intersection(ARMS))
        held = [weapon for weapon in self.sheet.at_hand if weapon.id not in self.dropped]
        return held if arms == 2 else [weapon for weapon in held if arms and not weapon.needs_both_arms]

    def weapon(self, id: str) -> Weapon | None:
        for weapon in self.weapons if self.injuries or self.dropped else self.sheet.at_hand:
            if weapon.id == id:
                return weapon
        return None

    def best_weapon(self, skill: str) -> Weapon | None:
        if self.injuries or self.dropped:
            return self.sheet.best_of(self.weapons, skill)
        return self.sheet.best_weapons[skill]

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

    bookkeeping = frozenset({"Advantage"})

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
