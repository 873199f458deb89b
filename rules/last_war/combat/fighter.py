"""One unit's changing state."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec.structs import replace

from rules.common.vitals import CombatantWithVitals
from rules.last_war.sheet.conditions import HELPLESS, Boon, Condition, Sustained
from rules.last_war.sheet.effects import Effect
from rules.last_war.sheet.model import Sheet, Vitals
from rules.last_war.sheet.skills import Skill
from rules.last_war.sheet.techniques import Spell

_SENSES = {
    name: [(name.title(), Effect(does="disadvantage", about=skill)) for skill in skills]
    for name, skills in {
        "blinded": ("force", "aim", "evade", "block", "perception"),
        "deafened": ("perception",),
    }.items()
}
"""LW-40: the methods that partly use each sense."""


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
    boons: list[Boon] = []
    sustained: list[Sustained] = []
    tallies: dict[Skill, int] = {}
    used: dict[str, int] = {}
    died_in: int = 0
    """The round."""
    reprieved: bool = False
    """LW-50: revived, and not Doomed for lack of Hope until their next turn starts."""
    convalescent: bool = False
    """LW-50: revived, and spared by damaging Conditions until their next turn ends."""
    done: bool = False
    """Whether this round's turn is over. For a companion, whether it refuses this turn's orders."""
    skips_turn: bool = False
    has_begun: bool = False
    """Whether it has had a turn in this fight."""
    action: bool = False
    """LW-16. For a companion, the non-attack action of Coordinated Handling."""
    bonus: bool = False
    moved: int = 0
    """Feet, this turn."""
    dashed: bool = False
    reaction: Literal["ready", "defending", "spent", "surprised"] = "ready"
    bought: dict[str, tuple[int, ...]] = {}
    """LW-27: supplements, by method."""
    last_defense: str = ""
    owed: int = 0
    """LW-59: the awards that its latest pool earns with a Damaging Hit."""
    exposed: str = ""
    """LW-70: the id of the item that takes the next blow."""
    texts: tuple[Spell, ...] = ()
    """LW-38: unlearned spells that may be tried in this fight."""
    handler: str = ""
    key: str = ""
    """A companion's place in its handler's sheet."""
    ordered: bool = False
    """LW-68: a companion that has been given a command this turn, and so may move."""
    riding: str = ""

    hiding_rule = "LW-19"

    @property
    def voice(self) -> str:
        """Who answers for it."""
        return self.handler or self.id

    @property
    def movement(self) -> int:
        """LW-17, LW-40: its allowance in feet, after reductions."""
        if self.conditions and self.has("restrained"):
            return 0
        if not self.boons:
            return self.sheet.movement
        return max(0, self.sheet.movement + self.total("movement") - self.sheet.total("movement"))

    @property
    def modes(self) -> tuple[str, ...]:
        race = self.sheet.origin.race
        return self.sheet.nature.modes + (race.modes if race else ())

    @property
    def is_exhausted(self) -> bool:
        """LW-53."""
        return self.fatigue >= self.sheet.endurance + 2

    @property
    def is_unconscious(self) -> bool:
        return not self.dead and (self.is_exhausted or self.has("unconscious"))

    @property
    def is_up(self) -> bool:
        """Someone who is Unconscious only for some turns is still in the fight."""
        if self.dead or self.fatigue >= self.sheet.endurance + 2:
            return False
        return not (self.conditions and any(one.name == "unconscious" and not one.turns for one in self.conditions))

    @property
    def is_helpless(self) -> bool:
        """LW-23, LW-40."""
        return not self.is_up or (bool(self.conditions) and any(one.name in HELPLESS for one in self.conditions))

    @property
    def has_usable_hope(self) -> bool:
        """LW-43, LW-53."""
        return self.hope and self.fatigue <= self.sheet.endurance

    @property
    def is_doomed(self) -> bool:
        return self.fatigue > self.sheet.endurance or not (self.hope or self.reprieved)

    @property
    def has_low_resolve(self) -> bool:
        """LW-8."""
        return self.resolve <= self.sheet.max_resolve // 2

    def has(self, condition: str) -> bool:
        return bool(self.conditions) and any(one.name == condition for one in self.conditions)

    def effects(self) -> Iterator[tuple[str, Effect]]:
        """All that it carries now, each with its source's name."""
        yield from self.sheet.passives
        for boon in self.boons:
            if boon.effect.when != "turn":
                yield boon.source, boon.effect
        for condition in self.conditions:
            yield from _SENSES.get(condition.name, ())

    def total(self, does: str) -> int:
        return sum(effect.amount for _, effect in self.effects() if effect.does == does)

    @property
    def is_dead(self) -> bool:
        return self.dead

    @property
    def vitality(self) -> int:
        return max(self.resolve, 0)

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
        self.conditions, self.boons, self.sustained = list(self.conditions), list(self.boons), list(self.sustained)
        self.tallies, self.used = dict(sheet.tallies), dict(self.used)

    def vitals(self) -> dict[str, Any]:
        lists = {"conditions": tuple(self.conditions), "boons": tuple(self.boons), "sustained": tuple(self.sustained)}
        return super().vitals() | lists | {"used": dict(self.used)}

    def current_sheet(self) -> Sheet:
        sheet = super().current_sheet()
        return replace(sheet, tallies={skill: min(n, 999) for skill, n in self.tallies.items() if n})

    def revise(self, **parts: object) -> None:
        """Replace whole parts of the sheet, keeping the figures as they now stand."""
        self.take_sheet(replace(self.current_sheet(), **parts), 0)

    def revise_vitals(self, **fields: object) -> None:
        vitals: Vitals = replace(self.current_sheet().vitals, **fields)
        self.revise(vitals=vitals)
