"""A character or a creature in a fight."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec.structs import replace

from rules.common.abilities.model import Effect
from rules.common.abilities.modifiers import in_force
from rules.common.vitals import CombatantWithVitals
from rules.last_war.sheet.conditions import HELPLESS, Condition, SustainedSpell
from rules.last_war.sheet.model import Sheet
from rules.last_war.sheet.techniques import Spell
from rules.last_war.sheet.vitals import Vitals

_SENSES = {
    name: [(name.title(), Effect(does="disadvantage", about=skill)) for skill in skills]
    for name, skills in {
        "blinded": ("force", "aim", "evade", "block", "perception"),
        "deafened": ("perception",),
    }.items()
}
"""The Disadvantage that losing a sense gives to each Skill that partly uses it (LW-40)."""


class Fighter(CombatantWithVitals[Sheet], kw_only=True):
    sheet: Sheet
    resolve: int = 0
    stamina: int = 0
    mana: int = 0
    hope: bool = False
    fatigue: int = 0
    piety: int = 0
    corruption: int = 0
    near_death: bool = False
    dead: bool = False
    revivable: bool = False
    revival_tried: bool = False
    complicated: bool = False
    conditions: list[Condition] = []
    sustained: list[SustainedSpell] = []
    tallies: dict[str, int] = {}
    used: dict[str, int] = {}
    died_in: int = 0
    """The round in which the fighter died."""
    reprieved: bool = False
    """Whether the fighter was just revived, and so isn't Doomed until their next turn starts (LW-50)."""
    convalescent: bool = False
    """Whether the fighter was just revived, and so takes no damage from Conditions yet (LW-50)."""
    done: bool = False
    """Whether this round's turn is over. For a companion, whether it refuses this turn's orders."""
    skips_turn: bool = False
    has_begun: bool = False
    """Whether the fighter has had a turn in this fight."""
    action: bool = False
    """Whether the Action is left (LW-16). For a companion, the non-attack action of Coordinated Handling."""
    bonus: bool = False
    moved: int = 0
    """The feet moved this turn."""
    dashed: bool = False
    reaction: Literal["ready", "defending", "spent", "surprised"] = "ready"
    bought: dict[str, tuple[int, ...]] = {}
    """The sizes of the dice bought for each defense (LW-27)."""
    last_defense: str = ""
    owed: int = 0
    """The awards that the fighter's latest Damage Pool earns if it makes a Damaging Hit (LW-59)."""
    exposed: str = ""
    """The id of the item that takes the next blow (LW-70)."""
    texts: tuple[Spell, ...] = ()
    """The unlearned spells that the fighter may try in this fight (LW-38)."""
    handler: str = ""
    key: str = ""
    """A companion's place in its handler's sheet."""
    ordered: bool = False
    """Whether a companion has been given a command this turn, and so may move (LW-68)."""
    riding: str = ""
    aboard: str = ""
    """The id of the vehicle that the fighter is on."""
    laden: int = 0
    """A mount's Hindrance from its cargo (LW-85)."""
    is_handled: bool = False
    """Whether a handling Test has been passed this turn (LW-86)."""
    dropped: str = ""
    """The key of the weapon that was struck from the fighter's hand, and lies at their feet (LW-79)."""

    hiding_rule = "LW-19"

    @property
    def answerer(self) -> str:
        """The id of the fighter whose player answers for this one: a companion's handler, or else itself."""
        return self.handler or self.id

    @property
    def movement(self) -> int:
        """The fighter's movement in feet, after reductions (LW-17, LW-40)."""
        if self.conditions and self.has("restrained"):
            return 0
        if not self.active:
            return self.sheet.movement
        return max(0, self.sheet.movement + self.total("modifier", "movement") - self.sheet.modifier("movement"))

    @property
    def modes(self) -> tuple[str, ...]:
        race = self.sheet.origin.race
        return self.sheet.nature.modes + (race.modes if race else ())

    @property
    def is_exhausted(self) -> bool:
        """Whether Fatigue has left the fighter Unconscious (LW-53)."""
        return self.fatigue >= self.sheet.endurance + 2

    @property
    def is_unconscious(self) -> bool:
        return not self.dead and (self.is_exhausted or self.has("unconscious"))

    @property
    def is_up(self) -> bool:
        """Whether the fighter is still in the fight, as one who is Unconscious only for some turns is."""
        if self.dead or self.out or self.fatigue >= self.sheet.endurance + 2:
            return False
        return not (
            self.conditions
            and any(condition.name == "unconscious" and not condition.turns for condition in self.conditions)
        )

    @property
    def is_helpless(self) -> bool:
        """Whether the fighter can neither act nor react (LW-23, LW-40)."""
        return not self.is_up or (
            bool(self.conditions) and any(condition.name in HELPLESS for condition in self.conditions)
        )

    @property
    def has_usable_hope(self) -> bool:
        """Whether the fighter holds Hope, and Fatigue doesn't suppress it (LW-43, LW-53)."""
        return self.hope and self.fatigue <= self.sheet.endurance

    @property
    def is_doomed(self) -> bool:
        return self.fatigue > self.sheet.endurance or not (self.hope or self.reprieved)

    @property
    def has_low_resolve(self) -> bool:
        """Whether Resolve is at half its maximum or less (LW-8)."""
        return self.resolve <= self.sheet.max_resolve // 2

    @property
    def lacks_a_sense(self) -> bool:
        return bool(self.conditions) and any(condition.name in _SENSES for condition in self.conditions)

    def has(self, condition: str) -> bool:
        return bool(self.conditions) and any(existing.name == condition for existing in self.conditions)

    def suffers(self, condition: str) -> bool:
        """Whether the fighter has one of the book's Conditions or one of the GM's own."""
        return self.has(condition) or any(one.condition == condition for one in self.active if condition)

    def effects(self) -> Sequence[tuple[str, Effect]]:
        """The effects now on the fighter, each with its source's name."""
        if not (self.active or self.lacks_a_sense):
            return self.sheet.constant_effects
        effects = [(one.name, one.effect) for one in in_force(self)] if self.active else [*self.sheet.constant_effects]
        for condition in self.conditions:
            effects += _SENSES.get(condition.name, ())
        return effects

    def total(self, does: str, about: str = "") -> int:
        return sum(one.amount for _, one in self.effects() if one.does == does and about in ("", one.about))

    @property
    def is_dead(self) -> bool:
        return self.dead

    @property
    def is_companion(self) -> bool:
        return bool(self.handler)

    @property
    def vitality(self) -> int:
        return max(self.resolve, 0)

    bookkeeping = frozenset({"Stamina", "Mana", "Piety", "Corruption"})

    def figures(self) -> dict[str, int | str]:
        return {
            "Resolve": self.resolve,
            "Stamina": self.stamina,
            "Mana": self.mana,
            "Fatigue": self.fatigue,
            "Piety": self.piety,
            "Corruption": self.corruption,
        }

    def maxima(self) -> dict[str, int]:
        return {"resolve": self.sheet.max_resolve, "stamina": self.sheet.max_stamina, "mana": self.sheet.max_mana}

    def take_sheet(self, sheet: Sheet, round: int) -> None:
        super().take_sheet(sheet, round)
        self.conditions, self.sustained = list(self.conditions), list(self.sustained)
        self.tallies, self.used = dict(sheet.tallies), dict(self.used)

    def vitals(self) -> dict[str, Any]:
        lists = {"conditions": tuple(self.conditions), "sustained": tuple(self.sustained)}
        return super().vitals() | lists | {"used": dict(self.used)}

    def current_sheet(self) -> Sheet:
        sheet = super().current_sheet()
        return replace(sheet, tallies={skill: min(n, 999) for skill, n in self.tallies.items() if n})

    def revise(self, **parts: object) -> None:
        """Replaces whole parts of the sheet, keeping the fighter's current values."""
        self.take_sheet(replace(self.current_sheet(), **parts), 0)

    def revise_vitals(self, **fields: object) -> None:
        vitals: Vitals = replace(self.current_sheet().vitals, **fields)
        self.revise(vitals=vitals)
