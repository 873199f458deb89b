"""What abilities do in a game with no squares and no turns (PO-20)."""

from rules.common.abilities.kinds import KINDS, Kind
from rules.common.abilities.model import Effect
from rules.common.abilities.system_abilities import Origin, SystemAbilities
from rules.common.battlefield import FEET
from rules.engine.events import SECRET
from rules.engine.steps import Table
from rules.position.combat.board import PositionBoard
from rules.position.combat.damage import take_harm
from rules.position.combat.fighter import Fighter
from rules.position.combat.track import harm_in_words
from rules.position.combat.unanswered import Unanswered

_ATTACK_WORTH = 0.7
"""Tactics count in Wounds."""


class PositionAbilities(SystemAbilities[PositionBoard, Fighter]):
    rule = "PO-20"
    used_kinds = ("style",)
    kinds = KINDS | {
        "harm": KINDS["harm"]._replace(amount="Fatigue, or Wounds"),
        "heal": KINDS["heal"]._replace(
            amount="Wounds cleared", phrases=("clears Wounds by {amount}", "clears Wounds by {amount} for {whom}")
        ),
        "push": KINDS["push"]._replace(
            amount="Steps of Position", phrases=("loses {amount} Position", "costs {whom} {amount} Position")
        ),
        "clear_fatigue": Kind(
            "Clear Fatigue",
            amount="Fatigue cleared",
            has_dice=True,
            phrases=("clears {amount} Fatigue", "clears {amount} Fatigue from {whom}"),
        ),
    }
    modifiers = {
        "attack": "attack draws",
        "check": "Ability draws",
        "tokens": "tokens drawn",
        "damage": "Fatigue dealt on a hit",
    }
    rolls = {"attack": "attack draws", "check": "Ability draws"}
    figure_modifiers = {"draws": ("tokens",)}
    harm_types = {"fatigue": "Fatigue", "wounds": "Wounds"}
    conditions = {"unaware": "unable to respond"}

    def health(self, fighter: Fighter) -> tuple[int, int]:
        capacity = fighter.sheet.nature.wound_capacity
        return capacity - fighter.wounds, capacity

    def harm(
        self, board: PositionBoard, table: Table, target: Fighter, amount: int, harm_type: str, origin: Origin
    ) -> None:
        wounds, fatigue = (amount, 0) if harm_type == "wounds" else (0, amount)
        if not target.is_overcome:
            take_harm(
                table, target, wounds, fatigue, self.rule, "{who} faces {harm}.", harm=harm_in_words(wounds, fatigue)
            )

    def heal(self, board: PositionBoard, table: Table, target: Fighter, amount: int, origin: Origin) -> None:
        target.wounds = max(0, target.wounds - amount)

    def apply_own(self, board: PositionBoard, table: Table, target: Fighter, effect: Effect, origin: Origin) -> None:
        if target.fatigue and effect.amount > 0:
            target.fatigue = max(0, target.fatigue - effect.amount)
            tone = "good" if target.is_open else SECRET
            table.tell(self.rule, "{name} clears {who}'s Fatigue.", tone=tone, who=target, name=origin.name)

    def has_condition(self, fighter: Fighter, condition: str) -> bool:
        return not fighter.aware

    def give_condition(
        self, board: PositionBoard, table: Table, target: Fighter, effect: Effect, origin: Origin
    ) -> None:
        target.aware = False
        table.tell("PO-14", "{who} can't respond.", tone="hit", who=target)

    def end_condition(self, board: PositionBoard, table: Table, target: Fighter, condition: str) -> None:
        target.aware = True
        table.tell("PO-14", "{who} can now respond.", tone="quiet", who=target)

    def extra_action(self, board: PositionBoard, table: Table, fighter: Fighter, origin: Origin) -> None:
        enemies = board.hostiles(fighter)
        if enemy := max(enemies, key=lambda one: one.id == fighter.opponent, default=None):
            table.then(Unanswered(fighter.id, enemy.id, is_busy=True))

    def can_react(self, board: PositionBoard, fighter: Fighter) -> bool:
        return fighter.aware

    def is_within(self, board: PositionBoard, user: Fighter, other: Fighter, feet: int) -> bool:
        return feet > FEET or other.side == user.side or other.id == user.opponent

    def attack_worth(self, board: PositionBoard, fighter: Fighter) -> float:
        return _ATTACK_WORTH

    def harm_worth(self, board: PositionBoard, target: Fighter, amount: float, harm_type: str) -> float:
        return amount if harm_type == "wounds" else amount / board.options.fatigue_capacity

    def worth_of_own(self, board: PositionBoard, target: Fighter, effect: Effect) -> float:
        return min(target.fatigue, effect.amount) / board.options.fatigue_capacity / _ATTACK_WORTH
