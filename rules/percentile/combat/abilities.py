"""What abilities do in this game (PC-23)."""

from typing import Any, cast

from rules.common.abilities.kinds import KINDS, Kind
from rules.common.abilities.model import Effect
from rules.common.abilities.system_abilities import Origin, SystemAbilities
from rules.engine.events import SECRET
from rules.engine.rolls import Modifier
from rules.engine.steps import Table
from rules.percentile.combat.board import PercentileBoard
from rules.percentile.combat.conditions import CONDITIONS, heal, lose_wounds
from rules.percentile.combat.extra_actions import ExtraAction
from rules.percentile.combat.fighter import Fighter
from rules.percentile.combat.hits import Hit
from rules.percentile.gm.harm import SetCondition
from rules.percentile.sheet.skills import RESTS_ON, TESTABLE

_TESTS = {"attack": "attack Tests", "defence": "defence Tests", "test": "all Tests"} | TESTABLE
_USUAL_SOAK, _USUAL_SL = 4, 2
"""What tactics take a stranger's Toughness Bonus and armour, and a hit's SL, to be."""


class PercentileAbilities(SystemAbilities[PercentileBoard, Fighter]):
    rule = "PC-23"
    kinds = KINDS | {
        "heal": KINDS["heal"]._replace(
            amount="Wounds restored", phrases=("regains {amount} Wound{s}", "restores {amount} Wound{s} to {whom}")
        ),
        "heal_by_toughness": Kind(
            "Heal by the Toughness Bonus",
            phrases=("regains its Toughness Bonus in Wounds", "restores their Toughness Bonus in Wounds to {whom}"),
        ),
    }
    modifiers = {"damage": "damage", "armour": "Armour Points", "movement": "Movement"} | _TESTS
    rolls = _TESTS
    harm_types = {"unsoaked": "unsoaked"}
    conditions = CONDITIONS
    figure_modifiers = {"least_armour": ("armour",)} | {
        f"{skill}_total": (skill, RESTS_ON[skill], "test") for skill in ("melee", "ranged", "dodge")
    }

    def health(self, fighter: Fighter) -> tuple[int, int]:
        return fighter.wounds, fighter.sheet.max_wounds

    def harm(
        self, board: PercentileBoard, table: Table, target: Fighter, amount: int, harm_type: str, origin: Origin
    ) -> None:
        if harm_type == "unsoaked":
            lose_wounds(target, amount)
            table.tell(self.rule, "{name} harms {who}.", tone="hit", who=target, name=origin.name)
        else:
            by = origin.by if origin.by in board.fighters else target.id
            table.then(Hit(by, target.id, (Modifier(origin.name, amount, self.rule),), None))

    def heal(self, board: PercentileBoard, table: Table, target: Fighter, amount: int, origin: Origin) -> None:
        heal(board, target, amount)

    def apply_own(self, board: PercentileBoard, table: Table, target: Fighter, effect: Effect, origin: Origin) -> None:
        if target.wounds < target.sheet.max_wounds:
            heal(board, target, target.sheet.bonus("toughness"))
            tone = SECRET if target.shows == "nothing" else "good"
            table.tell(self.rule, "{name} heals {who}.", tone=tone, who=target, name=origin.name)

    def has_condition(self, fighter: Fighter, condition: str) -> bool:
        return bool(getattr(fighter, condition))

    def give_condition(
        self, board: PercentileBoard, table: Table, target: Fighter, effect: Effect, origin: Origin
    ) -> None:
        SetCondition((target.id,), cast(Any, effect.about)).apply(board, table, target)

    def end_condition(self, board: PercentileBoard, table: Table, target: Fighter, condition: str) -> None:
        SetCondition((target.id,), cast(Any, condition), "end").apply(board, table, target)

    def extra_action(self, board: PercentileBoard, table: Table, fighter: Fighter, origin: Origin) -> None:
        table.then(ExtraAction(fighter.id))

    def can_react(self, board: PercentileBoard, fighter: Fighter) -> bool:
        return not fighter.stunned

    def attack_worth(self, board: PercentileBoard, fighter: Fighter) -> float:
        """About half of all attacks hit."""
        damage = max(map(fighter.sheet.damage, fighter.weapons), default=0)
        return max(1, damage + _USUAL_SL - _USUAL_SOAK) / 2

    def harm_worth(self, board: PercentileBoard, target: Fighter, amount: float, harm_type: str) -> float:
        return amount if harm_type == "unsoaked" else max(1, amount - _USUAL_SOAK)

    def worth_of_own(self, board: PercentileBoard, target: Fighter, effect: Effect) -> float:
        return 1.5 if target.is_hurt else 0
